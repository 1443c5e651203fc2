"""Cells that calamine would give as blank, though they are not, written out as text.

They are formulas that no spreadsheet has worked out yet, and LibreOffice's errors. Blank orders
count as 1, so the difference matters.
"""

import io
import re
from zipfile import ZipFile

from game.engine.tasks import Task
from game.files.readers.workbook_size import xml_blocks

_NO_VALUE = b"=(a formula with no value)"
_GAPS = (  # for each: a quick sign, the cell, and what to put there
    (
        re.compile(rb"<f[ >]"),
        re.compile(
            rb'<c\b(?![^<>]*\bt="str")(?=[^<>]*?( r="\w+")|)[^<>]*>'
            rb"<f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>"
        ),
        rb'<c\1 t="str"><v>%b</v></c>' % _NO_VALUE,
    ),
    (
        re.compile(rb"table:formula="),
        re.compile(rb"<table:table-cell\b(?![^<>]*office:value-type=)(?=[^<>]*table:formula=)"),
        rb'\g<0> office:value-type="string" office:string-value="%b"' % _NO_VALUE,
    ),
    (
        re.compile(rb'value-type="error"'),
        re.compile(rb' office:string-value=""(?=[^<>]{0,200}value-type="error")'),
        b"",  # the cell's text is then read
    ),
)


def filling_gaps(archive: ZipFile) -> Task[bytes | None]:
    """The workbook anew, or None if it has no such cells."""
    members = archive.infolist()
    gaps = 0
    for at, member in enumerate(members):
        for block in xml_blocks(archive, member):
            gaps += _filled(block) != block
            yield 0.5 * at / len(members)
    if not gaps:
        return None
    mended = io.BytesIO()
    with ZipFile(mended, "w") as copy:
        for at, name in enumerate(dict.fromkeys(archive.namelist())):
            with copy.open(name, "w") as part:
                for block in xml_blocks(archive, archive.getinfo(name)):
                    part.write(_filled(block))
                    yield 0.5 + 0.5 * at / len(members)
    return mended.getvalue()


def _filled(block: bytes) -> bytes:
    for sign, cell, text in _GAPS:
        if sign.search(block):
            block = cell.sub(text, block)
    return block
