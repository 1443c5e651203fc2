"""The names for notebooks and scripts. They check their arguments, so the engine need not."""
