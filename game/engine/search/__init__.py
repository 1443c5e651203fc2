"""How `game.engine.best` finds its plans."""
