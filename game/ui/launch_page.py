"""The game in a web page. `platform/browser/page/main.js` calls it for each frame."""

import gc
import json
import sys

from game.files.campaign import level_ids
from game.files.data_sets import DATA_SETS
from game.files.homework.pack_file import ready_packs
from game.files.saves import Saves
from game.rules.generator.codes import code_in
from game.ui import opening
from game.ui.app import App
from game.ui.dialogs.message import Message
from game.ui.frame_loop import FrameLoop
from game.ui.platform.browser import keys
from game.ui.platform.browser.bridge import page
from game.ui.platform.browser.readers import ReaderFinder
from game.ui.platform.browser.store import PageStore
from game.ui.platform.browser.window import Window
from game.ui.session import Bookmark

assert sys.platform == "emscripten"


class PageGame:
    def __init__(self, width: int, height: int, density: float, link: str, pack: str) -> None:
        """`link` is what followed the # of the address, and `pack` the file, if it names one."""
        sys.meta_path.append(ReaderFinder())
        self.app = App(Window((width, height), density), Saves(store=PageStore()))
        self._loop = FrameLoop(self.app)
        ctx, source = self.app.ctx, pack or _named_by(link)
        bookmark = Bookmark(source) if source else None
        at_once = source in level_ids()  # the rest may take a while, or fail
        opened = opening.open_at_once(ctx.saves, bookmark) if bookmark and at_once else None
        opening.begin(ctx, bookmark, opened)
        if not source:
            self._follow(link, pack)
        gc.freeze()  # or a full collection would look through every module, and drop frames

    def step(self, reports: str) -> bool:
        """Take the page's reports, and say whether the next step is wanted within a frame."""
        for report in json.loads(reports):
            match report:
                case ["say", text]:
                    self.app.ctx.say(text)
                case ["link", link, pack]:
                    self._follow(link, pack)
                case ["drop", text, False] | ["answer", "pasted", text] if text[:5] == "file:":
                    self.app.ctx.say("That is only an address. Drop the file itself.")
                case _:
                    self.app.window.reports.append(report)
        if lively := self._loop.turn():
            self._place_keyboard()
            page.hand_over_files()
        return lively

    def takes(self, key: str, code: str, held: str) -> bool:
        """Whether a key is the game's. The browser keeps the others, such as Ctrl+R and F12."""
        controls, stroke = self.app.ctx.controls, keys.stroke(key, code, held)
        return keys.is_the_games(stroke, held, controls.shortcuts, controls.focused is not None)

    def _follow(self, link: str, pack: str) -> None:
        ctx = self.app.ctx
        if source := pack or _named_by(link):
            opening.open_file(ctx, source)
        elif link:
            text = "It names no level, puzzle code or pack of this site. Is it whole?"
            ctx.go.push(Message(ctx, "That link leads nowhere", text))

    def _place_keyboard(self) -> None:
        field = self.app.ctx.controls.focused
        if field and field.gesture and field.gesture.types:
            units = self.app.scale / self.app.window.density
            page.offer_keyboard(field.rect.top * units, field.rect.h * units)
        else:
            page.put_keyboard_away()


def _named_by(link: str) -> str | None:
    """Never a path."""
    names = (*level_ids(), *ready_packs(), *DATA_SETS, opening.LECTURE)
    return link.lower() if link.lower() in names else code_in(link)
