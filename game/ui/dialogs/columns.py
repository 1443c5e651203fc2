"""A table's first rows as they were read, and what each column is taken for."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.files.readers.options import ENCODINGS, ReadOptions
from game.files.readers.preview import Preview, Role
from game.rules.wording import shortened
from game.ui.dialogs.dialog import Dialog
from game.ui.platform.geometry import FRect
from game.ui.plotted import Plotted
from game.ui.scene import Context
from game.ui.theme import BODY, BOLD, GAP, PAD, SMALL, TARGET, TIGHT
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.ui import Button, Ui

# Reads the table with these options; then opens its town or, if told to, only shows this again.
Reread = Callable[[ReadOptions, bool], object]

_AXES: dict[bool, tuple[Role, Role]] = {False: ("x", "y"), True: ("lon", "lat")}
_OTHERS = {"orders": "Orders", "name": "Name", "class": "Class", "truck": "Truck", "": "Skip"}
_MARKS = {None: "As it shows", "point": "1.5", "comma": "1,5"}
_ROLES_WIDTH = 420


class ColumnsDialog(Dialog):
    width = 860
    unique = True

    def __init__(
        self, ctx: Context, preview: Preview, options: ReadOptions, reread: Reread, why: str = ""
    ) -> None:
        super().__init__(ctx, "Columns")
        self._preview, self._reread, self._why = preview, reread, why
        self._options = replace(options, decimal=preview.decimal, lon_first=preview.lon_first)
        self._roles = dict(preview.roles)
        self._degrees = bool({"lat", "lon"} & self._roles.keys())

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        if self._why:
            ui.write(rows, self._why, SMALL if ui.cramped else BODY, ui.theme.bad)
        self._draw_reading(ui, rows)
        rows.take(0, PAD - GAP)
        across, up = _AXES[self._degrees]
        axes: dict[str, str] = (
            {up: "Lat", across: "Lon"} if self._degrees else {across: "x", up: "y"}
        )
        for column, label in enumerate(self._preview.labels):
            narrow = rows.width < _ROLES_WIDTH + 300
            row = rows.take(TARGET + narrow * BOLD.line, TIGHT + 2)
            if self.scroll.near_view(row):
                lines = Column(row)
                words, roles = (
                    (lines.take(BOLD.line, 0), lines.rest)
                    if narrow
                    else cut_right(row, _ROLES_WIDTH)
                )
                name, sample = cut_left(words, words.w * 0.36)
                cells = "  ·  ".join(
                    line[column] for line in self._preview.rows if column < len(line)
                )
                ui.text(label, name, BOLD, elide=True)
                ui.text(cells, sample, SMALL, ui.theme.muted, elide=True)
                held = [role for role, chosen in self._roles.items() if chosen == column]
                role = "both" if {across, up} <= set(held) else "".join(sorted(held)[:1])
                options: dict[str, str] = {**axes, "both": "Both", **_OTHERS}
                ui.choice(roles, f"column{column + 1}", options, role, partial(self._give, column))

    def buttons(self) -> list[Button]:
        roles, options = self._roles, self._options
        street = not self._degrees and roles.keys() & {"x", "y"} == {"x"}
        ready = street or set(_AXES[self._degrees]) <= roles.keys()
        read = partial(self._reread, self._preview.choosing(roles, options), False)
        label = "Open as a street" if street else "Open"
        buttons = [Button("accept", label, read, ("return",), look="primary", enabled=ready)]
        if Plotted.is_offered(self._preview) and not self._degrees:
            everything = replace(self._preview, roles=roles).plotting(None, options)
            tip = (
                "Standardise every column of numbers, and map their first two principal components"
            )
            read = partial(self._reread, everything, False)
            buttons.insert(0, Button("all columns", "All columns", read, ("a",), tip))
        return list(map(self.closing, buttons))

    def _draw_reading(self, ui: Ui, rows: Column) -> None:
        preview, options = self._preview, self._options
        cells: list[FRect] = []

        def labelled(label: str) -> FRect:
            cells[:] = cells or split(
                rows.take(TARGET + TIGHT, 0), [1] * (1 + (rows.width > 700)), 2 * PAD
            )
            return ui.labelled(Column(cells.pop(0)), label, 0.7).inflate(0, -TIGHT)

        kinds = {False: "Plain x and y", True: "Degrees"}
        ui.choice(labelled("Positions"), "degrees", kinds, self._degrees, self._set_degrees)
        ui.choice(
            labelled("Decimals"), "decimal", _MARKS, options.decimal, partial(self._set, "decimal")
        )
        if self._degrees and self._roles.get("lat", -1) == self._roles.get("lon"):
            orders = {False: "Lat, lon", True: "Lon, lat"}
            turn = partial(self._set, "lon_first")
            ui.choice(labelled("In one cell"), "lon_first", orders, bool(options.lon_first), turn)
        if preview.sheet is not None:
            sheets = sorted({preview.sheet, *preview.other_sheets})
            ui.stepper(
                labelled("Sheet"),
                "sheet",
                preview.sheet,
                sheets,
                partial(self._show_anew, "sheet"),
                partial(shortened, longest=16),
            )
        if encoding := preview.encoding:
            encodings = list(
                dict.fromkeys([*ENCODINGS[:2], *(e for e in ENCODINGS if "utf" not in e)])
            )
            encodings = encodings if encoding in encodings else [encoding, *encodings]
            ui.stepper(
                labelled("Encoding"),
                "encoding",
                encoding,
                encodings,
                partial(self._show_anew, "encoding"),
            )

    def _set(self, name: str, value: object) -> None:
        self._options = replace(self._options, **{name: value})

    def _set_degrees(self, degrees: bool) -> None:
        twin = dict(zip(_AXES[self._degrees], _AXES[degrees], strict=True))
        self._roles = {twin.get(role, role): column for role, column in self._roles.items()}
        self._degrees = degrees

    def _give(self, column: int, role: Any) -> None:
        self._roles = {other: chosen for other, chosen in self._roles.items() if chosen != column}
        given = _AXES[self._degrees] if role == "both" else (role,) * bool(role)
        self._roles |= dict.fromkeys(given, column)

    def _show_anew(self, name: str, value: Any) -> None:
        """Another sheet or encoding has other headings, so the columns are chosen afresh."""
        kept = ReadOptions(trucks=self._options.trucks, seed=self._options.seed)
        self._reread(replace(kept, **{name: value}), True)
