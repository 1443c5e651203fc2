"""What the pickers of every platform share."""

import re
from collections.abc import Mapping
from pathlib import Path

from game.ui.platform.geometry import FRect
from game.ui.theme import GAP
from game.ui.widgets.controls import Action, Control
from game.ui.widgets.layout import cut_left
from game.ui.widgets.ui import Button, Ui


def file_name(suggestion: Path | str, suffix: str) -> str:
    if isinstance(suggestion, Path):
        return suggestion.name
    return (re.sub(r"\W+", "-", suggestion).strip("-").lower()[:60] or "town") + suffix


def with_suffix(path: Path, suffix: str) -> Path:
    return path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)


def recent_buttons(recent: Mapping[Path, Action]) -> list[Button]:
    return [
        Button(f"recent.{path}", f"{path.name}  ·  recent", reopen, icon="restart")
        for path, reopen in recent.items()
    ]


def draw_entry(ui: Ui, row: FRect, entry: Button) -> None:
    ui.plate(Control(entry.id, row, entry.action), "quiet")
    icon, label = cut_left(row.inflate(-2 * GAP, 0), 20)
    ui.icon(entry.icon, icon.center, 20, ui.theme.muted)
    ui.text(entry.label, label, elide=True)
