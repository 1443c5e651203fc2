"""Ways to write the files that the tests then read."""

import io
import json
from pathlib import Path

import openpyxl
import pytest

from game.engine.errors import BadInput
from game.files.load import load
from game.files.readers.options import ReadOptions

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def read(folder, content, name="town.csv", **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load(path, ReadOptions(**options))


def refusal(folder, content, name="town.csv", **options):
    with pytest.raises(BadInput) as caught:
        read(folder, content, name, **options)
    return str(caught.value)


def positions(loaded):
    return loaded.level.town.surveyed.tolist()


def workbook(*sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Sheet{number + 1}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def feature(coordinates, kind="Point", **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features, **more):
    return json.dumps({"type": "FeatureCollection", "features": features, **more})
