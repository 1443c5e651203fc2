"""A class's hand-ins, a level at a time: the scores, everybody's trucks, and each attempt."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.engine.arrays import Points
from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.rules.homework.class_map import ClassMap, Entry, mapping
from game.rules.homework.grading import Gradebook
from game.rules.homework.pack import tidied
from game.rules.homework.variants import Variant, rolling
from game.rules.wording import counted, shortened
from game.ui.dialogs.message import Working
from game.ui.map.pointer import MapPointer
from game.ui.panels.caption import Caption
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.scenes.classroom.chart import draw_scores_chart
from game.ui.scenes.classroom.crowd import draw_counts, draw_dots
from game.ui.scenes.classroom.replay import ReplayScene
from game.ui.scenes.classroom.roster import Roster
from game.ui.scenes.classroom.sheet_dialog import SheetDialog
from game.ui.scenes.classroom.stage import Stage
from game.ui.scenes.town_scene import TownScene
from game.ui.theme import BOLD, BUTTON, GAP, PAD, SMALL, TARGET, TIGHT, Color
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_right, split
from game.ui.widgets.ui import Button, Ui

Page = tuple[int, int]  # an exercise, and which of its towns
_REPLAY_TIP = "Watch the attempt of the student who is picked"
_MOMENTS = {False: "As they started", True: "As they ended"}


def open_class(ctx: Context, book: Gradebook) -> None:
    """A page for each town that somebody tried."""
    results = (pair for student in book.students for pair in enumerate(student.results))
    pages = sorted({(number, result.town) for number, result in results if result}) or [(0, 0)]

    def show(first: ClassMap) -> None:
        ctx.go.push(ClassScene(ctx, book, pages, first))

    Working.on(ctx, "Grading", mapping(book, *pages[0]), show)


class ClassScene(TownScene):
    panel_share = 0.42
    unique = True

    def __init__(self, ctx: Context, book: Gradebook, pages: list[Page], first: ClassMap) -> None:
        stage = Stage(ctx, first.level)
        super().__init__(ctx, MapPointer(stage.view))
        self.book, self._roster, self._pages = book, Roster(book), pages
        self._show(0, first)

    def heading(self) -> tuple[str, str]:
        (number, town), pack = self._pages[self._page], self.book.pack
        towns = len(pack.exercises[number].towns)
        which = f", town {town + 1} of {towns}" * (towns > 1)
        tried = f"{len(self._map.entries):,} of {counted(len(self.book.students), 'student')}"
        where = f"Level {number + 1} of {len(pack.exercises)}{which}"
        return tidied(self._map.level.town.name), f"{where}. Tried by {tried}."

    def header_buttons(self, ui: Ui) -> list[Button]:
        rejected, at = len(self.book.rejected), self._page
        label = f"Grades, {rejected:,} rejected" if rejected and not ui.cramped else "Grades"
        back, on = (partial(self._turn_to, at + step) for step in (-1, 1))
        is_last = at == len(self._pages) - 1
        return [
            Button("earlier", "Last level", back, ("pageup", "left"), icon="back", enabled=at > 0),
            Button(
                "later",
                "Next level",
                on,
                ("pagedown", "right"),
                icon="forward",
                enabled=not is_last,
            ),
            Button(
                "sheet",
                label,
                self._show_sheet,
                ("g",),
                "Totals, flags, rejected files and the sheet",
            ),
        ]

    def caption(self) -> Caption:
        if self._picked:
            return Caption(f"The red rings are {self._roster.name(self._picked.student)}'s.")
        if self._names:
            return Caption("A number says how many students picked that house or plot.")
        best, rival = self._landmarks
        key = [
            "Dots: the class",
            "Stars: the best plan" * bool(best),
            "Rings: the consultant" * bool(rival),
        ]
        return Caption(". ".join(filter(None, key)) + ".")

    def update(self) -> None:
        self.view.update(self.ctx.clock, self._ground.plan)

    def draw_map(self, ui: Ui) -> None:
        level, theme, on_screen = self._map.level, ui.theme, self.view.camera.to_screen
        self._stage.draw(ui, level.opening, self._names, self._ground)
        if not self._names:
            draw_dots(ui, on_screen(self._trucks))
        draw_counts(ui, on_screen(self._picked_houses), self.view.houses.size * 0.6 + 10)
        best, rival = self._landmarks
        if rival:
            _draw_rings(ui, on_screen(rival.trucks), 14, theme.consultant)
        for spot in on_screen(best.trucks).tolist() if best else ():
            ui.star(spot, 24, True)
        if entry := self._picked:
            own = entry.picked if self._names else entry.ended if self._ended else entry.placed
            _draw_rings(ui, on_screen(own), 22, theme.bad)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        entries, picked = self._map.entries, self._picked
        names, cell = split(column.take_bottom(BUTTON), (1, 1), PAD)
        self._roster.draw_switch(ui, Column(names.inflate(0, TARGET - BUTTON)))
        replay = Button("replay", "Replay", self._replay, ("return",), _REPLAY_TIP, "primary")
        ui.button(cell, replace(replay, enabled=picked is not None))
        if not ui.cramped:
            self._draw_summary(ui, column, column.rest.h * 0.4)
        with self.scroll.rows(ui, column) as rows:
            if ui.cramped:
                self._draw_summary(ui, rows, 140)
            for place, entry in enumerate(entries, 1):
                if self.scroll.near_view(row := rows.take(TARGET, 0)):
                    self._draw_row(ui, row, place, entry)
        for key, step in (("up", -1), ("down", 1)) if entries else ():
            at = entries.index(picked) + step if picked else 0
            ui.shortcut(partial(self._pick, entries[at % len(entries)]), key)

    def _draw_summary(self, ui: Ui, rows: Column, height: float) -> None:
        if puzzle := self._stage.puzzle:
            wishes = "; ".join(puzzle.goal.conditions(self._map.level.town))
            ui.write(rows, shortened(f"{wishes}.", 140), SMALL, ui.theme.muted, TIGHT)
        allowed = puzzle.goal.runs if puzzle else None
        draw_scores_chart(ui, rows, height, self._map, allowed, self._picked, self._pick)
        if not self._map.level.goal.scores_every_move:
            ui.choice(rows.take(TARGET), "moment", _MOMENTS, self._ended, self._show_moment)

    def _draw_row(self, ui: Ui, row: FRect, place: int, entry: Entry) -> None:
        result, wash = entry.result, ui.theme.consultant_wash if entry is self._picked else None
        ui.plate(Control(f"student.{place}", row, partial(self._pick, entry)), "quiet", wash)
        words, stars = cut_right(row.inflate(-PAD, 0), 52, GAP)
        score = "" if result.score is None else self._map.level.goal.show(result.score)
        note = ", ".join(filter(None, (score, result.spent)))
        name, figures = cut_right(words, min(ui.width(note, SMALL) + 1, words.w * 0.6))
        ui.text(self._roster.name(entry.student), name, BOLD, elide=True, smallest=SMALL.size)
        ui.text(note, figures, SMALL, ui.theme.muted, "right", elide=True)
        ui.stars(stars.midleft, 16, result.stars)

    @property
    def _landmarks(self) -> tuple[Plan | None, Plan | None]:
        """The best plan and the consultant's, where the class's trucks can be held against them."""
        known, compares = self._map.known, self._ended and not self._stage.puzzle
        return (known.best, known.consultant) if compares else (None, None)

    def _turn_to(self, page: int) -> None:
        Working.on(
            self.ctx, "Replaying", mapping(self.book, *self._pages[page]), partial(self._show, page)
        )

    def _show(self, page: int, found: ClassMap) -> None:
        self._page, self._map, self._stage = page, found, Stage(self.ctx, found.level)
        self.view, self.pointer = self._stage.view, MapPointer(self._stage.view)
        self._picked: Entry | None = None
        self.scroll.offset = 0
        self._picked_houses = np.vstack([np.empty((0, 2)), *(e.picked for e in found.entries)])
        self._show_moment(found.level.goal.scores_every_move and found.level.trucks_can_move)

    def _show_moment(self, ended: bool) -> None:
        """Where everybody has the same trucks, they are drawn as trucks."""
        level, entries = self._map.level, self._map.entries
        spots = [entry.ended if ended else entry.placed for entry in entries]
        self._ended, self._trucks = ended, np.vstack([np.empty((0, 2)), *spots])
        plan = Plan(np.empty((0, 2)), np.zeros(len(level.town)))
        self._names: tuple[str, ...] = ()
        if not (ended or level.trucks_can_move or "bays" in level.opening.choices):
            plan, self._names = level.opening.plan, level.opening.truck_names
        self._ground = HalfStep(level.town, 1, "reassign", plan)

    def _show_sheet(self) -> None:
        self.ctx.go.push(SheetDialog(self.ctx, self.book, self._roster))

    def _pick(self, entry: Entry) -> None:
        self._picked = entry
        scroll, entries = self.scroll, self._map.entries
        top = scroll.content - TARGET * (len(entries) - entries.index(entry))  # the list comes last
        scroll.reveal(FRect(0, scroll.area.top - scroll.offset + top, 0, TARGET))

    def _replay(self) -> None:
        assert self._picked
        ctx, pack, entry = self.ctx, self.book.pack, self._picked
        exercise = pack.exercises[self._pages[self._page][0]]

        def show(variant: Variant) -> None:
            ctx.go.push(
                ReplayScene(ctx, variant.level, entry.result, self._roster.name(entry.student))
            )

        Working.on(
            ctx,
            "Replaying",
            rolling(pack, exercise, entry.student.name, entry.result.work.roll),
            show,
        )


def _draw_rings(ui: Ui, spots: Points, radius: float, color: Color) -> None:
    for spot in spots.tolist():
        ui.ring(spot, radius + 1.5, ui.theme.card, 7)
        ui.ring(spot, radius, color, 4)
