"""The table that a town was read from, kept so that an export can give its other columns back."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

from msgspec import Struct

from game.engine.arrays import Flags, Indices
from game.files.readers.preview import Role
from game.files.readers.table import Table


class Original(Struct, frozen=True):
    """It holds the file's bytes and reads them again: as strings they would be ten times as big."""

    table: Table
    roles: Mapping[Role, int]
    kept: Flags  # for each row of the table, whether it is a house
    numbers: Indices  # each house's line, row, record or feature in the file

    def cells(self, columns: Sequence[int]) -> Iterator[tuple[slice, list[list[str]]]]:
        """A few houses at a time: which they are, and these columns of their rows."""
        row = house = 0
        for block in self.table.blocks():
            kept = self.kept[row : row + len(block.numbers)].tolist()
            houses = slice(house, house + sum(kept))
            yield houses, [list(compress(block.cells(column), kept)) for column in columns]
            row, house = row + len(kept), houses.stop
