"""The journey's landscape: the sea, an island for each district, and the road."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from game.engine.arrays import Points
from game.ui.map.decoration import inside, smoothed
from game.ui.map.ground import prop_sprite
from game.ui.places import PLACES, Prop
from game.ui.platform.geometry import FRect, Vector2
from game.ui.scenes.levels.journey import District, on_road
from game.ui.theme import BLACK, WHITE, Color, Theme, mix, themed
from game.ui.widgets.ui import Ui

_CLIFF = 7  # points


def sea_theme(dark: bool) -> Theme:
    return themed(next(place for place in PLACES.values() if place.coast), dark)


def draw_sea(ui: Ui) -> None:
    ui.box(ui.area, ui.theme.water, 0)
    spots = np.random.default_rng(0).random((int(ui.area.w * ui.area.h / 7000), 2)) * ui.area.size
    for spot in spots.tolist():
        ui.sprite(prop_sprite(ui, Prop("ripple", paint="foam")), spot, 26)


def _draw_island(ui: Ui, rect: FRect, ground: Color, seed: int) -> Points:
    """Gives its outline."""
    angles = np.linspace(0, 2 * np.pi, 18, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    ring = np.sign(ring) * np.abs(ring) ** 0.42  # between a circle and a square
    ring *= np.random.default_rng(seed).uniform(0.92, 1.04, (len(ring), 1))
    half = np.array(rect.size) / 2
    shallows = smoothed(ring * (half + 7) + rect.center) + np.array([0, _CLIFF * 0.7])
    outline = smoothed(ring * half + rect.center)
    for shape, color in (
        (shallows, mix(ui.theme.water, WHITE, 0.06 if ui.theme.is_dark else 0.35)),
        (outline + np.array([0, _CLIFF]), mix(ground, BLACK, 0.22)),
        (outline, ground),
    ):
        ui.polygon(shape, color)
        for a, b in pairwise([*shape[::2].tolist(), shape[0].tolist()]):
            ui.line(a, b, color, 2.5)
    return outline


def draw_districts(ui: Ui, districts: Sequence[District]) -> Iterator[None]:
    """A few in each frame."""
    for number, district in enumerate(districts):
        rect = district.rect.inflate(-16, -34).move(0, 3)
        theme = themed(district.place, ui.theme.is_dark).outdoors
        outline = _draw_island(ui, rect, theme.ground, number)
        with ui.in_theme(theme):
            _draw_props(ui, district, outline, number)
        if number % 2:
            yield
    path_ends = [stop.turning for d in districts for stop in d.stops if stop.level.story.core][-1]
    for _, found in groupby(districts, lambda district: district.rect.top):
        _draw_road(ui, list(found), path_ends)


def _draw_props(ui: Ui, district: District, outline: Points, seed: int) -> None:
    """The landmark takes the largest clearing, and the others fill in round it."""
    place, rect = district.place, district.rect
    spots = np.random.default_rng(seed).random((260, 2)) * rect.size + rect.topleft
    for corner in ((-18, 16), (18, 16), (0, -14)):
        spots = spots[inside(spots + corner, outline[::6]) & (spots[:, 1] > rect.top + 40)]
    road = [on_road(x, rect) for x in range(int(rect.left), int(rect.right), 12)]
    lanes = [s.spot.lerp(s.turning, share) for s in district.stops for share in (0, 0.5)]
    fronts = [stop.spot + Vector2(0, 16) for stop in district.stops]
    name = [Vector2(rect.centerx + x, rect.top + 30) for x in range(-70, 71, 20)]
    taken = np.array([[*point] for point in (*road, *lanes, *fronts, *name)])
    room = np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1)
    planted: list[tuple[list[float], Prop]] = []
    landmark = [Prop(place.landmark, 2.1, "stone")] * bool(room.max(initial=0) > 38)
    for prop in [*landmark, *place.props * 3]:
        if room.max(initial=0) > 30:
            spot = spots[room.argmax()]
            room = np.minimum(room, np.linalg.norm(spots - spot, axis=1) + 22 - 11 * prop.size)
            room[np.linalg.norm(spots - spot, axis=1) < 8] = 0
            planted.append((spot.tolist(), prop))
    for center, prop in sorted(planted, key=lambda pair: pair[0][1]):
        ui.sprite(prop_sprite(ui, prop), center, 26 * prop.size)


def _draw_road(ui: Ui, row: list[District], path_ends: Vector2) -> None:
    """It is paved as far as the lesson path goes, and a track from there on."""
    theme, rect = ui.theme, row[0].rect
    paving = mix(theme.card, WHITE, 0.22) if theme.is_dark else theme.card
    kerb = mix(paving, BLACK, 0.25)
    for stop in (stop for district in row for stop in district.stops):
        ui.dotted(stop.turning, stop.spot, kerb if not theme.is_dark else paving, 4)
    points = [on_road(x, rect) for x in range(-8, int(ui.area.w) + 12, 6)]
    last_x = np.inf if path_ends.y > rect.bottom else path_ends.x * (path_ends.y > rect.top)
    for color, width in ((kerb, 3), (paving, 0)):
        for a, b in pairwise(points):
            ui.line(a, b, color, width + (13 if a.x < last_x else 4))
    for a, b in list(pairwise(points))[::3]:
        if a.x < last_x:
            ui.line(a, b, mix(paving, theme.muted, 0.5), 1.5)
