"""The top of a table: where its title ends, what its header says, what its columns hold."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from game.engine.errors import BadInput
from game.files.readers.cells import is_missing, is_number, is_pair, number
from game.files.readers.headings import names_a_position
from game.files.readers.limits import MAX_COLUMNS

Row = list[str]
SAMPLE_ROWS, SAMPLE_CELLS = 200, 10_000


class Table:
    """Judged from its first rows, blank ones left out."""

    def __init__(self, rows: Sequence[Row], asked: Sequence[str] = ()) -> None:
        widest = max(map(len, rows[:SAMPLE_ROWS]), default=1)
        if widest > MAX_COLUMNS:
            raise BadInput(f"A row has more cells than the limit of {MAX_COLUMNS:,}.")
        self._rows = rows = rows[: min(SAMPLE_ROWS, max(10, SAMPLE_CELLS // widest))]
        self._placed = [_could_be_a_house(row) for row in rows]
        widths = Counter(len(row) for row, ok in zip(rows, self._placed, strict=True) if ok)
        self.house_widths = widths  # how many cells the rows with a position have
        self.usual_width = max(widths, key=widths.__getitem__, default=0)
        header = self._named_header(asked)
        self.is_named = header is not None
        if header is None:
            header = self._unnamed_header()
        self.has_header = header is not None
        self.first_row = self._body_start(header)  # the rows before it are title and header
        self.headings = [""] * self.usual_width if header is None else self._headings(rows[header])
        self.width = len(self.headings)
        self.sample = [fitted(row, self.width) for row in rows[self.first_row :]]

    @cached_property
    def labels(self) -> list[str]:
        """A name for each column that no other has."""
        uses = Counter(heading.casefold() for heading in self.headings)
        return [
            heading if heading and uses[heading.casefold()] == 1 else f"column {column}"
            for column, heading in enumerate(self.headings, 1)
        ]

    def filled(self, column: int) -> list[str]:
        return [row[column] for row in self.sample if not is_missing(row[column])]

    @cached_property
    def numeric(self) -> list[int]:
        return [
            c for c in range(self.width) if _mostly([is_number(cell) for cell in self.filled(c)])
        ]

    @cached_property
    def paired(self) -> list[int]:
        return [c for c in range(self.width) if _mostly([is_pair(cell) for cell in self.filled(c)])]

    @cached_property
    def counts_rows(self) -> bool:
        """Whether the first column runs 1, 2, 3 or 0, 1, 2."""
        counts = [number(row[0]) for row in self._rows[self.first_row :]]
        return len(counts) > 2 and any(
            counts == list(range(first, first + len(counts))) for first in (0, 1)
        )

    def _named_header(self, asked: Sequence[str]) -> int | None:
        """The last row that names a position before the numbers begin. A title may name one too."""
        wanted = {name.strip().casefold() for name in asked if not name.strip().isdigit()}
        header = None
        for index, row in enumerate(self._rows):
            if header is not None and self._placed[index]:
                break
            if index > 2 and all(self._placed[index - 3 : index]):
                break  # well into the houses
            is_asked = wanted and wanted <= {cell.strip().casefold() for cell in row}
            if is_asked or (not self._placed[index] and names_a_position(row)):
                header = index
        return header

    def _unnamed_header(self) -> int | None:
        """The nearest row above the first house that has words over all its numbers."""
        first = next((i for i in range(len(self._rows)) if self._is_house(i)), None)
        if first is None:
            return 0 if self._rows else None
        if _has_numbers_for_headings(self._rows[first]):
            return first
        numbers = [c for c, cell in enumerate(self._rows[first]) if is_number(cell)]
        for index in reversed(range(first)):
            row = self._rows[index]
            over = [fitted(row, self.usual_width)[column].strip() for column in numbers]
            worded = [cell for cell in over if not is_missing(cell) and cell[0] not in "(["]
            spans = len(row) >= self.usual_width - 1 and len(worded) >= min(2, len(numbers))
            if spans and not any(map(is_number, row)):
                return index
        return None

    def _is_house(self, index: int) -> bool:
        return self._placed[index] and len(self._rows[index]) == self.usual_width

    def _body_start(self, header: int | None) -> int:
        if header is not None:
            return header + 1
        numbered = (
            index
            for index, row in enumerate(self._rows)
            if self._placed[index] or (len(row) == self.usual_width and _is_unplaced_house(row))
        )
        return next(numbered, 0)

    def _headings(self, row: Row) -> Row:
        headings = [" ".join(cell.split()) for cell in row]
        if len(headings) == self.usual_width + 1 and headings[0] == "#":
            return headings[1:]  # a header written as a comment
        if len(headings) == self.usual_width - 1 and self.counts_rows:
            return ["", *headings]  # R gives its row numbers no heading
        return headings


def fitted(row: Row, width: int) -> Row:
    return row if len(row) == width else row[:width] + [""] * (width - len(row))


def _could_be_a_house(row: Row) -> bool:
    return sum(map(is_number, row)) >= 2 or any(map(is_pair, row))


def _is_unplaced_house(row: Row) -> bool:
    return any(map(is_number, row)) or all(map(is_missing, row))


def _has_numbers_for_headings(row: Row) -> bool:
    """Such as "name,2019,2020", or ",0,1" from pandas."""
    first = row[0].strip()
    if first:
        return first.casefold() in ("name", "id", "index")
    return row[1:] == [str(column) for column in range(len(row) - 1)]


def _mostly(verdicts: list[bool]) -> bool:
    return any(verdicts) and 2 * sum(verdicts) >= len(verdicts)
