"""JSON, with refusals that name the place, and a long list decoded a batch at a time."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from game.engine.errors import BadInput
from game.files.readers.limits import MAX_JSON_HEAD

T = TypeVar("T")

_BATCH = 2**16  # bytes; larger batches live long enough to wake the cycle collector
_BETWEEN_OBJECTS = re.compile(rb"\}\s*(,)\s*\{")


class _Key:
    """Equal to no other, so that a key given twice is seen twice."""

    def __init__(self, text: str) -> None:
        self.text = text


def members(data: bytes) -> dict[str, Raw]:
    """The values of the top object: valid JSON, but not yet decoded."""
    found: dict[str, Raw] = {}
    for key, value in decode(data, dict[_Key, Raw]).items():
        if key.text in found and key.text in ("houses", "features"):
            raise BadInput(f'There is a second list of "{key.text}". Join the two.')
        found[key.text] = value
    return found


def head(values: dict[str, Raw], long_list: str, shape: type[T]) -> T:
    """The top object with its long list left empty."""
    rest = values | {long_list: Raw(b"[]")} if long_list in values else values
    if sum(map(len, rest.values())) > MAX_JSON_HEAD:
        raise BadInput(
            f"More than the limit of {MAX_JSON_HEAD // 2**20} MB is outside a list of "
            '"houses" or "features". Is this a town or GeoJSON?'
        )
    return decode(msgspec.json.encode(rest), shape)


def items(values: Raw, shape: Any, key: str) -> Iterator[tuple[list[Any], float]]:
    """The list's items in batches, each with the share of the list that is then done."""
    text = memoryview(values)
    if text[0] != ord("["):
        raise BadInput(f'"{key}" must be a list.')
    start, reach, count = 0, _BATCH, 0
    while start < len(text) - 1:
        comma = _BETWEEN_OBJECTS.search(text, start + reach)
        end = comma.start(1) if comma else len(text) - 1
        try:
            batch = msgspec.json.decode(b"[%b]" % bytes(text[start + 1 : end]), type=list[shape])
        except msgspec.ValidationError as error:
            raise _misshapen(error, key, count) from error
        except (UnicodeDecodeError, RecursionError) as error:
            raise _unreadable(error) from error
        except msgspec.DecodeError as error:
            if comma is None:
                raise BadInput(f'"{key}" is not valid JSON: {error}.') from error
            reach = (end - start) * 5 // 4  # that comma was inside an item
            continue
        start, reach, count = end, _BATCH, count + len(batch)
        yield batch, end / len(text)


def decode(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape, dec_hook=lambda kind, value: kind(value))
    except msgspec.ValidationError as error:
        raise _misshapen(error) from error
    except (UnicodeDecodeError, RecursionError) as error:
        raise _unreadable(error) from error
    except msgspec.DecodeError as error:
        found = re.search(r"malformed: (.*) \(byte (\d+)\)", str(error))
        why, place = (found[1], int(found[2])) if found else ("it ends too soon", len(data))
        line = data.count(b"\n", 0, place) + 1
        raise BadInput(f"Line {line:,} is not valid JSON: {why}.") from error


def _unreadable(error: UnicodeDecodeError | RecursionError) -> BadInput:
    if isinstance(error, RecursionError):
        return BadInput("Brackets are nested deeper than any town needs.")
    return BadInput("JSON must be saved as UTF-8.", "Or name its encoding with --encoding NAME.")


def _misshapen(error: msgspec.ValidationError, key: str = "", items_before: int = 0) -> BadInput:
    what, _, path = str(error).partition(" - at `$")
    path = path.removesuffix("`")
    what = what.replace("Object contains unknown field", "Unknown key")
    what = what.replace("Object missing required field", "Missing key")
    if key and (item := re.match(r"\[(\d+)\]", path)):
        index = items_before + int(item[1])
        path = f"{key}[{index}]{path[item.end() :]} ({key[:-1]} {index + 1:,})"
    return BadInput(f"{what[:200]} at {path.lstrip('.')}." if path else f"{what[:200]}.")
