"""What the game is shown in, and its input."""

import sys

if sys.platform == "emscripten":
    from game.ui.platform.browser.window import Window
else:
    from game.ui.platform.desktop.window import Window

__all__ = ["Window"]
