"""What a reader says back: how it took a table, what else it noticed, and what it must ask."""

from collections.abc import Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.engine.errors import BadInput
from game.files.readers.options import DecimalMark, ReadOptions

Role = Literal["x", "y", "lat", "lon", "orders", "name", "class", "truck"]
PREVIEW_ROWS = 8
_AXES = ("x", "y", "lat", "lon")


class Remark(NamedTuple):
    text: str
    flags: str = ""  # a sentence on what to do about it, for the command line and Python only

    def __str__(self) -> str:
        return f"{self.text} {self.flags}".rstrip()


class Preview(Struct, frozen=True):
    """The top of a table, as it was read."""

    labels: list[str]  # one for each column, as ReadOptions takes them
    rows: list[list[str]]
    roles: Mapping[Role, int]  # a cell that holds a whole position has two
    lon_first: bool  # the order in such a cell
    sheet: str | None
    other_sheets: tuple[str, ...]
    encoding: str | None  # None where the format itself says
    decimal: DecimalMark | None  # None where no one mark has been shown or chosen
    measures: tuple[int, ...] = ()  # the columns of numbers that could be an axis
    all_columns: bool = False  # whether the map is made of them all; none is then x or y

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Every two of the measures, to step through."""
        return list(combinations(self.measures, 2))

    def plotting(self, pair: tuple[int, int] | None, options: ReadOptions) -> ReadOptions:
        """The options that make these columns x and y, or with None, a map of all columns."""
        axes: dict[Role, int] = {"x": pair[0], "y": pair[1]} if pair else {}
        others = {role: column for role, column in self.roles.items() if role not in _AXES}
        return replace(self.choosing(others | axes, options), all_columns=pair is None)

    def choosing(self, roles: Mapping[Role, int], options: ReadOptions) -> ReadOptions:
        """The options that give the columns these roles, and no others. An x alone is a street."""
        label = {role: self.labels[column] for role, column in roles.items()}.get
        return replace(
            options,
            x=label("x"),
            y=label("y", "" if "x" in roles else None),
            lat=label("lat"),
            lon=label("lon"),
            orders=label("orders", ""),
            name=label("name", ""),
            label=label("class", ""),
            served_by=label("truck", ""),
            sheet=self.sheet,
            all_columns=False,
        )


class Unclear(BadInput):
    """A refusal that another choice of columns or decimal mark may lift."""


class Question(BadInput):
    """The reader cannot prove a reading, and shows the table so that the user can choose one."""

    def __init__(self, text: str, flags: str, preview: Preview) -> None:
        super().__init__(text, flags)
        self.preview = preview
