"""Progress in the browser's local storage, which every tab shares, and which is written at once."""

import base64
import zlib

from game.files.store import VERSION, Store
from game.ui.platform.browser.bridge import page

_FORMAT = "format"
_NEWER = "Your progress is from a newer Grayville and is left alone. Reload to save again."
_REFUSED = (
    "This browser will not store your progress, or has no room for it. "
    "To keep it, save it to a file from Settings."
)


class PageStore(Store):
    def __init__(self) -> None:
        super().__init__()
        self._refused: dict[str, bytes | None] = {}  # these last as long as the page
        version = page.stored(_FORMAT)
        self._newer = version.isdecimal() and int(version) > VERSION
        if self._newer:
            self.warn(_NEWER)
        elif not page.store(_FORMAT, str(VERSION)):
            self.warn(_REFUSED)

    def refused(self, key: str) -> bool:
        return key in self._refused

    def _kept(self, key: str) -> bytes | None:
        if key in self._refused or self._newer:
            return self._refused.get(key)
        try:
            return zlib.decompress(base64.b64decode(page.stored(key)))
        except (zlib.error, ValueError):  # there is none, or it is damaged
            return None

    def _kept_keys(self, prefix: str) -> set[str]:
        keys = {*page.stored_keys(prefix), *self._refused} - {_FORMAT}
        return {key for key in keys if key.startswith(prefix) and self._kept(key) is not None}

    def _keep(self) -> None:
        """Each on its own, so that one large draft cannot keep the rest from being saved."""
        while self._unsaved:
            key, (_, value) = self._unsaved.popitem()
            packed = "" if value is None else base64.b64encode(zlib.compress(value, 1)).decode()
            if not self._newer and page.store(key, packed):
                self._refused.pop(key, None)
            else:
                self._refused[key] = value
                self.warn(_NEWER if self._newer else _REFUSED)
