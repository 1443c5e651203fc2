"""A table with one heading over each column, whatever kind of file it came from."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct, field

from game.engine.arrays import Floats
from game.files.readers.cells import counts_rows, is_missing, is_number, is_pair, quoted

Row = list[str]
SAMPLE_ROWS = 200
_MOST_LISTED = 40
_FEW_VALUES = 12


class Block(Struct, frozen=True):
    """As many rows as take a few milliseconds. The dictionaries are by index among them."""

    numbers: Sequence[int]  # of each row in the file
    cells: Callable[[int], Sequence[str]]  # of one column
    done: float  # the share of the file that has then been read
    faults: dict[int, str]  # why the reader already knows that a row is no house
    total_labels: dict[int, str] = field(default_factory=dict)  # cells such as Total or Mean
    parsed: dict[int, Floats] = field(default_factory=dict)  # the columns that are numbers already

    def values(self, column: int) -> Sequence[str] | Floats:
        return self.parsed[column] if column in self.parsed else self.cells(column)


class Geometry(Struct, frozen=True):
    """The positions of a list of features, which stand in the table's first two columns."""

    origin: str  # what the features are called
    geographic: bool | None  # None leaves it to the values


class Table(Struct, frozen=True, dict=True):
    headings: list[str]  # blank where the file gives none
    sample: list[Row]  # the first rows, by which the columns are judged
    blocks: Callable[[], Iterator[Block]]  # all the rows, as often as they are asked for
    unit: str  # what a row is called, such as line or feature
    units: Sequence[str] = ()  # a row of them under the headings
    misfit: str = ""  # how the headings fail to line up with the cells, if they do
    geometry: Geometry | None = None
    may_count_rows: bool = True  # whether a first column of 1, 2, 3 may be only that
    comma_is_decimal: bool = False  # unless the numbers say otherwise
    encoding: str | None = None
    sheet: str | None = None
    other_sheets: tuple[str, ...] = ()

    @property
    def columns(self) -> range:
        return range(len(self.headings))

    @cached_property
    def labels(self) -> list[str]:
        """A name for each column that no other has."""
        uses = Counter(heading.casefold() for heading in self.headings)
        return [
            heading if heading and uses[heading.casefold()] == 1 else f"column {column}"
            for column, heading in enumerate(self.headings, 1)
        ]

    @property
    def listing(self) -> str:
        shown = ", ".join(map(quoted, self.labels[:_MOST_LISTED]))
        return f"The columns are {shown}{', …' * (len(self.labels) > _MOST_LISTED)}."

    def filled(self, column: int) -> list[str]:
        return [row[column] for row in self.sample if not is_missing(row[column])]

    def has_few_values(self, column: int) -> bool:
        cells = self.filled(column)
        return 0 < len(set(cells)) <= min(_FEW_VALUES, len(cells) / 2)

    @cached_property
    def numeric(self) -> list[int]:
        return self._mostly(is_number)

    @cached_property
    def paired(self) -> list[int]:
        return self._mostly(is_pair)

    @cached_property
    def counts_rows(self) -> bool:
        return self.may_count_rows and counts_rows([row[0] for row in self.sample])

    def _mostly(self, holds: Callable[[str], bool]) -> list[int]:
        return [
            column
            for column in self.columns
            if (cells := self.filled(column)) and 2 * sum(map(holds, cells)) >= len(cells)
        ]
