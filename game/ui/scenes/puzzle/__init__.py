"""Playing a puzzle: setting it up, and the run that decides it."""
