"""The houses on screen. The denser they stand, the simpler they are: houses, emblems, dust."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from game.engine.arrays import Assignment, Flags, Floats, Indices, Points, batches
from game.engine.town import Town
from game.ui.map.camera import Camera
from game.ui.map.mappable import Mappable
from game.ui.map.shapes import SHAPES, shaped_classes
from game.ui.platform.canvas import Canvas
from game.ui.platform.geometry import Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import CHARCOAL, WHITE, Livery, Type, mix

_THUMBNAIL = 150  # points
_VILLAGE = 45
_FEW = 400  # houses; every one of them is drawn, each with its line
_MOST_SPRITES = 2500
_MOST_SPECKS = 5000  # in a thumbnail
_CELL = 2  # points; one house stands for all that share a cell of this size
_MARGIN = 30  # points beyond the map's edge from which a house still shows
_SMALLEST_HOUSE, _LARGEST_HOUSE = 20, 50
_LARGEST_SHAPE, _SPECK = 18, 5
_SMALLEST_NAMED = 28  # that has room for a name on its wall
_TOWER = 5  # times the usual orders


class Houses:
    def __init__(self, town: Mappable) -> None:
        self.town = town
        self.shown: Indices = np.empty(0, np.intp)  # from the back of the picture to the front
        self.spots: Points = np.empty((0, 2))
        self.sizes: Floats = np.empty(0)
        self._full_sizes = self.sizes
        self._on_trucks: list[int] = []  # slots
        self.size = 0.0  # of a house with the usual orders; 0 for dust
        self._view: object = None

    @property
    def are_buildings(self) -> bool:
        return self.size >= _SMALLEST_HOUSE

    @property
    def line_a_street(self) -> bool:
        return isinstance(self.town, Town) and self.town.is_street and len(self.town) > 1

    def grown(self, growth: Floats) -> "Houses":
        """The same houses, each at that share of the usual size whatever it orders."""
        houses = copy(self)
        houses.sizes = 2 * np.rint((self.size * growth[self.shown]).clip(_SPECK) / 2)
        return houses

    def arrange(self, camera: Camera) -> None:
        if self._view == camera.state:
            return
        self._view, self._camera, self._on_trucks = camera.state, camera, []
        houses = self.town.houses
        if len(houses) <= _FEW:
            shown = np.arange(len(houses))
        elif len(houses) > _MOST_SPECKS and self._is_thumbnail:  # or it would be a solid blot
            shown = np.random.default_rng(0).integers(len(houses), size=_MOST_SPECKS)
        else:
            shown = self._one_in_each_cell()
        if len(shown) > _MOST_SPRITES:
            self.shown, self.size = shown, 0
            self.spots = camera.to_screen(np.array([houses[:, 0][shown], houses[:, 1][shown]]).T)
            return
        self.shown = shown[np.argsort(-houses[shown, 1], kind="stable")]
        self.spots = camera.to_screen(houses[self.shown])
        self.size = self._usual_size(camera)
        growth = (self._orders_on_spot[self.shown] / self._usual_orders) ** 0.2
        # Few different sizes mean few sprites to draw anew during a zoom.
        growth = np.rint(4 * growth.clip(0.75, 1.5 if self.are_buildings else 2.5)) / 4
        self.sizes = self._full_sizes = np.rint(self.size * growth)

    def make_room(self, trucks: Points, truck_size: float) -> Floats:
        """A building that stands in front of a truck is drawn smaller, so that both show.

        Gives the number of buildings in front of each truck. One at its edge counts for less.
        """
        full = self._full_sizes
        gaps = np.abs(self.spots - trucks[:, None]).max(axis=2)
        cover = np.rint(4 * (2 - gaps / (0.2 * (truck_size + full))).clip(0, 1)) / 4
        smallest = _SMALLEST_HOUSE if self.town.house_names is None else _SMALLEST_NAMED
        least = np.minimum(full, np.maximum(smallest, 0.64 * full))
        most = cover.max(axis=0, initial=0)
        self.sizes = np.rint(full - (full - least) * most)
        self._on_trucks = np.flatnonzero(most == 1).tolist()
        return np.asarray(cover.sum(axis=1))

    def each(self) -> Iterator[tuple[int, Vector2, float]]:
        """Every house that is drawn as a sprite, with its spot and its size."""
        spots = (Vector2(x, y) for x, y in self.spots.tolist())
        return zip(self.shown.tolist(), spots, self.sizes.tolist(), strict=True)

    def size_of(self, house: int) -> float:
        """As it is drawn."""
        return float(self.sizes[self.shown == house].max(initial=0)) if self.size else 0

    def at(self, point: Vector2) -> int | None:
        if not len(self.shown):
            return None
        x, y = self.spots.T
        gaps = (x - point.x) ** 2 + (y - point.y) ** 2
        nearest = int(gaps.argmin())
        reach = max(16.0, self.sizes[nearest] * 0.55) if self.size else 6
        return int(self.shown[nearest]) if gaps[nearest] <= reach**2 else None

    def along(self, camera: Camera, start: Vector2, end: Vector2) -> Indices:
        """Every house that a sweep from `start` to `end` brushes."""
        houses = self.town.houses
        reach = max(14.0, self.size * 0.5)
        middle = camera.to_map((start + end) / 2)
        half = (np.abs(np.array(end - start)) / 2 + reach) / np.abs(camera.scale)
        near = np.flatnonzero(np.abs(houses[:, 0] - middle[0]) <= half[0])
        near = near[np.abs(houses[near, 1] - middle[1]) <= half[1]]
        offsets, way = camera.to_screen(houses[near]) - tuple(start), np.array(end - start)
        share = (offsets @ way / max(way @ way, 1e-9)).clip(0, 1)
        brushed = ((offsets - share[:, None] * way) ** 2).sum(axis=1) <= reach**2
        in_order: Indices = near[brushed][np.argsort(share[brushed], kind="stable")]
        return in_order

    def draw_lines(
        self,
        canvas: Canvas,
        owners: Assignment,
        trucks: Points,
        liveries: Sequence[Livery],
        only: Flags | slice = slice(None),
    ) -> None:
        if len(self.shown) > _FEW:
            return
        fade, width = (0.35, 2.2) if self.are_buildings else (0.55, 1)
        pale = mix(canvas.theme.ground, WHITE, 0.4 * canvas.theme.is_dark)
        colors = [mix(livery.color, pale, fade) for livery in liveries]
        ends = trucks.tolist()
        for spot, owner in zip(self.spots[only].tolist(), owners[only].tolist(), strict=True):
            canvas.line(spot, ends[owner], colors[owner], width)

    def draw(
        self,
        canvas: Canvas,
        owners: Assignment,
        liveries: Sequence[Livery],
        bounces: Mapping[int, float],
    ) -> None:
        """`owners` has the truck of each house in `shown`."""
        if not self.size:
            self._draw_dust(canvas, owners, liveries)
        elif self.are_buildings:
            spots, sizes = self.spots.tolist(), self.sizes.tolist()
            for slot, house in enumerate(self.shown.tolist()):
                if canvas.shows(spots[slot], 1.6 * sizes[slot]):  # with room to bounce
                    self.draw_building(canvas, slot, liveries[owners[slot]], bounces.get(house, 0))
        else:
            self._draw_emblems(canvas, owners, liveries)

    def draw_building(self, canvas: Canvas, slot: int, livery: Livery, bounce: float = 0) -> None:
        house, size = int(self.shown[slot]), float(self.sizes[slot])
        spot = Vector2(*self.spots[slot]) - (0, bounce * size * 0.2)
        size *= 1 + round(bounce * 4) / 24
        orders = self._orders_on_spot[house]
        tower = orders >= _TOWER * self._usual_orders or orders > self.town.orders[house]
        name = self.painted_name(slot, canvas.scale)
        kind = "tower" if tower else canvas.theme.place.house
        if slot in self._on_trucks:  # which may be of its own colour
            canvas.sprite(Sprite(kind, CHARCOAL, silhouette=True), spot, size + 6)
        canvas.sprite(Sprite(kind, livery.color, livery.emblem, bare=bool(name)), spot, size)
        if name:
            style = Type(round(size * (0.27 if tower else 0.32)), "Bold")
            drop = 0.22 if tower else 0.185
            canvas.label(name, spot + Vector2(0, size * drop), style, CHARCOAL)
        if livery.number and size >= 30:
            style = Type(round(size * 0.24), "Bold")
            rise = 0.33 if tower else 0.17
            canvas.label(str(livery.number), spot - (0, size * rise), style, WHITE)

    def painted_name(self, slot: int, scale: float) -> str:
        """A short name goes on the wall, where no line can cross it."""
        names = self.town.house_names
        name = (
            names[self.shown[slot]]
            if names is not None and self.sizes[slot] * scale >= _SMALLEST_NAMED
            else ""
        )
        return name if len(name) <= 2 and len(name.encode()) <= 4 else ""  # or it is too wide

    @property
    def _is_thumbnail(self) -> bool:
        return min(self._camera.frame.size) * self._camera.zoom < _THUMBNAIL

    def _usual_size(self, camera: Camera) -> float:
        count, room = len(self.town.houses), min(camera.frame.size) * camera.zoom
        size = 1.1 * self._spacing * float(np.abs(camera.scale).min())
        if count <= _VILLAGE:  # these keep their buildings even where some stand close
            size = max(size, min(room / 11, 34))
        size = min(size, room / 8.5, _LARGEST_HOUSE)
        size = min(size, _LARGEST_SHAPE) if shaped_classes(self.town) else size
        if size >= (_SMALLEST_HOUSE if count <= _VILLAGE else 28):
            return 2 * round(size / 2)
        if self._is_thumbnail:
            return float(np.clip(size * 0.7, 4, 9))
        return float(np.clip(size, 13 if count <= _FEW else 7, 16))

    def _draw_emblems(self, canvas: Canvas, owners: Assignment, liveries: Sequence[Livery]) -> None:
        pixels = np.rint(self.sizes * canvas.scale).clip(1).astype(np.intp)
        looks = [Sprite("dot", livery.color, livery.emblem or "circle") for livery in liveries]
        look_of = owners.astype(np.intp)
        if classes := shaped_classes(self.town):
            looks = [look._replace(emblem=shape) for look in looks for shape in SHAPES]
            look_of = look_of * len(SHAPES) + classes.codes[self.shown] % len(SHAPES)
        kinds, kind_of = np.unique(pixels * len(looks) + look_of, return_inverse=True)
        sized = (divmod(kind, len(looks)) for kind in kinds.tolist())
        sprites = [(looks[look], size / canvas.scale) for size, look in sized]
        canvas.scatter(sprites, kind_of, self.spots)

    def _draw_dust(self, canvas: Canvas, owners: Assignment, liveries: Sequence[Livery]) -> None:
        area, count = self._camera.rect.inflate(2 * _MARGIN, 2 * _MARGIN), len(self.spots)
        side = 1 if self._is_thumbnail else 4 if count < 6_000 else 3 if count < 12_000 else 2
        canvas.specks(area, self.spots, [livery.color for livery in liveries], owners, side)

    def _one_in_each_cell(self) -> Indices:
        """However large the town, no more houses are drawn than the map has cells."""
        camera, houses = self._camera, self.town.houses
        area = camera.rect.inflate(2 * _MARGIN, 2 * _MARGIN)
        # A border of one cell collects all that is off the map.
        last = (int(area.w / _CELL) + 1, int(area.h / _CELL) + 1)
        corner, scale = camera.to_map(Vector2(area.topleft) - (_CELL, _CELL)), camera.scale / _CELL
        grid = np.full((last[1] + 1, last[0] + 1), -1, np.int32)
        for batch in batches(len(houses)):
            cells = np.subtract(houses[batch].T, corner[:, None], order="C")
            cells *= scale[:, None]
            x, y = (
                axis.clip(0, end, out=axis).astype(np.int32)
                for axis, end in zip(cells, last, strict=True)
            )
            slots = (y * grid.shape[1] + x).astype(np.intp)
            grid.ravel()[slots] = np.arange(batch.start, batch.stop, dtype=np.int32)
        inner = grid[1:-1, 1:-1].ravel()
        return inner.take((inner >= 0).nonzero()[0]).astype(np.intp)  # a mask is slower

    @cached_property
    def _spacing(self) -> float:
        """The usual distance to the next house, estimated from a sample in a large town."""
        houses = self.town.houses
        sample = houses[:: 1 + len(houses) // 2000]
        some = sample[:: 1 + len(sample) // 60]
        squares = sum((some[:, axis, None] - sample[:, axis]) ** 2 for axis in (0, 1))
        gaps = np.where(squares > 0, squares, np.inf).min(axis=1, initial=np.inf)
        if not len(gaps):
            return np.inf
        return float(np.sqrt(np.sort(gaps)[len(gaps) // 2] * len(sample) / len(houses)))

    @cached_property
    def _orders_on_spot(self) -> Floats:
        """Flats are houses on one spot, and are drawn as one block."""
        houses, orders = self.town.houses, self.town.orders
        if len(houses) > _MOST_SPRITES:
            return orders
        _, spots = np.unique(houses @ (1, 1j), return_inverse=True)
        return np.asarray(np.bincount(spots, orders)[spots])

    @cached_property
    def _usual_orders(self) -> float:
        orders = self.town.orders[:: 1 + len(self.town.orders) // 2000]
        orders = np.sort(orders[orders > 0])
        return max(float(orders[(len(orders) - 1) // 2]), 1e-200) if len(orders) else 1.0
