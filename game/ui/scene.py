"""What every screen and dialog has in common, and all that it may know of the rest of the game."""

from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from game.engine.plan import Plan
from game.engine.town import Town
from game.files.saves import Saves
from game.rules.playthrough import Outcome
from game.rules.tools import Tool
from game.ui.clock import Clock
from game.ui.map.view import MapView
from game.ui.overlays import Notices
from game.ui.places import Place
from game.ui.preferences import Preferences
from game.ui.scheduler import Scheduler
from game.ui.session import Session
from game.ui.sound import Speaker
from game.ui.widgets.controls import Action, Controls, Gesture
from game.ui.widgets.ui import Ui

if TYPE_CHECKING:  # most games never need them
    from game.files.homework.kept import KeptPack
    from game.files.homework.pack_file import PackFile
    from game.rules.homework.grading import Gradebook


class Navigator(Protocol):
    """The way from any screen to any other. `navigation.py` describes each."""

    scenes: list["Scene"]

    def push(self, scene: "Scene") -> None: ...
    def close(self, scene: "Scene") -> None: ...
    def once_saved(self, action: Action) -> None: ...
    def play(self, session: Session) -> None: ...
    def play_instead(self, left: Session, session: Session) -> None: ...
    def town_saved(self, session: Session) -> None: ...
    def test_play(self, session: Session) -> None: ...
    def welcome(self, session: Session) -> None: ...
    def levels(self) -> None: ...
    def lecture(self) -> None: ...
    def notebook(self) -> None: ...
    def ending(self) -> None: ...
    def pack(self, kept: "KeptPack", file: "PackFile") -> None: ...
    def classroom(self, book: "Gradebook") -> None: ...
    def class_on_show(self) -> "Gradebook | None": ...
    def editor(self, session: Session | None = None) -> None: ...
    def watch(self, session: Session, playing: bool = True) -> None: ...
    def hands_off(self, session: Session, playing: bool = True) -> None: ...
    def result(self, session: Session, outcome: Outcome, scored: Plan) -> None: ...
    def aid(self, tool: Tool, session: Session) -> None: ...
    def newcomer(self, town: Town, view: MapView, plan: Plan, names: tuple[str, ...]) -> None: ...
    def more(self, session: Session) -> None: ...
    def export(self, session: Session) -> None: ...
    def help(self) -> None: ...
    def settings(self) -> None: ...


class Context(Struct, frozen=True):
    saves: Saves
    clock: Clock
    jobs: Scheduler
    speaker: Speaker
    notices: Notices
    preferences: Preferences
    controls: Controls
    go: Navigator

    def say(self, text: str) -> None:
        self.notices.add(text)

    def refuse(self, why: object) -> None:
        self.say(str(why))
        self.speaker.play("no")


class Scene:
    covers = True  # whether it hides the scenes beneath it
    unique = False  # whether a new one takes the place of an open one
    place: Place | None = None  # where it is set, if not where the scene beneath it is

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.focus: str | None = None  # kept while another scene is on top

    def update(self) -> None:
        """Bring the scene up to the clock. It is called before every frame that shows it."""

    def draw(self, ui: Ui) -> None:
        """Lay out and paint, which also makes the controls live. Only a scroll may change."""
        raise NotImplementedError

    @property
    def is_on_top(self) -> bool:
        return self.ctx.go.scenes[-1:] == [self]

    @property
    def stroke(self) -> Gesture | None:
        """The gesture that is in the middle of a drag, if one is."""
        return None

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose work."""
        return False

    def interrupt(self) -> None:
        """Something else was pressed: drop whatever is half done."""

    def ask_to_leave(self, leave: Action) -> None:
        """Called on an unsaved scene instead of closing it."""
        raise NotImplementedError

    def close(self) -> None:
        self.ctx.go.close(self)
