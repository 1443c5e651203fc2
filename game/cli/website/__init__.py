"""Builds the static site that plays the game in a browser."""
