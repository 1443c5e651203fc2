"""Pictures, and painting on them in whole pixels."""

import sys

if sys.platform == "emscripten":
    from game.ui.platform.browser.painter import (
        Painter,
        Picture,
        blank_picture,
        copy_of,
        png_bytes,
        rasterized,
        rgb_bytes,
    )
else:
    from game.ui.platform.desktop.painter import (
        Painter,
        Picture,
        blank_picture,
        copy_of,
        png_bytes,
        rasterized,
        rgb_bytes,
    )

__all__ = ["Painter", "Picture", "blank_picture", "copy_of", "png_bytes", "rasterized", "rgb_bytes"]
