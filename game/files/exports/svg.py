"""A plan as a plain, labelled map in SVG, for a slide, a notebook or a worksheet."""

from collections.abc import Iterator
from html import escape

import numpy as np

from game.engine.arrays import Points, batches, corners
from game.engine.costs import bills, sizes
from game.engine.tasks import Task, finish
from game.files.exports.subject import Subject
from game.rules.ticks import round_step, ticks
from game.rules.truck_names import PAINT, truck_colors
from game.rules.wording import amount, counted, printable, quantity, shortened

_WIDTH, _HEIGHT = 960, 600
_LEFT, _TOP, _MAP_WIDTH, _MAP_HEIGHT = 70, 76, 660, 470  # the frame
_MARGIN = 30  # between the frame and the outermost house
_MOST_NAMED, _MOST_ROUTED, _MOST_SIZED, _MOST_IN_KEY = 60, 400, 3_000, 20
_CELL = 2  # a larger town has one dot for each square this wide
_INK, _MUTED, _RULE = "#222222", "#666666", "#cccccc"


def plan_svg(subject: Subject) -> str:
    return finish(drawing_plan(subject))


def drawing_plan(subject: Subject) -> Task[str]:
    sheet, parts = _Sheet(subject), []
    for part in sheet.parts():
        parts.append(part)
        yield 0.0
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif" font-size="13">\n'
        + "".join(f"{part}\n" for part in parts if part)
        + "</svg>\n"
    )


