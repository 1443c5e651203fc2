"""Input past a limit is refused by name, before it can use up memory."""

import io
import json
import zipfile

import pytest

from game.engine.errors import BadInput
from game.files.load import load
from game.files.readers import houses, limits
from tests.files.helpers import collection, feature, positions, read, refusal, workbook


def rewritten(sheet_chunks, shared_texts=b"<sst></sst>"):
    """A workbook with this XML for its sheet."""
    out = io.BytesIO()
    old = zipfile.ZipFile(io.BytesIO(workbook([[1, 2]])))
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        new.writestr("xl/sharedStrings.xml", shared_texts)
        for name in set(old.namelist()) - {"xl/sharedStrings.xml"}:
            with new.open(name, "w") as part:
                part.writelines(sheet_chunks if "sheet1" in name else [old.read(name)])
    return out.getvalue()


def sheet(more_rows=b"", claim=b"A1:B1"):
    return [
        b'<worksheet><dimension ref="%b"/><sheetData>' % claim,
        b'<row r="1"><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row>',
        more_rows,
        b"</sheetData></worksheet>",
    ]


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    path = read(tmp_path, "1,2").source
    with path.open("r+b") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(BadInput, match="limit of 256 MB"):
        load(path)


def test_a_small_workbook_that_unpacks_hugely(tmp_path):
    bomb = rewritten([b" " * 2**20] * 257)
    assert len(bomb) < 2**21
    assert "Unpacked, the workbook is over the limit" in refusal(tmp_path, bomb)


def test_a_small_workbook_that_repeats_a_long_text(tmp_path):
    def repeating(times):
        uses = (
            b'<row r="%d"><c r="C%d" t="s"><v>0</v></c></row>' % (n, n) for n in range(2, times)
        )
        texts = b"<sst><si><t>%b</t></si></sst>" % (b"a" * 30_000)
        return rewritten(sheet(b"".join(uses)), texts)

    assert positions(read(tmp_path, repeating(3))) == [[1, 2]]
    assert "Unpacked, the workbook is over the limit" in refusal(tmp_path, repeating(10_000))


def test_a_workbook_with_a_value_in_the_farthest_cell(tmp_path):
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    assert "row 1,048,576 and column 16,384" in refusal(tmp_path, rewritten(sheet(far)))


def test_a_workbook_whose_cells_have_no_references(tmp_path):
    cell = b"<c><v>1</v></c>"
    assert (
        len(
            positions(
                read(
                    tmp_path,
                    rewritten(sheet(b"<row>%b</row>" % (cell * 2).replace(b"1", b"7") * 3)),
                )
            )
        )
        == 4
    )
    far = b'<row>%b</row><row r="1000000">%b</row>' % (cell * 5000, cell)
    assert "A sheet reaches row 1,000,000" in refusal(tmp_path, rewritten(sheet(far)))


def test_a_workbook_that_only_claims_a_huge_sheet_is_read(tmp_path):
    styled = b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    assert positions(read(tmp_path, rewritten(sheet(styled, b"A1:XFD1048576")))) == [[1, 2]]


def test_other_archives_and_old_workbooks_are_named_for_what_they_are(tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as new:
        new.writestr("town.csv", "1,2")
    assert "Unpack it" in refusal(tmp_path, archive.getvalue())
    assert "not a whole xlsx" in refusal(tmp_path, workbook([[1, 2]])[:-99])
    assert "Save it as xlsx" in refusal(tmp_path, b"\xd0\xcf\x11\xe0" + bytes(99))
    assert "not text" in refusal(tmp_path, b"\x89PNG\r\n" + bytes(range(256)))


@pytest.mark.parametrize("start", ['{"houses": ', '{"type": "Feature", "properties": ', ""])
def test_absurd_nesting(tmp_path, start):
    assert "nested deeper" in refusal(tmp_path, start + "[" * 1_000_000)


def test_an_endless_line(tmp_path):
    assert "A line is over the limit" in refusal(tmp_path, "1," * limits.MAX_LINE)


def test_too_many_columns(tmp_path):
    assert "limit of 16,384" in refusal(tmp_path, "1," * 20_000)


def test_huge_json_that_is_no_town(tmp_path):
    assert "limit of 16 MB" in refusal(tmp_path, '{"elements": "%s"}' % ("x" * 2**24))


def test_too_many_trucks(tmp_path):
    table = "x,y,truck\n" + "".join(f"{n},0,t{n}\n" for n in range(101))
    assert "101 trucks; the limit is 100" in refusal(tmp_path, table)
    assert len(read(tmp_path, table, trucks=100).level.truck_names) == 100
    assert "1 to 100 trucks" in refusal(tmp_path, table, trucks=101)
    spots = [{"x": 0, "y": 0}] * 101
    assert "<= 100 at trucks" in refusal(tmp_path, json.dumps({"houses": spots, "trucks": spots}))


@pytest.mark.parametrize(
    "write",
    [
        lambda count: "x,y\n" + "1,2\n" * count,
        lambda count: workbook([["x", "y"]] + [[1, 2]] * count),
        lambda count: json.dumps({"houses": [{"x": 1, "y": 2}] * count}),
        lambda count: json.dumps([{"x": 1, "y": 2}] * count),
        lambda count: "<gpx>%s</gpx>" % ('<wpt lat="1" lon="2"/>' * count),
        lambda count: collection(*[feature([1, 2])] * count),
    ],
)
def test_too_many_houses(tmp_path, monkeypatch, write):
    monkeypatch.setattr(limits, "MAX_HOUSES", 10)
    assert len(read(tmp_path, write(10)).level.town) == 10
    assert "more houses than the limit of 10" in refusal(tmp_path, write(11))


def test_too_many_rows_without_a_position(tmp_path, monkeypatch):
    monkeypatch.setattr(houses, "MAX_SKIPPED", 10)
    assert "lack a position" in refusal(tmp_path, "x,y\n1,2\n" + "1,\n" * 11)
