"""Words on the map: house names, orders, signs, the scale bar and the axes."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.engine.arrays import Points
from game.rules.ticks import round_step, ticks
from game.rules.wording import quantity
from game.ui.map.camera import Camera
from game.ui.map.houses import Houses
from game.ui.map.mappable import Mappable
from game.ui.platform.canvas import Canvas
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import GAP, PAD, SMALL, SMALL_BOLD, TIGHT, mix

_MOST_LABELS = 30
_WIDEST_LABEL, _WIDEST_AXIS_NAME = 130, 140
_APART = 36  # points round a label, in all, that should hold no other house


def draw_house_labels(
    canvas: Canvas,
    houses: Houses,
    trucks: Points,
    bodies: Sequence[FRect],
    taken: Sequence[FRect],
    room: FRect,
) -> list[FRect]:
    """The busiest houses first, each on the side away from its truck, wherever there is room.

    `trucks` has the spot of each shown house's truck. A house that stands on one of the trucks'
    `bodies` has its label beside that. Says where it wrote.
    """
    town = houses.town
    if not houses.size or len(houses.shown) > 400:
        return []
    orders = town.orders[houses.shown].tolist()
    words, boxes = [*bodies, *taken], []
    for (x, y), size in zip(houses.spots.tolist(), (houses.sizes * 0.8).tolist(), strict=True):
        boxes.append(FRect(x - size / 2, y - size / 2, size, size))
    by_orders = sorted(range(len(orders)), key=orders.__getitem__, reverse=True)
    in_sight = set(room.collidelistall(boxes))
    busiest = [slot for slot in by_orders if slot in in_sight]
    for rank, slot in enumerate(busiest[: _MOST_LABELS if houses.are_buildings else 12]):
        named = not houses.painted_name(slot, canvas.scale)
        text = (
            town.house_names[houses.shown[slot]] if town.house_names is not None and named else ""
        )
        if houses.are_buildings and orders[slot] != 1 and (not text or orders[slot] < 100):
            text = f"{text} ×{quantity(orders[slot])}".strip()
        if not text:
            continue
        plate = _plate_for(canvas, text, _WIDEST_LABEL)
        away = Vector2(boxes[slot].center) - trucks[slot].tolist()
        # Among dots, the few largest towns are worth the corner of a small one.
        may_touch = 2 if rank < 6 and not houses.are_buildings else 0
        best, fewest = None, may_touch + 1.0
        behind = (body for body in bodies if body.collidepoint(boxes[slot].center))
        thing = next(behind, boxes[slot]) if houses.are_buildings else boxes[slot]
        for place in _beside(thing, plate, away):
            touched: float = len(place.collidelistall(boxes))
            if not touched and houses.are_buildings:
                # Close by another house, it may be read as that one's: a last resort.
                close = place.inflate(_APART, _APART).collidelistall(boxes)
                touched = 0.5 * any(other != slot for other in close)
            if touched < fewest and room.contains(place) and place.collidelist(words) < 0:
                best, fewest = place, touched
            if not fewest:
                break
        if best:
            words.append(best)
            _plate(canvas, text, best)
    return words[len(bodies) + len(taken) :]


def _beside(house: FRect, plate: FRect, away: Vector2) -> Iterator[FRect]:
    """The plate on each side of a house, beginning with the side that `away` points to."""
    gap = house.w * 0.6 + 1  # from its middle; its art is a little wider than its box
    for across, down in sorted(((0, 1), (1, 0), (-1, 0), (0, -1)), key=away.dot, reverse=True):
        x, y = (
            house.centerx + across * (plate.w / 2 + gap),
            house.centery + down * (plate.h / 2 + gap),
        )
        yield plate.move_to(center=(x, y))


def draw_sign(canvas: Canvas, text: str, spot: Vector2, room: FRect) -> FRect:
    plate = FRect(0, 0, min(canvas.width(text, SMALL_BOLD) + PAD, room.w), 22)
    plate.center = (spot.x, spot.y)
    if room.collidepoint(spot):
        plate.clamp_ip(room)
        _plate(canvas, text, plate)
    return plate


def draw_scale_bar(canvas: Canvas, camera: Camera, unit: str) -> FRect:
    scale = float(camera.scale[0])
    length = round_step(90 / scale)
    left = Vector2(camera.rect.topleft) + Vector2(PAD, PAD + TIGHT)
    right, color = left + Vector2(length * scale, 0), canvas.theme.muted
    text = f"{quantity(length)} {unit}".strip()
    plate = FRect(left.x, left.y - 2, right.x - left.x + GAP + canvas.width(text, SMALL), 0)
    canvas.box(plate.inflate(PAD, 22), canvas.theme.ground, 6)
    canvas.box(FRect(left, (right.x - left.x, 2)), color, 0)
    for end in (left, right):
        canvas.box(FRect(end.x - 1, end.y - TIGHT, 2, TIGHT + 2), color, 0)
    canvas.text(text, plate, SMALL, color, "right")
    return plate.inflate(PAD, 22)


def draw_axes(
    canvas: Canvas, camera: Camera, town: Mappable, names: tuple[str, str]
) -> list[FRect]:
    """Ticks in the file's own units along the top and left edges. Says where it wrote."""
    rect, color = camera.rect, mix(canvas.theme.muted, canvas.theme.ink, 0.8)  # even on a border
    corners = town.units.to_file(
        np.array([camera.to_map(rect.bottomleft), camera.to_map(rect.topright)])
    )
    (left, bottom), (right, top) = corners.tolist()
    across, down = (_plate_for(canvas, name, _WIDEST_AXIS_NAME) for name in names)
    across.midright = (rect.right - 60, rect.top + 2.5 * PAD)
    down.midleft = (rect.left + GAP + PAD, rect.top + 2.5 * PAD)
    _plate(canvas, names[0], across)
    _plate(canvas, names[1], down)
    for way, x in (("forward", across.right + GAP), ("up", down.left - GAP - 1)):
        canvas.icon(way, (x, across.centery), PAD, color)
    words = [across.inflate(2 * PAD, 0), down.inflate(2 * PAD, 0)]
    for value in (
        ticks(left, right, rect.w / _tick_room(canvas, left, right)) if right > left else ()
    ):
        x = rect.left + (value - left) / (right - left) * rect.w
        if rect.left + 40 < x < rect.right - 64:
            canvas.box(FRect(x - 0.5, rect.top, 1, 6), color, 0)
            words.append(canvas.label(quantity(value), (x, rect.top + PAD), SMALL, color))
    for value in ticks(bottom, top, rect.h / 60) if top > bottom else ():
        y = rect.bottom - (value - bottom) / (top - bottom) * rect.h
        if down.bottom + PAD < y < camera.frame.bottom + 2 * PAD:
            canvas.box(FRect(rect.left, y - 0.5, 6, 1), color, 0)
            cell = FRect(rect.left + GAP + 2, y, 160, 0)
            words.append(canvas.text(quantity(value), cell, SMALL, color))
    return words


def _tick_room(canvas: Canvas, *ends: float) -> float:
    return max(60, *(canvas.width(quantity(round(end)), SMALL) + 2.5 * PAD for end in ends))


def _plate_for(canvas: Canvas, text: str, widest: float) -> FRect:
    return FRect(0, 0, min(canvas.width(text, SMALL_BOLD), widest) + GAP + 2, 19)


def _plate(canvas: Canvas, text: str, plate: FRect) -> None:
    canvas.box(plate, mix(canvas.theme.ground, canvas.theme.card, 0.7), 6)
    canvas.text(text, plate.inflate(-GAP, 0), SMALL_BOLD, canvas.theme.ink, "center", elide=True)
