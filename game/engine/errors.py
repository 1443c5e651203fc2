"""How the game says no."""


class BadInput(ValueError):
    """Input that cannot be used. The message is for the user: the cause, the place, the cure."""