class _Sheet:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._town, self._plan = subject, subject.town, subject.plan
        low, high = corners(np.vstack([*corners(self._town.houses), self._plan.trucks]))
        room = np.array([_MAP_WIDTH, _MAP_HEIGHT]) - 2 * _MARGIN
        self._center, self._scale = (low + high) / 2, 1 / (((high - low) / room).max() or 1)
        self._trucks = self._placed(self._plan.trucks).tolist()
        spare = list(PAINT)
        self._colors = [
            f"#{PAINT[color or spare[truck % len(spare)]]:06x}"
            for truck, color in enumerate(truck_colors(subject.truck_names))
        ]

    def parts(self) -> Iterator[str]:
        yield f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>'
        yield from self._heading()
        yield _rect(_LEFT, _TOP, _MAP_WIDTH, _MAP_HEIGHT, f'fill="none" stroke="{_RULE}"')
        yield from self._scale_bar() if self._town.units.distance == "km" else self._axes()
        yield from self._houses() if len(self._town) <= _MOST_SIZED else self._dots()
        for truck, (x, y) in enumerate(self._trucks):
            yield self._badge(truck, x, y)
        yield from self._key()

    def _placed(self, points: Points) -> Points:
        middle = (_LEFT + _MAP_WIDTH / 2, _TOP + _MAP_HEIGHT / 2)
        return np.asarray((points - self._center) * (self._scale, -self._scale) + middle)

    def _heading(self) -> Iterator[str]:
        town = self._town
        title = ": ".join(filter(None, (shortened(town.name, 45), self._subject.title)))
        gas, inertia = map(amount, bills(town, self._plan, "gas", "inertia"))
        units = {"km": "; distances in km", "sd": "; distances in deviations"}
        counts = f"{counted(len(town), 'house')}, {counted(len(self._trucks), 'truck')}"
        facts = f"{counts}; gas {gas}, inertia {inertia}{units.get(town.units.distance, '')}"
        yield _text(title, _LEFT, 36, _INK, 'font-size="20" font-weight="bold"')
        yield _text(facts, _LEFT, 60, _MUTED)

    def _scale_bar(self) -> Iterator[str]:
        km, y = round_step(_MAP_WIDTH / self._scale / 3), _TOP + _MAP_HEIGHT + 22
        yield _line(_LEFT, y, _LEFT + km * self._scale, y, _INK)
        where = " at the centre" if self._town.units.curved else ""
        yield _text(f"{quantity(km)} km{where}", _LEFT + km * self._scale + 8, y + 4, _MUTED)

    def _axes(self) -> Iterator[str]:
        """Ticks in the file's own units. Standardised degrees have no straight ones."""
        town, bottom, middle = self._town, _TOP + _MAP_HEIGHT, 'text-anchor="middle"'
        if town.units.geographic:
            return
        half = np.array([_MAP_WIDTH, _MAP_HEIGHT]) / 2 / self._scale
        low, high = town.units.to_file(np.array([self._center - half, self._center + half]))
        for axis, name in enumerate(town.axes or ("x", "y")):
            for tick in ticks(low[axis], high[axis], 7.5):
                x, y = self._placed(town.units.to_map(np.array([[tick, tick]])))[0]
                if axis:
                    yield _text(
                        quantity(tick), _LEFT - 6, y + 4, _MUTED, 'text-anchor="end" font-size="11"'
                    )
                else:
                    yield _text(quantity(tick), x, bottom + 18, _MUTED, f'{middle} font-size="11"')
            x, y = (16, _TOP + _MAP_HEIGHT / 2) if axis else (_LEFT + _MAP_WIDTH / 2, bottom + 40)
            yield _text(
                shortened(name, 60),
                x,
                y,
                _INK,
                f'{middle} transform="rotate({-90 * axis} {x} {y})"',
            )

    def _houses(self) -> Iterator[str]:
        """A house's area goes with its orders."""
        town, count = self._town, len(self._town)
        spots, owners = self._placed(town.houses).tolist(), self._plan.assignment.tolist()
        usual = 5 if count <= _MOST_ROUTED else 2.5
        radii = (usual * np.sqrt(town.orders / town.orders.mean())).clip(1.5, 3 * usual).tolist()
        houses = list(zip(spots, owners, radii, strict=True))
        for (x, y), truck, _ in houses if count <= _MOST_ROUTED else ():
            to_x, to_y = self._trucks[truck]
            yield _line(x, y, to_x, to_y, self._colors[truck], 'opacity="0.3"')
        for (x, y), truck, radius in houses:
            color = self._colors[truck]
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{color}"/>'
        for house, ((x, y), _, radius) in enumerate(houses if count <= _MOST_NAMED else ()):
            name = shortened(town.house_name(house))
            yield _text(
                name, x, y - max(radius, 8) - 3, _INK, 'text-anchor="middle" font-size="11"'
            )

    def _dots(self) -> Iterator[str]:
        owners = np.full((_WIDTH // _CELL, _HEIGHT // _CELL), -1, np.int16)
        for batch in batches(len(self._town)):
            across, down = (
                (self._placed(self._town.houses[batch]) / _CELL).round().astype(np.intp).T
            )
            owners[across, down] = self._plan.assignment[batch]
            yield ""
        for truck, color in enumerate(self._colors):
            dots = "".join(
                f"M{x} {y}h.1" for x, y in (np.argwhere(owners == truck) * _CELL).tolist()
            )
            yield f'<path d="{dots}" stroke="{color}" stroke-width="3" stroke-linecap="round"/>'

    def _badge(self, truck: int, x: float, y: float) -> str:
        """Numbered, so that the map can be read without its colours."""
        square = _rect(x - 9, y - 9, 18, 18, f'fill="{self._colors[truck]}" stroke="{_INK}"')
        style = 'text-anchor="middle" font-size="11" font-weight="bold"'
        return square + _text(str(truck + 1), x, y + 4, "white", style)

    def _key(self) -> Iterator[str]:
        x, served = _LEFT + _MAP_WIDTH + 26, sizes(self._plan).tolist()
        for truck, name in enumerate(self._subject.truck_names[:_MOST_IN_KEY]):
            y = _TOP + 9 + 23 * truck
            yield self._badge(truck, x, y)
            yield _text(
                f"{shortened(name, 12)}: {counted(served[truck], 'house')}", x + 16, y + 4, _INK
            )
        if (more := len(served) - _MOST_IN_KEY) > 0:
            yield _text(f"and {more} more", x + 16, _TOP + 13 + 23 * _MOST_IN_KEY, _MUTED)


def _text(text: str, x: float, y: float, color: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{color}" {style}>{escape(printable(text))}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, color: str, style: str = "") -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{color}" {style}/>'


def _rect(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width}" height="{height}" {style}/>'
