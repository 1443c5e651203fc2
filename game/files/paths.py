"""Where the art and the levels are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_HOME = _PACKAGE if (_PACKAGE / "levels").is_dir() else _PACKAGE.parent

ASSETS = _HOME / "assets"
LEVELS = _HOME / "levels"
