"""Plays version 0.1.0, from the repository's history, and opens what it saved with today's game."""
