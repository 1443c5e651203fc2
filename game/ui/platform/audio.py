"""Playing samples, of 16 bits each in one channel."""

import sys

if sys.platform == "emscripten":
    from game.ui.platform.browser.audio import RATE, loop, play, stop_loop
else:
    from game.ui.platform.desktop.audio import RATE, loop, play, stop_loop

__all__ = ["RATE", "loop", "play", "stop_loop"]
