"""What kind of file this is, told by how it begins. Kinds that hold no town for us are named."""

import re
from typing import Literal

from game.engine.errors import BadInput

Format = Literal["json", "xml", "zip", "xls", "text"]

_START = 8192  # bytes
_BLANKS_AND_BOMS = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
_UNPACK, _AS_CSV, _AS_GEOJSON = "Unpack it first.", "Save it as CSV.", "Export it as GeoJSON."
_FOREIGN = (
    (rb"\x1f\x8b", "packed with gzip", _UNPACK),
    (rb"BZh\d1AY&SY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a packed archive", _UNPACK),
    (rb"(?s).{257}ustar[\0 ]", "a tar archive", _UNPACK),
    (rb"%PDF-", "a PDF", "Copy the table's rows and paste them."),
    (rb"\{\\rtf", "a rich text document", "Save it as plain text."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*", "a picture, not text", "Open a table."),
    (rb"SQLite format 3\0", "an SQLite database or a GeoPackage", _AS_GEOJSON),
    (rb"\0\0\x27\x0a", "a shapefile", _AS_GEOJSON),
    (rb"(?s)[\x03\x83].[\x01-\x0c][\x01-\x1f]...\0", "a dBase table", _AS_CSV),
    (rb"PAR1\x15|ARROW1\0", "a Parquet or Arrow table", _AS_CSV),
    (rb"\x89HDF|CDF[\x01\x02\x05]", "an HDF5 or NetCDF file", _AS_CSV),
    (rb"\x93NUMPY|\x80[\x02-\x05]", "a NumPy or pickle file", _AS_CSV),
    (rb"RD[AX][23]\n|\$FL[23]@|<stata_dta>|MATLAB \d", "from R, SPSS, Stata or MATLAB", _AS_CSV),
    (rb"version https://git-lfs", "a Git LFS pointer", "Download the file itself."),
    (rb"(?is)\W*<(!doctype html|html|table)\b", "a web page", "Copy the table and paste it."),
    (rb"(?is)(.*\n)?@attribute\s", "an ARFF file", "Save the rows after @DATA as CSV."),
    (
        rb"(?s)(.*\n) ?(NODE_COORD|EDGE_WEIGHT)_SECTION\s",
        "a TSPLIB file",
        "Save its coordinates as CSV, with the headings x and y.",
    ),
    (
        rb"(?m)(?s:.*?)^(\xef\xbb\xbf)?((export )?(var|let|const) [\w$]+ ?=|export default\b"
        rb"|[\w$.]+ ?[=(]\s{0,9}[\[{]\s{0,99}[\[{\"])",
        "JavaScript",
        "Keep only the JSON, from its first bracket to its last.",
    ),
    (
        rb"\x1e\{|(\xef\xbb\xbf)?\{.*\}\r?\n\{",
        "JSON with a feature or a record on each line",
        "Export it as GeoJSON, or as one list.",
    ),
)
# JSON behind a comment or a code fence is still meant as JSON, and is told what is wrong with it.
_JSON = re.compile(rb'\{|\[[\[\]{]|(//|/\*|```)[^{]*\{"')
_XML = re.compile(rb"<(\?xml|!--|!DOCTYPE|(\w+:)?(kml|gpx)|\w[^<>]*><\w.*</)")


def recognise(data: bytes) -> Format:
    if data.startswith(b"PK\x03\x04"):
        return "zip"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "xls"
    start = data[:_START].translate(None, _BLANKS_AND_BOMS)
    if not start and len(data) <= _START:
        raise BadInput("It is empty, so there are no houses.")
    if _XML.match(start) and not start.lower().startswith(b"<!doctypehtml"):
        return "xml"
    for signature, what, cure in _FOREIGN:
        if re.match(signature, data[:_START]):
            raise foreign(what, cure)
    return "json" if _JSON.match(start) else "text"


def foreign(what: str, cure: str) -> BadInput:
    return BadInput(f"This is {what}, which Grayville does not read. {cure}")
