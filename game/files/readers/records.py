"""A JSON list of records, or of GeoJSON features, as a table with a column for each key."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from msgspec import Raw, Struct

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.readers import json_text
from game.files.readers.cells import as_cell, as_cells
from game.files.readers.geometry import spots
from game.files.readers.headings import names_an_axis
from game.files.readers.limits import MAX_COLUMNS
from game.files.readers.table import SAMPLE_ROWS, Block, Geometry, Row, Table

Record = dict[str, Any]

_SAMPLE_CELLS = 100_000
_DEEPEST_KEY = 3  # as in venue.location.lat


class _Described(Struct, gc=False):
    """A feature whose geometry is left undecoded."""

    properties: Any = None


def reading_records(listed: Raw) -> Task[Table]:
    def batches() -> Iterator[tuple[list[Record], float]]:
        for records, done in json_text.items(listed, Record | None, "records"):
            yield [_flattened(record or {}) for record in records], done

    def blocks() -> Iterator[Block]:
        first = 1
        for records, done in batches():
            yield Block(range(first, first + len(records)), _cells(records, keys), done, {})
            first += len(records)

    keys, samples = yield from _surveying(batches())
    return Table(_headings(keys), _rows(samples, keys), blocks, "record")


def reading_features(listed: Raw, geometry: Geometry, has_trucks: bool = False) -> Task[Table]:
    """Our own export `has_trucks` among its features."""

    def blocks() -> Iterator[Block]:
        first = 1
        for features, done in json_text.items(listed, Record | None, "features"):
            yield _feature_block(features, first, keys, done, has_trucks)
            first += len(features)

    described = json_text.items(listed, _Described | None, "features")
    keys, samples = yield from _surveying(
        ([_record(feature and feature.properties) for feature in features], done)
        for features, done in described
    )
    top = next(blocks())
    columns = (top.cells(column)[:SAMPLE_ROWS] for column in range(2 + len(keys)))
    sample = [list(row) for row in zip(*columns, strict=True)]
    sample += (["", "", *row] for row in _rows(samples[len(sample) :], keys))
    headings = [f"properties.{key}" if names_an_axis(key) else key for key in _headings(keys)]
    return Table(["x", "y", *headings], sample, blocks, "feature", geometry=geometry)


def _surveying(
    batches: Iterator[tuple[list[Record], float]],
) -> Task[tuple[list[str], list[Record]]]:
    """Every key, and a sample: the first records, and those in which a key first turns up."""
    keys: dict[str, None] = {}
    samples: list[Record] = []
    for records, done in batches:
        if len(samples) < SAMPLE_ROWS or not keys.keys() >= set(chain.from_iterable(records)):
            for record in records:
                is_new = not keys.keys() >= record.keys()
                has_room = len(samples) * len(keys) < _SAMPLE_CELLS
                if len(samples) < SAMPLE_ROWS or (is_new and has_room):
                    samples.append(record)
                keys |= dict.fromkeys(record)
        if len(keys) > MAX_COLUMNS:
            raise BadInput(f"There are more keys than the limit of {MAX_COLUMNS:,}.")
        yield done
    return list(keys), samples


def _feature_block(
    features: list[Record | None], first: int, keys: list[str], done: float, has_trucks: bool
) -> Block:
    numbers, records, places = [], [], []
    for number, feature in enumerate(features, first):
        record = _record(feature and feature.get("properties"))
        is_truck = has_trucks and record.get("kind") == "truck"
        for place in (
            ["it is a truck"] if is_truck else spots(feature and feature.get("geometry", feature))
        ):
            numbers.append(number)
            records.append(record)
            places.append(place)
    faults = {index: place for index, place in enumerate(places) if isinstance(place, str)}
    for index in faults:
        places[index] = (math.nan, math.nan)
    axes = np.fromiter(chain.from_iterable(places), np.float64).reshape(-1, 2).T
    properties = _cells(records, keys)

    def cells(column: int) -> Sequence[str]:
        return as_cells(axes[column].tolist()) if column < 2 else properties(column - 2)

    return Block(numbers, cells, done, faults, parsed=dict(enumerate(axes)))


def _record(properties: Any) -> Record:
    return properties if isinstance(properties, dict) else {}


def _flattened(record: Record, depth: int = 1) -> Record:
    if depth == _DEEPEST_KEY or dict not in map(type, record.values()):
        return record
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": v for inner, v in _flattened(value, depth + 1).items()}
        else:
            flat[key] = value
    return flat


def _headings(keys: list[str]) -> list[str]:
    return [" ".join(key.split()) for key in keys]


def _cells(records: list[Record], keys: list[str]) -> Callable[[int], list[str]]:
    return lambda column: as_cells([record.get(keys[column]) for record in records])


def _rows(records: list[Record], keys: list[str]) -> list[Row]:
    return [[as_cell(record.get(key)) for key in keys] for record in records]
