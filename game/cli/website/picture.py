"""The first level as an SVG, for the page to show while the game loads."""

import numpy as np

from game.files.campaign import campaign
from game.ui.places import place_of
from game.ui.platform.pixels import hexed
from game.ui.platform.sprites import Sprite, svg_of
from game.ui.theme import liveries, themed

_SIZE = np.array([760, 520])
_MARGIN = 40
_HOUSE, _TRUCK = 48, 76  # the sizes that the art is drawn in


def town_picture() -> str:
    level = campaign()[0]
    town, paints = level.town, liveries(level.truck_names)
    plan = level.start
    everything = np.vstack([town.houses, plan.trucks])
    low, high = everything.min(axis=0), everything.max(axis=0)
    scale = ((_SIZE - 2 * _MARGIN) / (high - low)).min() * np.array([1, -1])
    houses, trucks = (
        (p - (low + high) / 2) * scale + _SIZE / 2 for p in (town.houses, plan.trucks)
    )

    def placed(name: str, truck: int, x: float, y: float, size: int) -> str:
        art = svg_of(Sprite(name, paints[truck].color, paints[truck].emblem))
        return f'<g transform="translate({x - size / 2:.0f} {y - size / 2:.0f})">{art}</g>'

    served = list(zip(plan.assignment.tolist(), houses.tolist(), strict=True))
    ground = themed(place_of(level), dark=False).outdoors.ground
    shapes = [
        f'<rect width="100%" height="100%" rx="14" fill="{hexed(ground)}"/>',
        *(
            f'<path d="M{x:.0f} {y:.0f}L{trucks[truck, 0]:.0f} {trucks[truck, 1]:.0f}" '
            f'stroke="{hexed(paints[truck].color)}" stroke-width="2" opacity=".4"/>'
            for truck, (x, y) in served
        ),
        *(placed("truck", truck, x, y, _TRUCK) for truck, (x, y) in enumerate(trucks.tolist())),
        *(placed("house", truck, x, y, _HOUSE) for truck, (x, y) in served),
    ]
    about = 'role="img" aria-label="Houses, and the pizza trucks that serve them"'
    return f'<svg viewBox="0 0 {_SIZE[0]} {_SIZE[1]}" {about}>{"".join(shapes)}</svg>'
