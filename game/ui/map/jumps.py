"""An idle truck's jump, drawn so that nobody takes it for a drive."""

from itertools import pairwise

import numpy as np

from game.engine.arrays import Floats
from game.ui.map.labels import draw_sign
from game.ui.map.placing import beside, clearest
from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import PAD, SMALL_BOLD
from game.ui.widgets.ui import Ui

_WORDS = "No orders: jumps"
_LEAST_HEIGHT, _BARB = 36, 13


def draw_jump(ui: Ui, view: MapView, origin: Floats, house: Floats) -> None:
    """An arrow that arches from where the truck stood to the house, with a sign at its foot."""
    start, end = view.camera.spot(origin), view.camera.spot(house)
    across = (end - start).rotate(90) / max(1, start.distance_to(end))
    lift = across * max(_LEAST_HEIGHT, start.distance_to(end) / 4) * (-1 if across.y > 0 else 1)
    arch = [start.lerp(end, t) + lift * 4 * t * (1 - t) for t in np.linspace(0, 1, 33).tolist()]
    arch = [spot for spot in arch if spot.distance_to(end) > view.houses.size * 0.6]
    if len(arch) < 2:
        return
    tip, back = arch[-1], (arch[-2] - arch[-1]).normalize() * _BARB
    strokes = [*pairwise(arch), *((tip, tip + back.rotate(turn)) for turn in (-30, 30))]
    for color, width in ((ui.theme.card, 7), (ui.theme.consultant, 3.5)):
        for stroke in strokes:
            ui.line(*stroke, color, width)
    foot = FRect(0, 0, 44, 44).move_to(center=start)
    sign = clearest(view, beside(foot, (ui.width(_WORDS, SMALL_BOLD) + PAD, 22))[::-1])
    draw_sign(ui, _WORDS, Vector2(sign.center), view.room)
