"""How many trucks? The elbow, the silhouettes, and the plan for each number."""

from functools import partial

import numpy as np

from game.engine.costs import sizes
from game.engine.elbow import ElbowRow, elbow_stream, suggest
from game.engine.town import Town
from game.files.positions import locations
from game.rules.matching import carried_over
from game.rules.truck_names import name_trucks
from game.rules.wording import amount, counted, elbow_cells, headline
from game.ui.dialogs.message import Working
from game.ui.map.blend import Tween
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.classes import draw_classes
from game.ui.panels.scores import Figure
from game.ui.panels.steps import row_height
from game.ui.platform.geometry import FRect
from game.ui.reading import vary
from game.ui.scene import Context
from game.ui.scenes.analysis.scene import AnalysisScene
from game.ui.scenes.town_scene import Slide
from game.ui.scheduler import single_step
from game.ui.session import Session
from game.ui.theme import BODY, BOLD, BUTTON, GAP, SMALL, SMALL_BOLD, TARGET, TIGHT, liveries
from game.ui.widgets.controls import Action, Control
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.plot import Plot
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui
from game.ui.working.card import card_height, draw_card
from game.ui.working.explainer import WorkingPointer
from game.ui.working.explanation import Explanation
from game.ui.working.silhouette import HouseSilhouette, farthest_house
from game.ui.working.standardizing import Standardizing

_FEW_TRUCKS, _MANY_TRUCKS = 8, 16
_HEADINGS = {"Trucks": 0.8, "Inertia": 1.5, "Drop": 0.9, "Silhouette": 1.4, "Sizes": 2.3}
_TABS = {"table": "Table", "silhouettes": "Silhouettes", "centres": "Centres"}
_LOWEST_CHART, _HIGHEST_CHART = 84, 200


