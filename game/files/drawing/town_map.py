"""A town on a plain, labelled map: for a slide, a notebook or a worksheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.engine.arrays import Assignment, Flags, Points, batches, corners
from game.engine.costs import bills, sizes
from game.engine.plan import Plan
from game.engine.town import Town
from game.files.drawing.markup import (
    BOLD,
    END,
    GREY,
    INK,
    MIDDLE,
    MUTED,
    RULE,
    SHAPES,
    SMALL,
    circle,
    lines,
    marker,
    rect,
    svg,
    text,
    upright_text,
)
from game.rules.ticks import round_step, ticks
from game.rules.truck_names import PAINT, truck_colors
from game.rules.wording import amount, counted, quantity, shortened

_MOST_NAMED, _MOST_ROUTED, _MOST_SIZED = 60, 400, 3_000
_CELL = 2  # a larger town has one dot for each square this wide
_KEY_LINE = 23
_STREET_HEIGHT = 130
_UNITS = {"km": "; distances in km", "sd": "; distances in deviations"}


@dataclass(frozen=True)
class Paper:
    """The frame round the map, and the room on each side of it."""

    width: float
    height: float
    left: float = 70
    top: float = 76
    right: float = 230  # for the key
    bottom: float = 54
    margin: float = 30  # between the frame and the outermost house
    ticks: float = 7.5  # at most, along an axis
    squared: bool = False  # ruled at every tick, to draw on


SLIDE = Paper(660, 470)
NOTEBOOK = Paper(480, 330, left=60, bottom=48, margin=24)


class TownMap:
    """The parts of a picture, one SVG element at a time. `beyond` must be in view too."""

    def __init__(
        self, town: Town, truck_names: Sequence[str], paper: Paper, beyond: Sequence[Points] = ()
    ) -> None:
        in_view = np.vstack([*corners(town.houses), *beyond])
        low, high = corners(in_view[np.isfinite(in_view).all(axis=1)])
        self._is_street = town.is_street and low[1] == high[1] and low[0] < high[0]
        if self._is_street:
            paper = replace(paper, height=_STREET_HEIGHT)
        self._town, self._names, self._paper = town, truck_names, paper
        room = np.array([paper.width, paper.height]) - 2 * paper.margin
        self._center, self._scale = (low + high) / 2, 1 / (((high - low) / room).max() or 1)
        spare = list(PAINT)
        self.colors = [
            f"#{PAINT[color or spare[truck % len(spare)]]:06x}"
            for truck, color in enumerate(truck_colors(truck_names))
        ]

    def picture(self, parts: Sequence[str]) -> str:
        paper = self._paper
        size = paper.left + paper.width + paper.right, paper.top + paper.height + paper.bottom
        return svg(*size, parts)

    def whole(self, plan: Plan | None, title: str = "") -> Iterator[str]:
        yield from self.heading(plan, title)
        yield from self.frame()
        yield from self.houses(plan)
        yield from self.trucks(plan.trucks) if plan else ()
        yield from self.key(plan)

    def placed(self, points: Points) -> Points:
        paper = self._paper
        middle = (paper.left + paper.width / 2, paper.top + paper.height / 2)
        return np.asarray((points - self._center) * (self._scale, -self._scale) + middle)

    def heading(self, plan: Plan | None, title: str) -> Iterator[str]:
        town, facts = self._town, counted(len(self._town), "house")
        if plan:
            gas, inertia = map(amount, bills(town, plan, "gas", "inertia"))
            facts += f", {counted(len(plan.trucks), 'truck')}; gas {gas}, inertia {inertia}"
            facts += _UNITS.get(town.units.distance, "")
        if plan and town.classes:
            crossed = town.classes.against(plan.assignment, len(plan.trucks))
            facts += f"; adjusted Rand index {crossed.adjusted_rand_index:.3f}"
        if made := town.components:
            title = title or f"{len(made.columns):,} columns, {made.kept:.0%} of their variance"
        title = ": ".join(filter(None, (shortened(town.name, 45), title)))
        return self.titled(title, facts)

    def titled(self, title: str, facts: str) -> Iterator[str]:
        yield text(title, self._paper.left, 36, INK, 'font-size="20"', BOLD)
        yield text(facts, self._paper.left, 60, MUTED)

    def frame(self) -> Iterator[str]:
        paper = self._paper
        yield rect(paper.left, paper.top, paper.width, paper.height, f'fill="none" stroke="{RULE}"')
        if self._is_street:
            y = paper.top + paper.height / 2
            yield lines([(paper.left, y, paper.left + paper.width, y)], RULE)
        if self._town.units.distance == "km":
            yield from self._scale_bar()
        elif not self._town.units.geographic:  # standardised degrees have no straight ticks
            yield from self._axis(0)
            yield from () if self._is_street else self._axis(1)

    def houses(self, plan: Plan | None) -> Iterator[str]:
        """In their trucks' colours and their classes' shapes. An area goes with the orders."""
        town, count = self._town, len(self._town)
        colors = self.colors if plan else [GREY]
        owners = plan.assignment if plan else np.zeros(count, np.uint8)
        if count > _MOST_SIZED:
            yield from self._dots(owners, colors)
            return
        spots = self.placed(town.houses)
        if plan and count <= _MOST_ROUTED:
            routes = np.hstack([spots, self.placed(plan.trucks)[owners]])
            for truck, color in enumerate(colors):
                yield lines(routes[owners == truck].tolist(), color, 'opacity="0.3"')
        usual = 5 if count <= _MOST_NAMED else 4 if count <= _MOST_ROUTED else 2.5
        radii = (usual * np.sqrt(town.orders / town.orders.mean())).clip(1.5, 3 * usual).tolist()
        shapes = town.classes.codes.tolist() if town.classes else [0] * count
        for (x, y), truck, radius, shape in zip(spots.tolist(), owners, radii, shapes, strict=True):
            yield marker(shape, x, y, radius, colors[truck])
        for house, (x, y) in enumerate(spots.tolist() if count <= _MOST_NAMED else ()):
            name = shortened(town.house_name(house))
            yield text(name, x, y - max(radii[house], 9) - 3, INK, MIDDLE, SMALL)

    def rings(self, houses: Flags) -> Iterator[str]:
        if len(self._town) <= _MOST_SIZED:
            for x, y in self.placed(self._town.houses[houses]).tolist():
                yield circle(x, y, 8.5, f'fill="none" stroke="{INK}"')

    def trucks(self, trucks: Points) -> Iterator[str]:
        for truck, (x, y) in enumerate(self.placed(trucks).tolist()):
            yield self.badge(truck, x, y)

    def badge(self, truck: int, x: float, y: float) -> str:
        """Numbered, so that the map can be read without its colours."""
        square = rect(x - 9, y - 9, 18, 18, f'fill="{self.colors[truck]}" stroke="{INK}"')
        return square + text(str(truck + 1), x, y + 4, "white", MIDDLE, SMALL, BOLD)

    def trails(self, before: Points, after: Points) -> Iterator[str]:
        """Where the trucks stood, and the way that they drove."""
        drives = np.hstack([self.placed(before), self.placed(after)]).tolist()
        for drive, color in zip(drives, self.colors, strict=True):
            if drive[:2] != drive[2:]:
                yield lines([drive], color, 'stroke-width="2" stroke-dasharray="4 3"')
                yield rect(drive[0] - 6, drive[1] - 6, 12, 12, f'fill="none" stroke="{color}"')

    def crosses(self, trucks: Points) -> Iterator[str]:
        """Other places for the trucks, to compare with."""
        for (x, y), color in zip(self.placed(trucks).tolist(), self.colors, strict=False):
            arms = [(x - 7, y - 7, x + 7, y + 7), (x - 7, y + 7, x + 7, y - 7)]
            if np.isfinite([x, y]).all():
                yield lines(arms, "white", 'stroke-width="6" stroke-linecap="round"')
                yield lines(arms, color, 'stroke-width="3" stroke-linecap="round"')

    def key(self, plan: Plan | None) -> Iterator[str]:
        """The trucks, then the classes, as far as there is room."""
        paper, classes = self._paper, self._town.classes
        x, y = paper.left + paper.width + 26, paper.top + 9
        kinds = list(classes.names[:SHAPES]) if classes and len(self._town) <= _MOST_SIZED else []
        if classes and kinds and (classes.names[SHAPES:] or (classes.codes < 0).any()):
            kinds.append("others" if classes.names[SHAPES:] else "no class")
        served = sizes(plan).tolist() if plan else []
        room = max(1, int((paper.height + paper.bottom) // _KEY_LINE) - len(kinds) - 2)
        shown = served if len(served) <= room + 1 else served[:room]
        for truck, houses in enumerate(shown):
            yield self.badge(truck, x, y)
            name = shortened(self._names[truck], 12)
            yield text(f"{name}: {counted(houses, 'house')}", x + 16, y + 4, INK)
            y += _KEY_LINE
        if more := len(served) - len(shown):
            yield text(f"and {more} more", x + 16, y + 4, MUTED)
        y += _KEY_LINE * bool(more) + 8 * bool(served)
        for shape, name in enumerate(kinds):
            is_named = classes is not None and shape < len(classes.names)
            yield marker(shape if is_named else -1, x, y + _KEY_LINE * shape, 5, GREY)
            yield text(shortened(name), x + 16, y + _KEY_LINE * shape + 4, INK)

    def _scale_bar(self) -> Iterator[str]:
        paper = self._paper
        km, y = round_step(paper.width / self._scale / 3), paper.top + paper.height + 22
        end = paper.left + km * self._scale
        yield lines([(paper.left, y, end, y)], INK)
        where = " at the centre" if self._town.units.curved else ""
        yield text(f"{quantity(km)} km{where}", end + 8, y + 4, MUTED)

    def _axis(self, axis: int) -> Iterator[str]:
        """Ticks in the file's own units."""
        town, paper = self._town, self._paper
        left, top, right, bottom = (
            paper.left,
            paper.top,
            paper.left + paper.width,
            paper.top + paper.height,
        )
        half = np.array([paper.width, paper.height]) / 2 / self._scale
        low, high = town.units.to_file(np.array([self._center - half, self._center + half]))
        for tick in ticks(low[axis], high[axis], paper.ticks):
            x, y = self.placed(town.units.to_map(np.array([[tick, tick]])))[0]
            if paper.squared:
                yield lines([(left, y, right, y) if axis else (x, top, x, bottom)], RULE)
            at = (left - 6, y + 4, MUTED, END) if axis else (x, bottom + 18, MUTED, MIDDLE)
            yield text(quantity(tick), *at, SMALL)
        name = shortened((town.axes or ("x", "y"))[axis], 60)
        if axis:
            yield upright_text(name, 16, top + paper.height / 2)
        else:
            yield text(name, left + paper.width / 2, bottom + paper.bottom - 12, INK, MIDDLE)

    def _dots(self, owners: Assignment, colors: Sequence[str]) -> Iterator[str]:
        paper = self._paper
        reach = paper.left + paper.width, paper.top + paper.height
        painted = np.full([int(side // _CELL) + 1 for side in reach], -1, np.int16)
        for batch in batches(len(self._town)):
            across, down = (self.placed(self._town.houses[batch]) / _CELL).round().astype(np.intp).T
            painted[across, down] = owners[batch]
            yield ""
        for truck, color in enumerate(colors):
            cells = (np.argwhere(painted == truck) * _CELL).tolist()
            dots = "".join(f"M{x} {y}h.1" for x, y in cells)
            yield f'<path d="{dots}" stroke="{color}" stroke-width="3" stroke-linecap="round"/>'
