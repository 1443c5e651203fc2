"""Showing the working: the sums behind what a run does, on the map and beside it."""
