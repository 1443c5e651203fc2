"""A town with one axis is a street, which is its own number line."""

import numpy as np

from game.engine.town import Town
from game.rules.ticks import ticks
from game.rules.wording import quantity
from game.ui.map.camera import Camera
from game.ui.platform.canvas import Canvas
from game.ui.platform.geometry import FRect
from game.ui.theme import GAP, PAD, SMALL, SMALL_BOLD, TIGHT, mix

_ROAD = 20


def draw_street(canvas: Canvas, camera: Camera, town: Town, house_size: float) -> list[FRect]:
    """The road in front of the houses, numbered in the file's own units. Says where it wrote."""
    rect, theme = camera.rect, canvas.theme
    road = FRect(rect.left, camera.spot(town.houses[0]).y + 0.42 * house_size, rect.w, _ROAD)
    canvas.box(road, mix(theme.ground, theme.muted, 0.22), 0)
    ends = np.array([camera.to_map(road.topleft), camera.to_map(road.topright)])
    left, right = town.units.to_file(ends)[:, 0].tolist()
    widest = max(canvas.width(quantity(float(f"{end:.3g}")), SMALL) for end in (left, right))
    words = [road]
    for value in ticks(left, right, rect.w / (widest + GAP)) if right > left else ():
        x = rect.left + (value - left) / (right - left) * rect.w
        if rect.left + widest / 2 < x < rect.right - widest / 2:
            canvas.box(FRect(x - 1, road.top + TIGHT, 2, _ROAD - GAP), theme.ground, 1)
            words.append(canvas.label(quantity(value), (x, road.bottom + 13), SMALL, theme.muted))
    if town.axes:
        row = FRect(rect.left + PAD, road.bottom + 26, rect.w - 2 * PAD, SMALL.line)
        words.append(canvas.text(town.axes[0], row, SMALL_BOLD, None, "right", elide=True))
    return words
