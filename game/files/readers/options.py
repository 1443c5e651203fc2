"""What a user may say about a file, and what a reader may say back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from game.engine.errors import BadInput


class ReadOptions(Struct, frozen=True, omit_defaults=True):
    """A column is given by its header, or by its number counted from 1."""

    x: str | None = None
    y: str | None = None
    lat: str | None = None
    lon: str | None = None
    orders: str | None = None  # "" gives every house one order, whatever the columns say
    encoding: str | None = None
    decimal: Literal["point", "comma"] | None = None  # settles numbers such as 1,234
    trucks: int | None = None
    seed: int = 0
    standardize: bool = False

    @property
    def columns(self) -> list[str]:
        """The columns that the user has named."""
        return [name for name in (self.x, self.y, self.lat, self.lon, self.orders) if name]


DEFAULTS = ReadOptions()


class AmbiguousColumns(BadInput):
    """The user has to say which columns to read."""

    def __init__(self, message: str, columns: list[str], preview: list[list[str]]) -> None:
        super().__init__(message)
        self.columns = columns  # labels that ReadOptions accepts
        self.preview = preview


class AmbiguousDecimals(BadInput):
    """The user has to say which mark is the decimal one."""

    def __init__(self, doubt: str) -> None:
        super().__init__(
            f"{doubt} Say which mark is the decimal one with --decimal point or --decimal comma, "
            "or show the column with four decimals."
        )
        self.doubt = doubt


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Put the file's name before any refusal."""
    try:
        yield
    except BadInput as refusal:
        refusal.args = (f"{where}: {refusal}",)
        raise
