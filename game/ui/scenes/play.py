"""Playing a level: the player's moves go in, and the plan and its bill come out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from game.rules.goals import ChooseTheStart, CutTheBill
from game.rules.hints import Hint, good_move, nudge
from game.rules.moves import Drag, Drive, Hire, Mark, Move, Reassign, Restart
from game.rules.position import Position
from game.rules.referee import IllegalMove, play
from game.rules.wording import counted, margin, shortened
from game.ui.dialogs.export import export_position
from game.ui.dialogs.message import Working
from game.ui.dialogs.result import ResultCard
from game.ui.jobs import Job
from game.ui.kit.controls import Action
from game.ui.kit.layout import Column
from game.ui.kit.scroll import Scroll
from game.ui.kit.ui import Button, Ui
from game.ui.map.blend import Blend
from game.ui.map.life import Floater, draw_confetti
from game.ui.scenes import play_map, play_panel
from game.ui.scenes.frame import Caption, TownScene, undo_buttons
from game.ui.scenes.hands import Hands
from game.ui.scenes.levels import LevelsScene
from game.ui.scenes.scores import Figure, best_figure
from game.ui.scenes.watch import WatchScene
from game.ui.theme import BUTTON
from game.ui.visit import Visit

_BLEND_SECONDS = 0.5
_CITY = 20_000  # houses; from here on, finding medians takes longer than a frame
_BRUSH_CAPTIONS = {
    "hire": "Click where the new truck should park.",
    "fire": "Click the truck to let go.",
}


class PlayScene(TownScene):
    def __init__(self, visit: Visit) -> None:
        self.hands = Hands(visit, self._make)
        super().__init__(visit.app, self.hands)
        self.visit, self.level = visit, visit.level
        self.shown = visit.position  # on screen: the attempt's, a stroke's, or a blend
        self.hint: Hint | None = None
        self._nudged = False
        self._scroll = Scroll()
        self._settled = self._hinted = visit.position
        self._blend: tuple[Blend, float] | None = None
        self._stars_since = self._won_since = -1e9
        self._winning: Position | None = None  # the one that first beat the consultant

    def close(self) -> None:
        self.app.jobs.cancel(self.visit)
        super().close()

    def make(self, move: Move) -> None:
        if not isinstance(move, Drive) or move.center == "mean" or len(self.level.town) < _CITY:
            self._make(move)
            return
        position = self.visit.position

        def work(job: Job) -> Iterator[Position | None]:
            try:
                yield play(self.level, position, move)
            except IllegalMove:
                yield None  # and is refused again, aloud

        Working.on(self.app, "Driving", work, partial(self._make, move))

    def _make(self, move: Move, after: Position | None = None) -> None:
        visit, now = self.visit, self.app.clock.now
        before, stars, ahead = visit.position, visit.stars, visit.ahead
        if not visit.make(move, after):
            return
        if isinstance(self.hands.brush, str):  # the player has thought better of it
            self.hands.brush = None
        if isinstance(move, Drag | Reassign | Mark):  # the player has already seen it happen
            self._settled, self._blend = visit.position, None
        self._show_saving(move, before)
        if visit.stars > stars:
            self._stars_since = now
            self.app.speaker.play("star", visit.stars - 1)
        if visit.ahead and not ahead:
            self._winning, self._won_since = visit.position, now
            self.app.speaker.play("win")

    def heading(self) -> tuple[str, str]:
        return self.level.town.name, self.level.goal.summary

    def back_button(self) -> Button:
        if self.visit.place is None:
            return Button("Back to the editor", self.close, ("escape",), icon="back")
        return Button("Levels", lambda: self.app.push(LevelsScene(self.app)), ("l",), icon="levels")

    def header_buttons(self, ui: Ui) -> list[Button]:
        attempt, started = self.visit.attempt, self.visit.position is not self.level.opening
        undo, redo = partial(self._rewind, attempt.undo), partial(self._rewind, attempt.redo)
        return [
            *undo_buttons(undo, attempt.can_undo, redo, attempt.can_redo),
            Button(
                "Restart", partial(self.make, Restart()), ("r",), icon="restart", enabled=started
            ),
            Button(
                "Hint",
                self._ask_for_hint,
                ("h",),
                "A nudge, then a good move",
                icon="hint" if ui.cramped else "",
            ),
            Button(
                "More",
                self._show_more,
                ("o",),
                "More tools, the editor and exports",
                icon="more" if ui.cramped else "",
            ),
        ]

    def advance(self, ui: Ui) -> None:
        position, clock = self.visit.position, ui.clock
        if position is not self._hinted:  # however it changed, also from another scene
            self._forget_hint()
        if position is not self._settled:
            same_fleet = position.truck_names == self.shown.truck_names
            blend = Blend(self.level.town, self.shown.plan, position.plan)
            self._settled, self._blend = position, (blend, clock.now) if same_fleet else None
        if isinstance(self.hands.brush, int) and self.hands.brush >= len(position.truck_names):
            self.hands.brush = None
        if preview := self.hands.preview:
            self.shown, self._blend = preview, None
        elif self._blend and (share := clock.progress(self._blend[1], _BLEND_SECONDS)) < 1:
            self.shown = replace(position, plan=self._blend[0].at(share))
        else:
            self.shown, self._blend = position, None

    def figures(self, ui: Ui) -> tuple[Figure, Figure]:
        goal, shown = self.level.goal, self.shown
        moves = self.level.moves_left(shown)
        left = "" if moves is None else f"{counted(moves, 'move')} left"
        if isinstance(goal, CutTheBill):
            price = self.visit.score(shown)
            note, color = left or self._saved(price), None
            if shown.assisted:
                note, color = "Assisted: no score", ui.theme.bad
            figure = Figure(goal.score_name, goal.show(price), note=note, note_color=color)
        elif isinstance(goal, ChooseTheStart):
            par = self.visit.par
            note = left or (f"Untouched: {goal.show(par.start)}" if par else "")
            figure = Figure(
                goal.score_name, "?", note="Assisted: no score" if shown.assisted else note
            )
        else:
            figure = Figure("Houses marked", f"{len(shown.marks):,}")
        return figure, best_figure(self.visit, self._stars_since)

    def caption(self) -> Caption | None:
        visit, hands = self.visit, self.hands
        if hands.carrying:
            how = (
                "Arrows nudge, finely with Shift. Enter parks" if hands.by_keys else "Click to park"
            )
            return Caption(f"{how}; Esc puts it back.")
        if isinstance(hands.brush, str):
            return Caption(_BRUSH_CAPTIONS[hands.brush])
        if self.hint:
            return Caption(self.hint.text)
        if self._winning is visit.position:
            return Caption("You beat the consultant!", "shocked")
        if self._has_three_stars:
            return Caption("Three stars. Hand it in!")
        if hands.brush is not None:
            name = shortened(self.shown.truck_names[hands.brush])
            return Caption(f"Click or sweep over houses to give them to {name}. Esc stops.")
        untried = [
            p
            for p in self.level.story.prompts
            if p.until not in visit.used and p.until in visit.tools
        ]
        return Caption(untried[0].text) if untried else None

    def draw_map(self, ui: Ui) -> None:
        shown, hands = self.shown, self.hands
        following = hands.dispatching or "auto" in self.visit.tools
        self.view.draw(ui, shown.plan, shown.truck_names, territories=following, hand=hands.lifted)
        if self.hint:
            play_map.draw_hint(ui, self.view, self.hint, shown)
        if hands.point is not None and not hands.stroking and self.app.scene is self:
            play_map.draw_hover(ui, self.visit, hands, hands.point)
        self.view.ring(ui, sorted(shown.marks), ui.theme.consultant, "help")
        draw_confetti(ui, self.view.camera.rect, self._won_since)
        ui.shortcut(self._next_truck, "t")
        ui.shortcut(partial(export_position, self.visit), "ctrl+e")

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.row(column.take_bottom(BUTTON), self._closing_buttons(ui))
        with self._scroll.rows(ui, column) as rows:
            play_panel.draw(ui, rows, self.visit, self.hands, self.shown, self.make)
        if self.hands.brush is not None:
            ui.shortcut(partial(setattr, self.hands, "brush", None), "escape")

    @property
    def _has_three_stars(self) -> bool:
        position = self.visit.position
        if not self.level.goal.live or position.assisted or self.shown is not position:
            return False
        return self.visit.stars_for(self.visit.score(position)) == 3

    def _closing_buttons(self, ui: Ui) -> list[Button]:
        goal = self.level.goal
        if not goal.live:
            label = "Hands off" if isinstance(goal, ChooseTheStart) else "Check"
            ui.shortcut(partial(self._watch, playing=False), "pagedown")
            return [Button(label, self._watch, ("f",), "Let the consultant run", "consultant")]
        finished = self._has_three_stars or "consultant" not in self.visit.tools
        buttons = [
            Button(
                "Hand in",
                self._hand_in,
                ("f",),
                "See how you did",
                "primary" if finished else "outline",
            )
        ]
        if "consultant" in self.visit.tools:
            ui.shortcut(partial(self._watch, playing=False), "pagedown")
            tip = "Watch k-means work. Your plan stays as it is"
            buttons.append(Button("Call the consultant", self._watch, ("c",), tip, "consultant"))
        return buttons

    def _watch(self, playing: bool = True) -> None:
        self.visit.used.add("consultant")
        self.app.push(WatchScene(self.visit, playing))

    def _show_more(self) -> None:
        from game.ui.dialogs.more import MoreMenu  # and the scenes behind it, which launch can skip

        self.app.push(MoreMenu(self.visit))

    def _hand_in(self) -> None:
        position = self.visit.position
        self.app.push(ResultCard(self.visit, position, position.plan, self.visit.score(position)))

    def _saved(self, price: float) -> str:
        start = self.visit.score(self.level.opening)
        return f"{margin(start, price)} saved" if self.level.goal.beats(price, start) else ""

    def _show_saving(self, move: Move, before: Position) -> None:
        after, speaker = self.visit.position, self.app.speaker
        if not self.level.goal.live or isinstance(move, Restart):
            speaker.play("drop" if isinstance(move, Drag) else "tap")
            return
        was, now = self.visit.score(before), self.visit.score(after)
        if isinstance(move, Drag | Hire):
            place = after.plan.trucks[move.truck if isinstance(move, Drag) else -1]
        elif isinstance(move, Reassign):
            place = self.level.town.houses[move.houses[-1]]
        else:
            place = np.asarray(after.plan.trucks.mean(axis=0))
        text = f"{'−' if now <= was else '+'}{margin(was, now)}"
        self.view.floaters = [
            *self.view.floaters[-4:],
            Floater(text, place, now <= was, self.app.clock.now),
        ]
        speaker.play("save" if now <= was else "waste")

    def _rewind(self, step: Action) -> None:
        step()
        self.visit.save()
        self.app.speaker.play("tap")

    def _forget_hint(self) -> None:
        self.hint, self._hinted = None, self.visit.position
        self.app.jobs.cancel(self)

    def _ask_for_hint(self) -> None:
        visit, position, first = self.visit, self.visit.position, not self._nudged

        def work(job: Job) -> Iterator[Hint]:
            if first:
                yield nudge(self.level, position)
            elif visit.baselines and visit.par:
                yield good_move(self.level, position, visit.baselines.best)
            else:
                yield Hint("A good move has to wait until the stars are worked out.")

        self._forget_hint()
        self.hint, self._nudged = Hint("Thinking…"), True
        self.app.jobs.start(self, work, partial(setattr, self, "hint"))

    def _next_truck(self) -> None:
        trucks, point = self.view.trucks, self.hands.point
        at = None if point is None else trucks.at(point)
        self.app.controls.focus = "Map"
        self.hands.jump_to(trucks.center(0 if at is None else (at + 1) % len(trucks.boxes())))
