"""Asks which columns hold the positions, when a table does not say."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.files.readers.options import ReadOptions
from game.files.readers.preview import Question
from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.theme import BOLD, GAP, SMALL, TARGET, TIGHT
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui

_ROLES = {
    False: {"x": "x", "y": "y", "orders": "Orders", "": "Skip"},
    True: {"lat": "Lat", "lon": "Lon", "orders": "Orders", "": "Skip"},
}


class ColumnChooser(Dialog):
    width = 760

    def __init__(
        self,
        ctx: Context,
        question: Question,
        options: ReadOptions,
        read: Callable[[ReadOptions], object],
    ) -> None:
        super().__init__(ctx, "Which columns hold the positions?")
        self._table, self._options, self._read = question.preview, options, read
        self._why = question.text
        self._geographic = False
        self._columns: dict[str, str] = {}  # by role

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        ui.text(self._why, column.take(TARGET, 0), SMALL, ui.theme.muted, elide=True)
        kinds = {False: "Plain x and y", True: "Latitude and longitude"}
        ui.choice(
            column.take(TARGET, GAP + TIGHT), "degrees", kinds, self._geographic, self._choose_kind
        )

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        for at, column in enumerate(self._table.labels):
            row = rows.take(TARGET, TIGHT + 2)
            if not self.scroll.near_view(row):
                continue
            words, roles = cut_right(row, 240)
            name, sample = cut_left(words, words.w * 0.4)
            cells = [line[at] for line in self._table.rows if at < len(line)]
            ui.text(column, name, BOLD, elide=True)
            ui.text("  ·  ".join(cells), sample, SMALL, ui.theme.muted, elide=True)
            role = next((role for role, chosen in self._columns.items() if chosen == column), "")
            ui.choice(
                roles,
                f"column{at + 1}",
                _ROLES[self._geographic],
                role,
                partial(self._choose, column),
            )

    def buttons(self) -> list[Button]:
        ready = set(list(_ROLES[self._geographic])[:2]) <= set(self._columns)
        return [Button("accept", "Open", self._open, ("return",), look="primary", enabled=ready)]

    def _choose_kind(self, geographic: bool) -> None:
        self._geographic = geographic
        self._columns = {role: c for role, c in self._columns.items() if role in _ROLES[geographic]}

    def _choose(self, column: str, role: str) -> None:
        self._columns = {other: c for other, c in self._columns.items() if c != column}
        if role:
            self._columns[role] = column

    def _open(self) -> None:
        self.close()
        unchosen = {"x": None, "y": None, "lat": None, "lon": None, "orders": ""}
        self._read(replace(self._options, **(unchosen | self._columns)))
