"""Watching the consultant work."""