class ElbowScene(AnalysisScene):
    panel_share = 0.45
    has_board = True

    def __init__(self, ctx: Context, session: Session, slide: Slide | None = None) -> None:
        """On a slide, each number of trucks waits for a press, and the suggestion comes last."""
        super().__init__(ctx, session, slide)
        self.pointer = WorkingPointer(self.view, self._pick_house)
        self._tab, self._most = "table", _FEW_TRUCKS
        # The rows on show, until the suggestion is out.
        self._revealed = 1 if slide and not slide.at_end else None
        self._board = Scroll()
        self._followed: object = None
        self._begin()

    def heading(self) -> tuple[str, str]:
        return "How many trucks?", "More trucks always cost less. Look for where they stop paying."

    def header_buttons(self, ui: Ui) -> list[Button]:
        def try_more() -> None:
            self._most, self._chosen = _MANY_TRUCKS, False
            self._find_rows()

        build = partial(self.ctx.go.newcomer, self.town, self.view, self.plan, self._plan_names)
        label, more_left = f"Up to {_MANY_TRUCKS}", self._most < _MANY_TRUCKS
        tip, picked = "Which truck would serve it?", self.picked is not None
        return [
            Button("more trucks", label, try_more, ("u",), "Try more trucks", enabled=more_left),
            Button("newcomer", "New house", build, ("n",), tip, enabled=picked),
            *super().header_buttons(ui),
        ]

    def figures(self) -> tuple[Figure, Figure] | None:
        if not self.ctx.preferences.presenting:
            return None
        row = self.picked
        label = f"Inertia, {counted(row.trucks, 'truck')}" if row else "Inertia"
        return Figure("", "–"), Figure(label, headline(row.inertia) if row else "…", "consultant")

    def draw_map(self, ui: Ui) -> None:
        if shown := self._silhouette:
            self.view.draw(ui, self.names, territories=True, focus=shown.focus(ui, self.view))
            shown.draw(ui, self.view, arrived=True)
        else:
            super().draw_map(ui)

    def caption(self) -> Caption:
        if self._silhouette:
            return Caption("The table's silhouette is the mean of every house's.", "calm")
        if self._revealed and self.picked:
            return Caption("More trucks always cost less. Where do they stop paying?", "calm")
        if self._job.running or not self.rows:
            return Caption(f"Finding the best plan for {counted(len(self.rows) + 1, 'truck')}…")
        suggestion = suggest(self.rows)
        return Caption(f"Try {counted(suggestion.trucks, 'truck')}. {suggestion.reason}", "calm")

    def draw_panel(self, ui: Ui, column: Column) -> None:
        footer = self.slide.footer if self.slide else self.footer(ui)
        ui.row(column.take_bottom(TARGET if ui.cramped else BUTTON), footer)
        with self.scroll.rows(ui, column) as rows:
            label, tip = "Standardise the axes", "Give both axes mean 0 and deviation 1"
            on = self.town.is_standardized
            if not self.town.components:  # whose columns have been standardised already
                row = rows.take(TARGET, 0)
                ui.switch(row, "standardize", label, on, self._standardize, ("x",), tip)
            if self.picked is None:
                ui.meter(rows.take(TARGET), self._job.progress)
                ui.shortcut(self._go_past_the_rows, "pagedown", "right")
                return
            spare = column.rest.h - 2 * (TARGET + TIGHT) - _table_height(ui)
            chart = rows.take(min(_HIGHEST_CHART, max(_LOWEST_CHART, spare)), TIGHT)
            self._draw_chart(ui, chart, self.picked)
            tabs = _TABS | ({"classes": "Classes"} if self.town.classes else {})
            ui.choice(rows.take(TARGET, TIGHT), "view", tabs, self._tab, self._open_tab)
            if self._tab == "table":
                self._draw_table(ui, rows, self.scroll)
            elif self._tab == "centres":
                self._draw_centres(ui, rows)
            elif self._tab == "classes":
                draw_classes(ui, rows, self.town, self.plan, self._plan_names)
            else:
                self._draw_silhouettes(ui, rows, self.picked)
        self._offer_keys(ui, self.picked)

    def draw_board(self, ui: Ui, column: Column) -> None:
        if self.picked is None:
            ui.meter(column.take(TARGET), self._job.progress)
            return
        spare = column.rest.h - _table_height(ui) - GAP
        if shown := self._silhouette:
            self._draw_card(ui, column, shown)
        elif spare >= _LOWEST_CHART:
            self._draw_chart(ui, column.take(spare), self.picked)
        with self._board.rows(ui, column) as rows:
            self._draw_table(ui, rows, self._board)

    def _offer_keys(self, ui: Ui, picked: ElbowRow) -> None:
        for row in self.rows[:9]:
            ui.shortcut(partial(self._pick, row), str(row.trucks))
        ui.shortcut(self._next_house, "h")
        before, after = (
            self.rows[max(0, at) : at + 1] for at in (picked.trucks - 2, picked.trucks)
        )
        back: Action | None = partial(self._pick, *before) if before else None
        on: Action | None = partial(self._pick, *after) if after else None
        if self._revealed and not after:
            on = self._go_past_the_rows
        elif self.slide and not self._revealed:  # one house's silhouette ends the topic
            on = None if self._silhouette else self._next_house
            back = partial(self._pick_house, None, None) if self._silhouette else back
        for action, keys in ((back, ("pageup", "left")), (on, ("pagedown", "right"))):
            if action:
                ui.shortcut(action, *keys)

    def footer(self, ui: Ui) -> list[Button]:
        if "sandbox" not in self.session.game.tools or self.picked is None:
            return [self.to_own_plan(ui)]
        trucks, tip = self.picked.trucks, "Play this town with that many trucks"
        play = partial(vary, self.ctx, self.session, trucks, self.town.is_standardized)
        return [
            self.to_own_plan(ui),
            Button("vary", f"Play with {trucks}", play, ("a",), tip, "primary"),
        ]

    def _begin(self) -> None:
        self.rows: list[ElbowRow] = []
        self.picked: ElbowRow | None = None
        self._chosen = False
        town = self.town
        self._standardizing = Standardizing(town, done=True) if town.is_standardized else None
        self._house: int | None = None
        self._silhouette: HouseSilhouette | None = None
        self._find_rows()

    def _find_rows(self) -> None:
        self.ctx.jobs.cancel(self)
        more = elbow_stream(self.town, self._most, known=tuple(self.rows))
        self._job = self.ctx.jobs.stream(self, more, self._take)

    def _take(self, row: ElbowRow) -> None:
        self.rows.append(row)
        if self._revealed and row.trucks <= self._revealed:
            self._show_row(row)
        elif not (self._revealed or self._chosen):
            self._show_row(self.rows[suggest(self.rows).trucks - 1])

    def _go_past_the_rows(self) -> None:
        """To a row that is still being found, once it is; and after the last, the suggestion."""
        if self._job.running:
            self._revealed = self._revealed and self._revealed + 1
        elif self.rows:
            self._revealed = None
            self._pick(self.rows[suggest(self.rows).trucks - 1])

    def _pick(self, row: ElbowRow) -> None:
        self._chosen = True
        self._revealed = self._revealed and max(self._revealed, row.trucks)
        self._show_row(row)

    def _show_row(self, row: ElbowRow) -> None:
        if row is not self.picked:
            self.picked = row
            self.show(row.plan)
            self._pick_house(self._house, None)

    def _pick_house(self, house: int | None, _truck: int | None) -> None:
        self._house, self._silhouette = house, None
        if house is not None and self.picked:
            self._tab = "silhouettes"
            self._silhouette = HouseSilhouette(self.town, self.plan, house, self._plan_names)

    def _next_house(self) -> None:
        house = farthest_house(self.town, self.plan) if self._house is None else self._house + 1
        self._pick_house(house % len(self.town), None)

    def _open_tab(self, tab: str) -> None:
        self._pick_house(None, None)
        self._tab = tab

    @property
    def _plan_names(self) -> tuple[str, ...]:
        return name_trucks(len(self.plan.trucks), self.names)

    def _draw_card(self, ui: Ui, rows: Column, shown: Explanation) -> None:
        drop, closable = partial(self._pick_house, None, None), shown is self._silhouette
        buttons = [Button("unpick", "Put it away", drop, ("escape",), icon="close")] * closable
        draw_card(ui, rows.take(card_height(ui, rows.width, shown)), shown, buttons)

    def _standardize(self, on: bool) -> None:
        measuring = single_step(lambda: self.town.standardized if on else self.town.raw)
        Working.on(self.ctx, "Measuring", measuring, self._change_to)

    def _change_to(self, town: Town) -> None:
        old, self.town = self.town, town
        self.tween = Tween(town, carried_over(self.plan, old, town), self.ctx.clock)
        self.view = MapView(self.town, self.plan.trucks, self.view.scenery)
        self.view.morph_from(old, self.ctx.clock.now)
        self.pointer = WorkingPointer(self.view, self._pick_house)
        self._begin()

    def _draw_chart(self, ui: Ui, rect: FRect, picked: ElbowRow) -> None:
        plot = Plot(ui, rect, (0.8, self._most + 0.2), (0, self.rows[0].inertia))
        plot.mark_x(whole=True)
        title = FRect(plot.area.topleft, (plot.area.w, 30))
        ui.text(
            "Least complaints (inertia)", title, SMALL_BOLD, ui.theme.muted, "right", smallest=11
        )
        plot.curve(
            [(row.trucks, row.inertia) for row in self.rows[: self._revealed]], ui.theme.consultant
        )
        ui.ring(plot.at(picked.trucks, picked.inertia), 10, ui.theme.ink)

    def _draw_table(self, ui: Ui, rows: Column, scroll: Scroll) -> None:
        shares = list(_HEADINGS.values())[: 5 if rows.width > 370 else 4]

        def write(line: FRect, texts: list[str], bold: bool, heading: bool = False) -> None:
            style = SMALL_BOLD if heading else BOLD if bold else BODY
            cells = split(line.inflate(-GAP * 2, 0), shares, TIGHT)
            for at, (cell, text) in enumerate(zip(cells, texts, strict=False)):
                color = ui.theme.muted if heading else None
                ui.text(text, cell, style, color, "right" if at else "left", smallest=9)

        room = rows.width * shares[-1] / sum(shares) - 2 * GAP
        write(rows.take(SMALL.line + TIGHT, 0), list(_HEADINGS), True, True)
        for before, row in zip([None, *self.rows], self.rows[: self._revealed], strict=False):
            line, picked = rows.take(row_height(ui), 0), row is self.picked
            if picked and ui.clip and self._followed != (now := (row, scroll.content)):
                self._followed = now
                scroll.reveal(line)
            control = Control(f"trucks.{row.trucks}", line, partial(self._pick, row))
            ui.plate(control, "quiet", ui.theme.consultant_wash if picked else None)
            drop, silhouette, spread = elbow_cells(
                row.inertia, before.inertia if before else 0, row.silhouette, row.sizes
            )
            if row.trucks > 1 and (max(row.sizes) >= 1000 or ui.width(spread, SMALL) > room):
                spread = f"{min(row.sizes):,} to {max(row.sizes):,}"
            inertia = amount(row.inertia, below=self.rows[0].inertia)
            write(line, [str(row.trucks), inertia, drop, silhouette, spread], picked)
        marks = self.rows[-1].silhouettes
        if marks and marks.sampled:
            note = f"Silhouettes are from a sample of {len(marks.houses):,} houses."
            ui.write(rows, note, SMALL, ui.theme.muted, 0)

    def _draw_centres(self, ui: Ui, rows: Column) -> None:
        counts, places = sizes(self.plan).tolist(), locations(self.town, self.plan.trucks)
        ui.write(
            rows, "Where each truck parks, in the file's own units.", SMALL, ui.theme.muted, TIGHT
        )
        for truck, livery in enumerate(liveries(self._plan_names)):
            badge, line = cut_left(rows.take(28, 2), 22)
            ui.badge(badge.center, livery)
            houses = counted(counts[truck], "house")
            where, count = cut_right(line, ui.width(houses, SMALL))
            ui.text(places[truck], where, smallest=10)
            ui.text(houses, count, SMALL, ui.theme.muted)
        if self._standardizing:
            rows.take(0, TIGHT)
            self._draw_card(ui, rows, self._standardizing)

    def _draw_silhouettes(self, ui: Ui, rows: Column, row: ElbowRow) -> None:
        marks = row.silhouettes
        if self._silhouette:
            self._draw_card(ui, rows, self._silhouette)
        if marks is None:
            why = "A silhouette compares a house's group with the next one, so it takes two groups."
            ui.write(rows, why)
            return
        which = f"a sample of {len(marks.houses):,} houses" if marks.sampled else "each house"
        key = f"One bar for {which}: near 1 it sits well inside its group, near 0 on a border."
        ui.write(rows, key, SMALL, ui.theme.muted, 0)
        owners = self.plan.assignment[marks.houses]
        order = np.lexsort((-marks.values, owners))
        plot = Plot(ui, rows.take(200, 0), (0, len(order)), (min(0, float(marks.values.min())), 1))
        fleet = liveries(self._plan_names)
        bars = min(len(order), int(plot.area.w / 2))
        for bar, cell in enumerate(split(plot.area, [1] * bars, 0)):
            house = order[bar * len(order) // bars]
            top, bottom = sorted(plot.at(0, y).y for y in (0, float(marks.values[house])))
            ui.box(FRect(cell.left, top, cell.w, bottom - top), fleet[owners[house]].color, 0)
        for truck in np.unique(owners).tolist():
            middle = float(np.flatnonzero(owners[order] == truck).mean()) + 0.5
            ui.badge((plot.at(middle, 0).x, plot.area.bottom + 13), fleet[truck])
        ui.dotted(plot.at(0, marks.mean), plot.at(len(order), marks.mean), ui.theme.ink, 2)
        ui.write(
            rows,
            f"The dotted line is the mean, {marks.mean:.3f}. Click a house for its own.",
            SMALL,
            ui.theme.muted,
        )


def _table_height(ui: Ui) -> float:
    return SMALL.line + TIGHT + _FEW_TRUCKS * row_height(ui)
