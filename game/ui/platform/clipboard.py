"""The system's clipboard. A browser may ask the player first, so `paste` calls back."""

import sys

if sys.platform == "emscripten":
    from game.ui.platform.browser.clipboard import copy, paste
else:
    from game.ui.platform.desktop.clipboard import copy, paste

__all__ = ["copy", "paste"]
