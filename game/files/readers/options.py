"""What a user may say about a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from game.engine.errors import BadInput

# Those that a text file's own bytes are tried against. Any other can be named.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1254", "gb18030", "cp932", "cp949"),
)
DecimalMark = Literal["point", "comma"]


class ReadOptions(Struct, frozen=True, omit_defaults=True):
    """A column is given by its header, or by its number counted from 1; "" means no column."""

    x: str | None = None
    y: str | None = None  # with none, the houses stand on one street
    lat: str | None = None
    lon: str | None = None
    orders: str | None = None
    encoding: str | None = None
    decimal: DecimalMark | None = None  # settles numbers such as 1,234
    trucks: int | None = None
    seed: int = 0
    standardize: bool = False
    name: str | None = None
    label: str | None = None  # each house's class
    served_by: str | None = None  # each house's truck at the start
    lon_first: bool | None = None  # the order in a cell that holds both; None is as the file says
    sheet: str | None = None  # its name, or its number counted from 1
    all_columns: bool = False  # the map is the principal components of the columns of numbers
    without: tuple[str, ...] = ()  # columns of numbers that are no measurement

    @property
    def columns(self) -> list[str]:
        """The columns that the user has named."""
        others = (self.orders, self.name, self.label, self.served_by)
        return [name for name in (self.x, self.y, self.lat, self.lon, *others) if name]


DEFAULTS = ReadOptions()


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Put the file's name before any refusal."""
    try:
        yield
    except BadInput as refusal:
        refusal.text = f"{where}: {refusal.text}"
        raise
