"""Ways to write the files that the tests then read."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from game.engine.errors import BadInput
from game.files.load import load, load_pasted
from game.files.readers.options import ReadOptions
from game.files.readers.preview import Question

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


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods(more_rows):
    """The sample of six shops, with this XML after its rows."""
    with zipfile.ZipFile(DATA / "tables/shops.ods") as shops:
        members = {name: shops.read(name).decode() for name in shops.namelist()}
    content = members["content.xml"].replace("</table:table>", more_rows + "</table:table>")
    return zipped(members | {"content.xml": content})


def pasted(text, **options):
    """In the text, | stands for a line end."""
    return load_pasted(text.replace("|", "\n"), ReadOptions(**options))


def question(text, **options):
    with pytest.raises(Question) as caught:
        pasted(text, **options)
    assert "--" not in caught.value.text
    return caught.value
