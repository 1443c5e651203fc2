"""The map of a town: drawing it, and pointing at it."""
