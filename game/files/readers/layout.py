"""The top of a grid of cells: which row is the header, and whether it lines up with the rest."""

import re
from collections import Counter
from collections.abc import Sequence

from game.engine.errors import BadInput
from game.files.readers.cells import could_be_a_house, counts_rows, is_missing, is_number
from game.files.readers.headings import (
    fit,
    is_index,
    is_unit,
    means_something,
    names_a_position,
    names_an_axis,
)
from game.files.readers.limits import MAX_COLUMNS
from game.files.readers.table import SAMPLE_ROWS, Row

SAMPLE_CELLS = 10_000
_COMMENT = re.compile(r"(#+|%+|//)( |$)")


class Layout:
    """Judged from the first rows, blank ones left out. `spaced` cells have only blanks between."""

    def __init__(self, rows: Sequence[Row], asked: Sequence[str], spaced: bool) -> None:
        widest = max(map(len, rows[:SAMPLE_ROWS]), default=1)
        if widest > MAX_COLUMNS:
            raise BadInput(f"A row has more cells than the limit of {MAX_COLUMNS:,}.")
        self._rows = rows = rows[: min(SAMPLE_ROWS, max(10, SAMPLE_CELLS // widest))]
        self._spaced = spaced
        self._placed = [could_be_a_house(row) and not is_comment(row) for row in rows]
        self.is_street = not any(self._placed)  # no row has two numbers, so one has to do
        if self.is_street:
            self._placed = [any(map(is_number, row)) and not is_comment(row) for row in rows]
        widths = Counter(len(row) for row, ok in zip(rows, self._placed, strict=True) if ok)
        self.house_widths = widths  # how many cells the rows with a position have
        self.usual_width = max(widths, key=widths.__getitem__, default=0)

        header = self._named_header(asked)
        self.is_named = header is not None
        if header is None:
            header = self._unnamed_header()
        self.first_row = self._first_unheaded_row() if header is None else header + 1
        self.headings = [""] * self.usual_width if header is None else self._headings(header)
        self.misfit = self._misfit()
        if self.misfit and spaced:  # no telling which heading is over which column
            self.headings = [""] * self.usual_width
        body = [fitted(row, len(self.headings)) for row in rows[self.first_row :]]
        self.units = body.pop(0) if body and _is_units(body[0]) else []
        self.sample = [row for row in body if not is_comment(row)]

    def _named_header(self, asked: Sequence[str]) -> int | None:
        """The last row that names a position before the numbers begin. A title may name one too."""
        wanted = {name.strip().casefold() for name in asked if not name.strip().isdigit()}
        header = None
        for index, row in enumerate(self._rows):
            if header is not None and self._placed[index]:
                break
            if index > 2 and all(self._placed[index - 3 : index]):
                break  # well into the houses
            if is_comment(row) and not self._is_commented_header(row):
                continue
            is_asked = wanted and wanted <= {cell.strip().casefold() for cell in row}
            if is_asked or (not (self._placed[index] or _is_units(row)) and names_a_position(row)):
                header = index
        return header

    def _unnamed_header(self) -> int | None:
        """The nearest row above the first house that has words over all its numbers."""
        rows, width = self._rows, self.usual_width
        first = next((i for i, r in enumerate(rows) if self._placed[i] and len(r) == width), None)
        if first is None:
            return 0 if rows else None
        if _has_numbers_for_headings(rows[first]):
            return first
        numbers = [column for column, cell in enumerate(rows[first]) if is_number(cell)]
        is_counted = counts_rows([row[0] for row in rows[first:]])
        for index in reversed(range(first)):
            if is_comment(rows[index]) and not self._is_commented_header(rows[index]):
                continue
            row = self._lined_up(index)
            spans = len(row) == width if self._spaced else len(row) >= width - 1
            over = [fitted(row, width)[column] for column in numbers]
            worded = sum(not is_missing(cell) for cell in over) >= min(2, len(numbers))
            worded |= is_counted and width == 2 and row[:1] == [""]  # a Series from pandas
            if spans and worded and not any(map(is_number, row)) and not (index and _is_units(row)):
                return index
        return None

    def _is_commented_header(self, row: Row) -> bool:
        """Such as NumPy's "# x y", or "#,x,y" with # over the rows' numbers."""
        if row[0] == "#" and len(row) == self.usual_width:
            return not self._spaced or names_a_position(row)
        return len(_uncommented(row)) == self.usual_width

    def _first_unheaded_row(self) -> int:
        for index, row in enumerate(self._rows):
            fits = len(row) == self.usual_width and not is_comment(row)
            unplaced_house = fits and (any(map(is_number, row)) or all(map(is_missing, row)))
            if self._placed[index] or unplaced_house:
                return index
        return 0

    def _headings(self, header: int) -> Row:
        """Of a header in two rows, the upper gives what the lower leaves blank or unnamed."""
        headings = self._lined_up(header)
        above = self._rows[header - 1]
        if header and len(above) == len(headings) and sum(map(bool, map(str.strip, above))) > 1:
            is_kept = means_something if names_a_position(above) else str.strip
            both = zip(above, headings, strict=True)
            headings = [up if is_kept(up) and not is_kept(low) else low for up, low in both]
        return [" ".join(heading.split()) for heading in headings]

    def _lined_up(self, header: int) -> Row:
        row = self._rows[header]
        if is_comment(row) and len(bare := _uncommented(row)) == self.usual_width:
            return bare
        if len(row) == self.usual_width - 1 and self._has_row_names(header):
            return ["", *row]
        return row

    def _has_row_names(self, header: int) -> bool:
        """R gives them no heading. The proof is that the first heading cannot be theirs."""
        heading, firsts = self._rows[header][0], [row[0] for row in self._rows[header + 1 :]]
        if is_index(heading) or fit(heading, "name") or len(self._rows[header]) < 2:
            return False
        return counts_rows(firsts) or (names_an_axis(heading) and not any(map(is_number, firsts)))

    def _misfit(self) -> str:
        """A delimiter lets some rows leave out their last cells; blanks let none."""
        if not any(self.headings) or not self.usual_width:
            return ""
        count = max(column for column, heading in enumerate(self.headings, 1) if heading)
        fits = count == self.usual_width if self._spaced else count <= max(self.house_widths)
        if fits:
            return ""
        cure = "A heading or a name may have a space in it: save the table as CSV."
        return (
            f"There are {count:,} headings over rows of {self.usual_width:,} cells. "
            f"{cure if self._spaced else 'Give each row a cell for each heading.'}"
        )


def fitted(row: Row, width: int) -> Row:
    return row if len(row) == width else row[:width] + [""] * (width - len(row))


def is_comment(row: Row) -> bool:
    return bool(row and _COMMENT.match(row[0]))


def _uncommented(row: Row) -> Row:
    first = _COMMENT.sub("", row[0], count=1)
    return [first, *row[1:]] if first else row[1:]


def _is_units(row: Row) -> bool:
    """Such as ",degrees_north,degrees_east,per day"."""
    filled = [cell for cell in row if not is_missing(cell)]
    return 2 * sum(map(is_unit, filled)) > len(filled) and not any(map(is_number, filled))


def _has_numbers_for_headings(row: Row) -> bool:
    """Such as "name,2019,2020", or ",0,1" from pandas."""
    first = row[0].strip()
    if first:
        return first.casefold() in ("name", "id", "index")
    return row[1:] == [str(column) for column in range(len(row) - 1)]
