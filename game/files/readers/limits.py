"""The most that a file may hold. The engine limits houses, trucks and coordinates."""

from game.engine.errors import BadInput
from game.engine.limits import MAX_HOUSES

MAX_BYTES = 256 * 2**20
MAX_SKIPPED = 2_000_000
MAX_LINE = 4_000_000  # characters in one row of a table
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 10_000_000  # in the rectangle from A1 that holds a sheet's values
MAX_JSON_HEAD = 16 * 2**20  # bytes outside the list of houses or features


def check_size(size: int, what: str = "The file is") -> None:
    if size > MAX_BYTES:
        raise BadInput(
            f"{what} over the limit of {MAX_BYTES // 2**20} MB. "
            "Keep only the rows and columns that you need."
        )


def check_houses(count: int) -> None:
    if count > MAX_HOUSES:
        raise BadInput(f"There are more houses than the limit of {MAX_HOUSES:,}. Use a sample.")
