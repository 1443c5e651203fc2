"""What every screen and dialog has in common."""

from typing import TYPE_CHECKING

from game.ui.kit.controls import Action, Gesture
from game.ui.kit.ui import Ui

if TYPE_CHECKING:
    from game.ui.app import App


class Scene:
    covers = True  # whether it hides the scenes beneath it
    unsaved = False  # whether closing it would lose work

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus: str | None = None  # kept while another scene is on top

    def draw(self, ui: Ui) -> None:
        """Draw the scene, which also makes its controls live."""
        raise NotImplementedError

    @property
    def stroke(self) -> Gesture | None:
        """The gesture that is in the middle of a drag, if one is."""
        return None

    def interrupt(self) -> None:
        """Something else was pressed: drop whatever is half done."""

    def ask_to_leave(self, leave: Action) -> None:
        """Called on an unsaved scene instead of closing it."""
        raise NotImplementedError

    def close(self) -> None:
        self.app.close(self)
