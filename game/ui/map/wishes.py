"""Wishes on the map, each beside what it is about."""

from itertools import pairwise

import numpy as np

from game.rules.goals.wish_kinds import (
    AnyWish,
    Apart,
    Gets,
    Outcomes,
    Parks,
    Serves,
    Steps,
    Together,
    house_called,
)
from game.rules.goals.wishes import sites
from game.ui.map.labels import draw_sign
from game.ui.map.placing import beside, clearest
from game.ui.map.view import MapView
from game.ui.panels.conditions import draw_lamp
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import BOLD, GAP, PAD, SMALL_BOLD, liveries
from game.ui.widgets.ui import Ui

ICONS: dict[type[AnyWish], str] = {
    Together: "together",
    Apart: "apart",
    Gets: "truck",
    Parks: "flag",
    Serves: "count",
    Steps: "clock",
}
_TURN = np.exp(2j * np.pi * np.arange(60) / 60)
_ALONG_AND_ASIDE = np.array(  # a ribbon: shares of its length, and points
    [(share, off) for off in (0, 22, -22, 44, -44) for share in (0.5, 0.4, 0.6, 0.3, 0.7)]
)


def draw_under(ui: Ui, view: MapView, wish: AnyWish, now: Outcomes) -> None:
    """The ribbons between houses, and the places to park in."""
    theme = ui.theme
    if isinstance(wish, Together | Apart):
        for start, end in pairwise(_spots(view, now, wish.houses)):
            if isinstance(wish, Together):
                ui.line(start, end, theme.card, 10)
                ui.line(start, end, theme.ink, 4)
            else:
                ui.dotted(start, end, theme.ink, 5)
    elif isinstance(wish, Parks):
        rim = _rim(view, wish, now)
        for color, width in ((theme.card, 7), (theme.ink, 2.5)):
            ui.path(np.vstack([rim, rim[:1]]), color, width)


def draw_over(ui: Ui, view: MapView, wish: AnyWish, now: Outcomes) -> FRect:
    """Gives the place of its lamp and words."""
    granted, icon = bool(wish.granted(now)[0]), ICONS[type(wish)]
    match wish:
        case Together() | Apart():
            start, end = _spots(view, now, wish.houses)[:2]
            lamp = _clear_spot(view, start, end)
            draw_lamp(ui, lamp, icon, granted)
            return FRect(0, 0, 28, 28).move_to(center=lamp)
        case Parks():
            rim = _rim(view, wish, now)
            words = f"{wish.truck} in {wish.place}" if wish.truck else wish.place
            ring = FRect(rim.min(axis=0).tolist(), np.ptp(rim, axis=0).tolist())
            plates = beside(ring, (ui.width(words, SMALL_BOLD) + PAD + 28, 28))
            plate = clearest(view, plates + [plates[-1].move(by, 0) for by in (36, -36)])
            sign = draw_sign(ui, words, Vector2(plate.center) + Vector2(14, 0), view.room)
            draw_lamp(ui, (sign.left - 14, sign.centery), icon, granted)
            return FRect(sign.left - 28, sign.centery - 14, sign.w + 28, 28)
        case Gets():
            livery = liveries(tuple(now.truck_names))[now.truck(wish.truck)]
            room = _bubble(ui, view, _spots(view, now, [wish.house])[0], 34, icon, granted)
            ui.sprite(Sprite("truck", livery.color, livery.emblem), room.center, 34)
        case Serves():
            whose = (
                view.trucks.center(now.truck(wish.truck))
                if wish.truck
                else _spots(view, now, [wish.house])[0]
            )
            text = f"{wish.count(now)[0]} · wants {wish.houses}"
            room = _bubble(ui, view, whose, ui.width(text, BOLD), icon, granted)
            ui.text(text, room, BOLD)
        case Steps():
            bound = f"at least {wish.least}" if wish.least else f"at most {wish.most}"
            text = f"Step {now.steps[0]} · wanted: {bound}"
            plate = FRect(0, view.room.top + GAP, ui.width(text, BOLD) + 54, 34)
            plate.centerx = view.room.centerx
            room = _plate(ui, plate, icon, granted)
            ui.text(text, room, BOLD)
    return room.inflate(46, 0).move(-15, 0)


def draw_over_tersely(ui: Ui, view: MapView, wish: AnyWish, now: Outcomes) -> None:
    """For a crowded map: a ring has no sign, only a lamp and a badge where they hide least."""
    if not isinstance(wish, Parks):
        draw_over(ui, view, wish, now)
        return
    rim = _rim(view, wish, now)
    spots = rim + 0.35 * (rim - rim.mean(axis=0))
    gaps = np.linalg.norm(spots[:, None] - view.houses.spots, axis=2).min(axis=1)
    beside = np.roll(np.arange(len(spots)), len(spots) // 8)
    at = np.minimum(gaps, gaps[beside]).argmax()
    if wish.truck:
        livery = liveries(tuple(now.truck_names))[now.truck(wish.truck)]
        ui.badge(spots[beside[at]].tolist(), livery)
    draw_lamp(ui, spots[at].tolist(), ICONS[Parks], bool(wish.granted(now)[0]))


def _spots(view: MapView, now: Outcomes, names: tuple[str, ...] | list[str]) -> list[Vector2]:
    return [view.house_spot(house_called(now.town, name)) for name in names]


def _rim(view: MapView, wish: Parks, now: Outcomes) -> np.ndarray:
    """A circle on the town's own map, which is an ellipse once that is stretched."""
    ring = sites(now.town, [(wish.x, wish.y)]) + wish.radius * np.column_stack(
        [_TURN.real, _TURN.imag]
    )
    return view.camera.to_screen(view.town.units.to_map(now.town.units.to_file(ring)))


def _clear_spot(view: MapView, start: Vector2, end: Vector2) -> Vector2:
    """Near the middle of a ribbon, where it hides no house, bay or truck."""
    things = [*view.houses.spots.tolist(), *view.landmark_spots.tolist()]
    things += [word.center for word in view.words]
    for box in view.trucks.boxes():
        things += [box.midleft, box.center, box.midright, box.bottomleft]  # last, its bay's number
    way = end - start
    side = way.rotate(90) / max(1, way.length())
    spots = _ALONG_AND_ASIDE @ [(way.x, way.y), (side.x, side.y)] + (start.x, start.y)
    gaps = np.abs((spots @ (1, 1j))[:, None] - np.array(things) @ (1, 1j))
    return Vector2(*spots[gaps.min(axis=1, initial=30).argmax()].tolist())


def _bubble(ui: Ui, view: MapView, speaker: Vector2, width: float, icon: str, on: bool) -> FRect:
    """A speech bubble on whichever side hides least. Gives the room for its words."""
    gap = max(view.houses.size, 30) * 0.55 + 6
    house = FRect(0, 0, 2 * gap, 2 * gap).move_to(center=speaker)
    plates = beside(house, (width + 48, 34))
    plate = clearest(view, [*plates, plates[0].move(0, -PAD)])  # over a neighbour's roof
    ui.line(speaker.move_towards(plate.center, gap - 8), plate.center, ui.theme.ink, 3)
    return _plate(ui, plate, icon, on)


def _plate(ui: Ui, plate: FRect, icon: str, granted: bool) -> FRect:
    ui.box(plate, ui.theme.card, 17)
    ui.outline(plate, ui.theme.ink, 17, 1.5)
    draw_lamp(ui, (plate.left + 17, plate.centery), icon, granted)
    return FRect(plate.left + 38, plate.top, plate.w - 46, plate.h)
