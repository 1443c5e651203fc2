"""The cards that any screen can open."""
