"""The clipboard through the page."""

from collections.abc import Callable

from game.ui.platform.browser.bridge import page, waiting


def paste(take: Callable[[str], object]) -> None:
    waiting["pasted"] = take
    page.paste()


def copy(text: str) -> None:
    page.copy(text)
