"""How the game says no."""


class BadInput(ValueError):
    """Input that cannot be used. The message is for the user: the cause, the place, the cure."""

    def __init__(self, text: str, flags: str = "") -> None:
        super().__init__(text)
        self.text = text  # all that the window shows
        self.flags = flags  # a further cure, for the command line and Python

    def __str__(self) -> str:
        return f"{self.text}\n{self.flags}" if self.flags else self.text
