"""Which encoding a text file is in. chardet decides, and is shown only what can tell."""

import codecs
import io
import re
from collections import deque

from game.engine.errors import BadInput
from game.files.readers.limits import MAX_LINE
from game.files.readers.options import ENCODINGS

_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_PIECE = 40_000  # bytes
_TELLING_LINES = 5_000


def encoding_of(data: bytes) -> str:
    if _CONTROL.search(data, 0, _PIECE):  # UTF-16, or no text, though it may pass for UTF-8
        return _detected(data)
    if _is_utf8(data):
        return "utf-8"
    words = _accented_words(data)
    is_latin = len(re.findall(rb"[A-Za-z]", words)) > len(re.findall(rb"[\x80-\xff]", words))
    return _detected(words, but="cp1251" if is_latin else "")  # or Zürich may become Zьrich


def not_text() -> BadInput:
    return BadInput(
        "This is not text, nor a workbook or a map that Grayville reads. Save it as CSV.",
        "If it is text, name its encoding with --encoding NAME.",
    )


def _is_utf8(data: bytes) -> bool:
    pieces = (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))
    try:
        deque(codecs.iterdecode(pieces, "utf-8"), maxlen=0)
    except UnicodeError:
        return False
    return True


def _accented_words(data: bytes) -> bytes:
    """From all over the file. Numbers and plain words would drown them."""
    lines = [line for line in io.BytesIO(data.replace(b"\r", b"\n")) if not line.isascii()]
    sample = b"".join(lines[:: 1 + len(lines) // _TELLING_LINES])[:MAX_LINE]
    words = re.split(rb"[\0-/;]+", sample)  # none of these bytes is ever half of a letter
    return b"".join(word + b" " for word in words if not word.isascii())


def _detected(data: bytes, but: str = "") -> str:
    import chardet  # which is slow to load, and which a browser has to fetch

    among = [encoding for encoding in ENCODINGS if encoding != but]
    found = chardet.detect(data, max_bytes=len(data), include_encodings=among, compat_names=False)
    if found["encoding"] is None:
        raise not_text()
    return found["encoding"]
