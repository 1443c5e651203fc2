"""The line of words at the foot of a map."""

from typing import NamedTuple

from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import Sprite
from game.ui.theme import BODY, GAP, PAD, SMALL, TARGET, TIGHT, WIDE
from game.ui.widgets.ui import Ui

ROOM = 60  # that a map leaves for it: one line, and the margin below
_FACE = 44


class Caption(NamedTuple):
    text: str
    face: str = ""  # the consultant's mood, if it is the consultant who speaks


def draw_caption(ui: Ui, rect: FRect, caption: Caption) -> None:
    style = SMALL if ui.cramped else BODY
    face = (TARGET if ui.cramped else _FACE) if caption.face else 0
    padding = 2 * (PAD if ui.cramped else WIDE) + face - (GAP if face else 0)
    width = min(ui.width(caption.text, style) + 2, rect.w - 2 * PAD - padding)
    height = max(
        ui.height(caption.text, width, style) + 1.5 * GAP,
        TARGET + TIGHT if ui.cramped else _FACE + TIGHT,
    )
    plate = FRect(0, 0, width + padding, height)
    plate.midbottom = (rect.centerx, rect.bottom - (GAP if ui.cramped else 1.5 * GAP))
    ui.box(plate, ui.theme.card, WIDE)
    words = plate.inflate(-padding, 0)
    if face:
        ui.sprite(
            Sprite(f"consultant-{caption.face}"), (plate.left + face / 2 + 3, plate.centery), face
        )
        words.left = plate.left + face + 1.5 * GAP
    ui.paragraph(caption.text, words, style, centered=not face)
