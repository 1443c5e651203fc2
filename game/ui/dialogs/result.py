"""The closing card: the player, the consultant and the best plan side by side, and the lesson."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.goals import ChooseTheStart, Predict, switched_houses
from game.rules.matching import matched
from game.rules.par import Baselines
from game.rules.position import Position
from game.rules.routes import houses_can_switch
from game.rules.truck_names import name_trucks
from game.rules.wording import counted
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.layout import Column, cut_left, cut_right, split
from game.ui.kit.ui import Button, Ui
from game.ui.map.life import draw_confetti
from game.ui.map.view import MapView
from game.ui.scenes.levels import LevelsScene, next_level
from game.ui.scenes.scores import draw_landing_stars
from game.ui.settings import Bookmark
from game.ui.theme import BODY, BOLD, GAP, HEADING, PAD, ROUND, SMALL, TIGHT
from game.ui.visit import Visit

_TITLES = ("Not there yet", "A good start", "Well delivered", "Perfetto!")


class _Entry(NamedTuple):
    label: str
    score: str
    town: Town
    plan: Plan
    ringed: frozenset[int] = frozenset()


class ResultCard(Dialog):
    width = 780

    def __init__(self, visit: Visit, position: Position, plan: Plan, score: float) -> None:
        """`plan` is the player's own, or where the consultant ended, on the consultant's map."""
        super().__init__(visit.app, "")
        self._visit, self._position, self._plan, self._score = visit, position, plan, score
        self._since = visit.app.clock.now
        self._views: dict[str, MapView] = {}
        self._entries: tuple[Baselines | None, list[_Entry]] | None = None
        # A first miss should not spoil the puzzle. A prediction has no secret left.
        self._revealed = bool(
            self._stars
            or position.assisted
            or not visit.level.id
            or isinstance(visit.level.goal, Predict)
        )
        visit.commit()
        visit.app.speaker.play("win" if self._stars == 3 else "star" if self._stars else "drop")

    @property
    def _stars(self) -> int:
        return 0 if self._position.assisted else self._visit.stars_for(self._score)

    def draw(self, ui: Ui) -> None:
        par = self._visit.par
        self.title = _TITLES[self._stars] if par and par.stars else "Your result"
        if self._position.assisted:
            self.title = "With a little help"
        super().draw(ui)

    def draw_backdrop(self, ui: Ui) -> None:
        super().draw_backdrop(ui)
        if self._stars == 3:
            draw_confetti(ui, ui.area, self._since + 0.7)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        story, theme = self._visit.level.story, ui.theme
        height = 30 if ui.cramped else 44
        stars, words = cut_left(rows.take(height, GAP if ui.cramped else PAD), height * 3.2, PAD)
        draw_landing_stars(ui, stars, self._stars, self._since + 0.2)
        ui.text(self._next_star(), words, BODY, theme.muted, smallest=11)
        entries = self._compared() if self._revealed else self._compared()[:-1] or self._compared()
        cells = split(
            rows.take(130 if ui.cramped else min(200, ui.area.h - 410), PAD),
            [1] * len(entries),
            PAD,
        )
        for cell, entry in zip(cells, entries, strict=True):
            self._draw_entry(ui, cell, entry)
        if not self._revealed:
            ui.write(rows, "Earn a star to see the best plan and what this level is about.")
        elif story.lesson:
            ui.write(rows, story.term, HEADING, theme.consultant, TIGHT)
            ui.write(rows, story.lesson, SMALL if ui.cramped else BODY)

    def buttons(self) -> list[Button]:
        following, app = next_level(self._visit.level), self.app
        stay = Button("Keep playing", self.close)
        if following and following.id:
            onward = Button("Next level", partial(app.opener.open, Bookmark(following.id)))
        elif self._visit.place:
            onward = Button("Levels", self._show_levels)
        else:
            return [replace(stay, keys=("return",), look="primary")]
        first, default = (stay, onward) if self._stars else (onward, stay)
        reveal = Button("Show me", partial(setattr, self, "_revealed", True), ("s",))
        choices = [first, replace(default, keys=("return",), look="primary")]
        return choices if self._revealed else [reveal, *choices]

    def _next_star(self) -> str:
        par, goal = self._visit.par, self._visit.level.goal
        if self._position.assisted:
            return "An assisted attempt earns no stars. Undo the help, or restart."
        if par is None:
            return "The stars are still being worked out."
        if self._stars >= len(par.stars):
            return "Every star is yours." if par.stars else "No better plan is known."
        target = goal.show(par.stars[self._stars])
        if isinstance(goal, Predict):
            return f"The next star allows {counted(int(target), 'mistake')}."
        return f"The next star is at {target}."

    def _compared(self) -> list[_Entry]:
        baselines = self._visit.baselines
        if self._entries is None or self._entries[0] is not baselines:
            self._entries = (baselines, self._compare(baselines))
        return self._entries[1]

    def _compare(self, baselines: Baselines | None) -> list[_Entry]:
        goal, plan, position = self._visit.level.goal, self._plan, self._position
        town = self._visit.level.town
        if isinstance(goal, Predict):
            answer = switched_houses(position.plan, plan)
            measured, _ = goal.consultant_town(town, position.plan)
            return [
                _Entry(
                    "You marked", f"{len(position.marks):,}", town, position.plan, position.marks
                ),
                _Entry("The consultant switched", f"{len(answer):,}", measured, plan, answer),
            ]
        chosen_start = isinstance(goal, ChooseTheStart)
        entries = [
            _Entry("Your start" if chosen_start else "You", goal.show(self._score), town, plan)
        ]
        if baselines is None:
            return entries
        par = baselines.par
        if baselines.consultant and par.consultant is not None:
            label = "Given start" if chosen_start else "Consultant"
            entries.append(
                _Entry(label, goal.show(par.consultant), town, matched(baselines.consultant, plan))
            )
        best = f"{'Worst' if goal.highest_wins else 'Best'}{', proven' if par.proven else ' found'}"
        return [*entries, _Entry(best, goal.show(par.best), town, matched(baselines.best, plan))]

    def _draw_entry(self, ui: Ui, cell: FRect, entry: _Entry) -> None:
        level, column = self._visit.level, Column(cell)
        label, score = cut_right(
            column.take_bottom(26, TIGHT), min(cell.w / 2, ui.width(entry.score, HEADING)), TIGHT
        )
        ui.text(entry.label, label, BOLD, ui.theme.muted, smallest=12)
        ui.text(entry.score, score, HEADING, align="right", smallest=10)
        if not ui.clip.colliderect(column.rest):
            return
        if entry.label not in self._views:
            self._views[entry.label] = MapView(entry.town, entry.plan.trucks, level.scenery)
        view = self._views[entry.label]
        view.answers_shown = self._revealed
        names = name_trucks(len(entry.plan.trucks), self._position.truck_names)
        # Borders would mislead where houses may not change truck.
        bordered = houses_can_switch(level) or not level.goal.live
        with ui.clipped(column.rest):
            view.draw_small(ui, column.rest, entry.plan, names, bordered)
            view.ring(ui, sorted(entry.ringed), ui.theme.consultant)
        ui.round_off(column.rest, ui.theme.card, ROUND)

    def _show_levels(self) -> None:
        self.close()
        self.app.push(LevelsScene(self.app))
