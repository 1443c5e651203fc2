"""Levels, moves, attempts, stars and hints. No pygame and no files."""
