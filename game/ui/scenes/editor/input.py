"""Turns pointing in the editor into edits. A whole stroke is one edit."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle, pairwise, starmap
from typing import NamedTuple, Protocol

import numpy as np
from msgspec.structs import replace

from game.engine.arrays import Floats, Indices, Points
from game.engine.errors import BadInput
from game.rules.goals.wish_kinds import Parks
from game.rules.level import Mark, Site
from game.rules.town_editor import Draft
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.scenes.editor.tools import SITES, WISHES, EditorTool
from game.ui.scenes.editor.wishing import Pointed, wish_between

SPRAY_RADIUS = 36  # points
_PUFF = 4  # houses
_PUFF_SPACING = 14  # points
_SITE_REACH = 18  # points


class Editor(Protocol):
    def keep(self, draft: Draft) -> None: ...
    def rename_house(self, house: int) -> None: ...
    def change_wish(self, number: int) -> None: ...


class Thing(NamedTuple):
    """What is at a point of the map: one of these at most."""

    house: int | None = None
    truck: int | None = None
    mark: tuple[Mark, int] | None = None


class EditorInput(MapPointer):
    edits = True

    def __init__(
        self, view: MapView, draft: Draft, editor: Editor, say: Callable[[str], object]
    ) -> None:
        super().__init__(view)
        self.draft = self.preview = draft  # the preview includes the stroke under way
        self.tool: EditorTool = "place"
        self.orders: float = 1
        self.wish_plates: list[FRect] = []  # where the wishes were last laid out
        self._editor, self._say = editor, say
        self._held = Thing()
        self._first: Pointed | None = None  # of a wish's two ends
        self._grip = self._last = Vector2()
        self._path: list[Vector2] = []  # of the stroke, since it was last caught up with
        self._random = np.random.default_rng()

    @property
    def anchor(self) -> Vector2 | None:
        """Where the wish that is being made began."""
        return self.view.camera.spot(self._first.place) if self.stroking and self._first else None

    def site_spots(self, draft: Draft, kind: Site) -> list[Vector2]:
        spots = self.view.file_spots(np.reshape(draft.sites(kind), (-1, 2)))
        return [Vector2(spot) for spot in spots.tolist()]

    def stops(self) -> list[Vector2]:
        if self.tool in ("place", "spray", "truck", "parks", *SITES):
            return []
        marks = [spot for kind in SITES for spot in self.site_spots(self.draft, kind)]
        marks += [Vector2(plate.center) for plate in self.wish_plates]
        return super().stops() + (marks if self.tool in ("move", "erase", "rename") else [])

    def click(self, point: Vector2) -> bool:
        draft, (house, truck, mark) = self.draft, self._thing_at(point)
        self.preview, self._first, self._path = draft, None, []
        place = self._places([point])
        if self.tool == "serves":
            self._last, self._first = point, self._pointed(point)
        elif self.tool == "move" or self.tool in WISHES or (mark and self.tool in SITES):
            return self.begin(point)
        elif self.tool == "bays" or self.tool == "plots":
            self._try(partial(draft.put_site, self.tool, place[0]))
        elif self.tool == "place":
            self._try(lambda: draft.add_houses(place, self.orders))
        elif self.tool == "spray":
            self._puff([point])
        elif self.tool == "truck":
            self._try(lambda: draft.add_truck(place[0]))
        elif self.tool == "erase" and mark:
            self._try(lambda: draft.erase_mark(*mark))
        elif self.tool == "erase" and truck is not None:
            self._try(lambda: draft.remove_truck(truck))
        elif self.tool == "rename" and mark and mark[0] == "wishes":
            self._editor.change_wish(mark[1])
        elif self.tool == "rename" and house is not None:
            self._editor.rename_house(house)
        elif self.tool == "assign" and house is not None:
            self._try(lambda: draft.pass_on(house))
        elif house is not None:
            self._brush(np.array([house]))
        self.finish()
        return False

    def begin(self, point: Vector2) -> bool:
        self.preview, self._last, self._held, self._first = self.draft, point, Thing(), None
        self._path = []
        if self.tool in ("spray", "erase", "orders"):
            return True
        if self.tool in WISHES:
            first = self._pointed(point)
            if self.tool == "parks" or (first.house and self.tool != "serves"):
                self._first = first
            return self._first is not None
        house, truck, mark = self._thing_at(point)
        if self.tool != "move" and not self.view.houses.size:
            house = None  # in a city, a drag would nearly always pick up some speck unseen
        if house is not None:
            self._grip = self.view.house_spot(house) - point
        elif truck is not None:
            self._grip = self.view.trucks.grip(truck, point)
        elif mark:
            self._grip = self._mark_spot(*mark) - point
        else:
            return False
        self._held = Thing(house, truck, mark)
        return True

    def extend(self, point: Vector2) -> None:
        self._path.append(point)

    def catch_up(self) -> None:
        """An edit copies the town, so all that the stroke did in one frame is one edit."""
        if not self._path:
            return
        path, self._path = self._path, []
        (house, truck, mark), point = self._held, path[-1]
        place = self._places([point + self._grip])[0]
        if self._first:
            self._last, self.preview = point, self.draft
            with suppress(BadInput):  # it is told when the stroke ends
                self.preview = self._wished(self._first)
        elif house is not None:
            self._try(lambda: self.draft.move_house(house, place))
        elif truck is not None:
            self._try(lambda: self.preview.move_truck(truck, place))
        elif mark:
            self._try(lambda: self._mark_moved(*mark, place))
        elif self.tool == "spray":
            self._puff([puff for corner in path for puff in self._puffs_to(corner)])
        else:
            along = partial(self.view.houses.along, self.view.camera)
            self._brush(np.concatenate([*starmap(along, pairwise([self._last, *path]))]))
            self._last = point

    def finish(self) -> None:
        self.catch_up()
        if self._first:
            self._try(partial(self._wished, self._first))
        if self.preview is not self.draft:
            self._editor.keep(self.preview)
            if self.tool == "serves":  # pointing cannot say how many
                self._editor.change_wish(len(self.draft.wishes) - 1)

    def _thing_at(self, point: Vector2) -> Thing:
        """The topmost that the tool can take. The tool for a site reaches it under a truck."""
        gaps = [
            (spot.distance_to(point), kind, site)
            for kind in SITES
            for site, spot in enumerate(self.site_spots(self.draft, kind))
        ]
        near = min((gap for gap in gaps if gap[0] <= _SITE_REACH), default=None)
        site = Thing(mark=near[1:] if near else None)
        if self.tool in SITES and near:
            return site
        for number, (wish, plate) in enumerate(
            zip(self.draft.wishes, self.wish_plates, strict=False)
        ):
            movable = self.tool == "move" and isinstance(wish, Parks)
            if (movable or self.tool in ("erase", "rename")) and plate.collidepoint(point):
                return Thing(mark=("wishes", number))
        under = Thing(*self.under(point))
        return site if under == Thing() else under

    def _mark_spot(self, kind: Mark, number: int) -> Vector2:
        if kind != "wishes":
            return self.site_spots(self.draft, kind)[number]
        wish = self.draft.wishes[number]
        assert isinstance(wish, Parks)  # the others go where their houses go
        return Vector2(*self.view.file_spots(np.array([(wish.x, wish.y)]))[0])

    def _mark_moved(self, kind: Mark, number: int, place: Floats) -> Draft:
        if kind != "wishes":
            return self.draft.put_site(kind, place, number)
        x, y = self.draft.in_file(place)
        return self.draft.put_wish(replace(self.draft.wishes[number], x=x, y=y), number)

    def _pointed(self, point: Vector2) -> Pointed:
        draft, (house, truck) = self.draft, self.under(point)
        return Pointed(
            self._places([point])[0],
            "" if house is None else draft.town.house_name(house),
            "" if truck is None else draft.truck_names[truck],
        )

    def _wished(self, first: Pointed) -> Draft:
        wish = wish_between(self.tool, self.draft, first, self._pointed(self._last))
        return self.draft.put_wish(wish)

    def _brush(self, houses: Indices) -> None:
        if len(houses) and self.tool == "erase":
            self._try(lambda: self.preview.erase_houses(houses))
        elif len(houses) and self.tool == "orders":
            self._try(lambda: self.preview.set_orders(houses, self.orders))

    def _puffs_to(self, point: Vector2) -> list[Vector2]:
        start, count = self._last, int(self._last.distance_to(point) / _PUFF_SPACING)
        if count or self.preview is self.draft:  # the shortest stroke still sprays once
            self._last, count = point, max(1, count)
        return [start.lerp(point, (puff + 1) / count) for puff in range(count)]

    def _puff(self, points: list[Vector2]) -> None:
        if not points:
            return
        scatter = self._random.normal(0, SPRAY_RADIUS / 2, (len(points) * _PUFF, 2)).tolist()
        places = self._places([point + way for point, way in zip(cycle(points), scatter)])
        self._try(lambda: self.preview.add_houses(places, self.orders))

    def _places(self, spots: list[Vector2]) -> Points:
        """Rounded to what the pointer can tell apart, so that saved files stay readable."""
        camera = self.view.camera
        digits = math.ceil(math.log10(abs(camera.scale[0])))
        return np.array([camera.to_map(self.view.on_map(spot)) for spot in spots]).round(digits)

    def _try(self, edit: Callable[[], Draft]) -> None:
        try:
            self.preview = edit()
        except BadInput as refusal:
            self._say(str(refusal))
            return
        self.view.show(self.preview)
