"""Zip archives: a workbook, a KMZ, or something that has to be unpacked."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from game.engine.errors import BadInput
from game.engine.tasks import Task, stage
from game.files.readers.formats import foreign
from game.files.readers.limits import check_size
from game.files.readers.options import ReadOptions
from game.files.readers.table import Table

_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
# zipfile meets a password or an odd compression with a RuntimeError.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def reading_archive(data: bytes, options: ReadOptions) -> Task[Table]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        maps = [name for name in names if name.lower().endswith(".kml")]
        unpacked = sum(member.file_size for member in archive.infolist())
        check_size(unpacked, f"Unpacked, the {'archive' if maps else 'workbook'} is")
        is_ods = "mimetype" in names and archive.read("mimetype").startswith(_ODS)
        if is_ods or any(name.endswith("workbook.xml") for name in names):
            from game.files.readers.workbook import reading_workbook
            from game.files.readers.workbook_gaps import filling_gaps
            from game.files.readers.workbook_size import checking_ods, checking_xlsx
            from game.files.readers.xlsx_ods import open_workbook

            yield from stage(checking_ods(archive) if is_ods else checking_xlsx(archive), 0, 0.5)
            mended = yield from stage(filling_gaps(archive), 0.5, 0.6)
            rest = reading_workbook(open_workbook(mended or data), options)
        elif maps:
            from game.files.readers.xml_places import reading_places

            rest = reading_places(archive.read(min(maps, key=_depth)), options.encoding)
        else:
            raise _named(names)
    return (yield from stage(rest, 0.6, 1))


def _depth(name: str) -> int:
    return name.count("/")


def _named(names: list[str]) -> BadInput:
    if any(name.lower().endswith(".shp") for name in names):
        return foreign("a zipped shapefile", "Export it as GeoJSON.")
    if "xl/workbook.bin" in names:
        return foreign("a binary workbook (xlsb)", "Save it as xlsx.")
    if "[Content_Types].xml" in names or "mimetype" in names:
        return foreign("a document or a presentation", "Copy the table's rows and paste them.")
    return foreign("a zip archive", "Unpack it first.")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except DAMAGE as error:
        raise BadInput("This is not a whole xlsx, ods or KMZ file. Save it again.") from error
