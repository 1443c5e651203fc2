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
    is_wide = _CONTROL.search(data, 0, _PIECE)  # UTF-16, or no text, though it may pass for UTF-8
    if not is_wide and _is_utf8(data):
        return "utf-8"
    import chardet  # which is slow to load, and which a browser has to fetch

    text = data if is_wide else _accented_words(data)
    found = chardet.detect(
        text, max_bytes=len(text), include_encodings=ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise not_text()
    return found["encoding"]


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
