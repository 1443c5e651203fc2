"""Towns and puzzles from codes. They are in whole numbers, so every machine gets the same."""
