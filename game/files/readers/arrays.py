"""A table that is in memory already: a DataFrame, a Series, a dict of columns or an array."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.arrays import batches
from game.engine.errors import BadInput
from game.files.readers.cells import as_cells
from game.files.readers.table import SAMPLE_ROWS, Block, Table

Column = NDArray[Any]


def array_table(given: Any) -> Table:
    """Only what pandas and NumPy promise is used, so pandas need not be installed."""
    named = _named_columns(given)
    columns = [column for _, column in named]
    if (
        not columns
        or {column.shape for column in columns} != {columns[0].shape[:1]}
        or not columns[0].ndim
    ):
        raise BadInput(
            "A table needs columns of one length. A level's id or a file's path will do too."
        )
    count = len(columns[0])

    def blocks() -> Iterator[Block]:
        return (_block([c[rows] for c in columns], rows, count) for rows in batches(count))

    sample = zip(*(as_cells(column[:SAMPLE_ROWS].tolist()) for column in columns), strict=True)
    headings = [heading if isinstance(heading, str) else "" for heading, _ in named]
    return Table(headings, list(map(list, sample)), blocks, "row", may_count_rows=False)


def _named_columns(given: Any) -> list[tuple[object, Column]]:
    if hasattr(given, "to_frame"):
        given = given.to_frame()
    try:
        if not hasattr(given, "items"):
            array = np.asarray(given)
            return [("", column) for column in (array.T if array.ndim > 1 else [array])]
        named = [(heading, np.asarray(column)) for heading, column in given.items()]
    except ValueError as error:
        raise BadInput("Every row of the table must have the same length.") from error
    if hasattr(given, "index") and len(given) and isinstance(given.index[0], str):
        named.append((given.index.name or "name", np.asarray(given.index)))
    return named


def _block(columns: list[Column], rows: slice, count: int) -> Block:
    numbers = {
        at: column.astype(np.float64)
        for at, column in enumerate(columns)
        if column.dtype.kind in "iuf"
    }
    return Block(
        range(rows.start + 1, rows.stop + 1),
        lambda column: as_cells(columns[column].tolist()),
        rows.stop / count,
        {},
        parsed=numbers,
    )
