"""The stack of scenes, and the only module that knows them all.

Those that the first frame does not need are imported on first use, for a quicker launch.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.attempt import Attempt
from game.rules.playthrough import Outcome, Playthrough
from game.rules.tools import Tool
from game.ui.dialogs.message import once_answer_is_given_up, once_only_try_is_meant
from game.ui.goals.presenter import PlayPresenter
from game.ui.goals.registry import play_presenter_for, presenter_for
from game.ui.map.view import MapView
from game.ui.scene import Context, Navigator, Scene
from game.ui.scenes.game_scene import GameScene
from game.ui.scenes.play.scene import PlayScene
from game.ui.scenes.play.welcome import WelcomeScene
from game.ui.session import Session
from game.ui.widgets.controls import Action

if TYPE_CHECKING:  # most games never need them
    from game.files.homework.kept import KeptPack
    from game.files.homework.pack_file import PackFile
    from game.rules.homework.grading import Gradebook


class Navigation:
    def __init__(self, context: Callable[[Navigator], Context], changed: Action) -> None:
        self.ctx, self._changed = context(self), changed
        self.scenes: list[Scene] = []

    def push(self, scene: Scene) -> None:
        for twin in [s for s in self.scenes if scene.unique and type(s) is type(scene)]:
            self.close(twin)
        if self.scenes:
            self.scenes[-1].interrupt()
            self.scenes[-1].focus = self.ctx.controls.focus
        self._show([*self.scenes, scene])

    def close(self, scene: Scene) -> None:
        if scene in self.scenes:
            self._show([other for other in self.scenes if other is not scene])

    def once_saved(self, action: Action) -> None:
        """Do something that leaves the present scenes, asking first if that would lose work."""
        unsaved = next((scene for scene in self.scenes if scene.unsaved), None)
        if unsaved:
            unsaved.ask_to_leave(action)
        else:
            action()

    def play(self, session: Session) -> None:
        """In place of every scene."""
        self._show([self._game_scene(session)])

    def play_instead(self, left: Session, session: Session) -> None:
        """In place of another town's screen, and of all that was opened from it."""
        at = [isinstance(s, GameScene) and s.session is left for s in self.scenes].index(True)
        self._show([*self.scenes[:at], self._game_scene(session)])

    def town_saved(self, session: Session) -> None:
        """It replaces the town beneath the editor, if that is what was edited or overwritten."""
        from game.ui.scenes.levels.scene import LevelsScene

        beneath, *above = self.scenes
        if isinstance(beneath, GameScene) and not beneath.session.assignment:
            files = {(s.source and s.source.path.resolve()) for s in (beneath.session, session)}
            if len(files) == 1 or not any(isinstance(scene, LevelsScene) for scene in above):
                self._show([self._game_scene(session), *above])

    def test_play(self, session: Session) -> None:
        self.push(self._game_scene(session))

    def welcome(self, session: Session) -> None:
        """The first level, as a new player first sees it."""
        self._show([WelcomeScene(self.ctx, session, play_presenter_for(self.ctx, session))])

    def levels(self) -> None:
        from game.ui.scenes.levels.scene import LevelsScene

        self.push(LevelsScene(self.ctx))

    def lecture(self) -> None:
        """From its first topic, for the projector."""
        from game.ui.lecture import show_topic

        self.ctx.preferences.set_presenting(True)
        show_topic(self.ctx, 0)

    def notebook(self) -> None:
        from game.ui.scenes.notebook.scene import NotebookScene

        self.push(NotebookScene(self.ctx))

    def ending(self) -> None:
        from game.ui.scenes.ending.scene import EndingScene

        self.push(EndingScene(self.ctx))

    def pack(self, kept: "KeptPack", file: "PackFile") -> None:
        """In place of every scene, since those of another student may be among them."""
        from game.ui.scenes.pack.scene import PackScene

        self._show([scene := PackScene(self.ctx, kept, file)])
        if scene.needs_name and not kept.is_own:
            scene.ask_name()

    def classroom(self, book: "Gradebook") -> None:
        from game.ui.scenes.classroom.scene import open_class

        open_class(self.ctx, book)

    def class_on_show(self) -> "Gradebook | None":
        from game.ui.scenes.classroom.scene import ClassScene

        return next((scene.book for scene in self.scenes if isinstance(scene, ClassScene)), None)

    def editor(self, session: Session | None = None) -> None:
        """On that town, or on a blank sheet."""
        from game.ui.scenes.editor.scene import open_editor

        if session and session.assignment:  # the author's own town, and not a student's variant
            session = Session(Playthrough(Attempt(session.assignment.variant.original)))
        edit = partial(open_editor, self.ctx, session)
        if session and session.level.solution:  # the editor can show it
            once_answer_is_given_up(self.ctx, session.game, edit)
        else:
            edit()

    def watch(self, session: Session, playing: bool = True) -> None:
        """The consultant as a rival, beside the player's best score."""
        from game.ui.scenes.consultant.rival import RivalScene

        self.push(RivalScene(self.ctx, session, playing))

    def hands_off(self, session: Session, playing: bool = True) -> None:
        """The run that decides the player's score."""
        from game.ui.scenes.consultant.hands_off import HandsOffScene

        once_only_try_is_meant(
            self.ctx, session.game, lambda: self.push(HandsOffScene(self.ctx, session, playing))
        )

    def result(self, session: Session, outcome: Outcome, scored: Plan) -> None:
        """`scored` is the player's own plan, or where the consultant ended."""
        from game.ui.scenes.result.scene import ResultCard

        self.push(ResultCard(self.ctx, session, outcome, scored))

    def aid(self, tool: Tool, session: Session) -> None:
        from game.ui.scenes.analysis.best import BestScene
        from game.ui.scenes.analysis.elbow import ElbowScene
        from game.ui.scenes.analysis.starts import StartsScene

        ctx, town, position = self.ctx, session.level.town, session.game.position
        match tool:
            case "best":
                once_answer_is_given_up(
                    ctx, session.game, lambda: self.push(BestScene(ctx, session))
                )
            case "elbow":
                self.push(ElbowScene(ctx, session))
            case "starts":
                self.push(StartsScene(ctx, session))
            case "newcomer":
                self.newcomer(town, session.view, position.plan, position.truck_names)

    def newcomer(self, town: Town, view: MapView, plan: Plan, names: tuple[str, ...]) -> None:
        from game.ui.scenes.analysis.newcomer import NewcomerScene

        self.push(NewcomerScene(self.ctx, town, view, plan, names))

    def more(self, session: Session) -> None:
        from game.ui.dialogs.more import MoreDialog

        self.push(MoreDialog(self.ctx, session))

    def export(self, session: Session) -> None:
        """The player's own plan."""
        from game.ui.dialogs.export import export_position

        export_position(self.ctx, session)

    def help(self) -> None:
        from game.ui.dialogs.help import HelpDialog

        self.push(HelpDialog(self.ctx))

    def settings(self) -> None:
        from game.ui.dialogs.settings import SettingsDialog

        self.push(SettingsDialog(self.ctx))

    def _game_scene(self, session: Session) -> GameScene:
        presenter = presenter_for(self.ctx, session)
        if isinstance(presenter, PlayPresenter):
            return PlayScene(self.ctx, session, presenter)
        from game.ui.scenes.puzzle.setup import PuzzleScene

        return PuzzleScene(self.ctx, session, presenter)

    def _show(self, scenes: list[Scene]) -> None:
        for gone in (scene for scene in self.scenes if scene not in scenes):
            self.ctx.jobs.cancel(gone)
            if isinstance(gone, GameScene):
                self.ctx.jobs.cancel(gone.session)
        self.scenes = scenes
        self._changed()
