"""One file for each kind of goal, and beside them what several kinds share."""
