"""Text, measured and set in whole pixels."""

import sys

if sys.platform == "emscripten":
    from game.ui.platform.browser.fonts import Writing, rendered, width
else:
    from game.ui.platform.desktop.fonts import Writing, rendered, width

__all__ = ["Writing", "rendered", "width"]
