"""Which working a run shows: what the player has picked, or what a lecturer would point at."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from game.engine.arrays import Indices, Points
from game.engine.centers import Center, move_trucks
from game.engine.plan import Plan, nearest_plan
from game.engine.starts import Start
from game.engine.working import customers_of, distances, mean_sums
from game.ui.map.playback import Playback
from game.ui.map.pointer import MapPointer
from game.ui.map.view import MapView
from game.ui.panels.loop import draw_loop
from game.ui.platform.geometry import FRect, Vector2
from game.ui.scene import Context
from game.ui.theme import TARGET
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui
from game.ui.working.card import draw_card
from game.ui.working.explanation import Explanation
from game.ui.working.house import HouseDistances
from game.ui.working.seeding import Seeding, landing
from game.ui.working.silhouette import HouseSilhouette, farthest_house
from game.ui.working.standardizing import Standardizing
from game.ui.working.truck import TruckCenter, TruckMean, TruckWorking

_MOST_COMPARED = 2000

Topic = Literal["house", "truck", "silhouette"]
_OTHER_TOPICS: dict[Topic, tuple[str, Topic]] = {
    "house": ("Silhouette", "silhouette"),
    "silhouette": ("Distances", "house"),
}


class Pick(NamedTuple):
    topic: Topic
    which: int  # house or truck


class WorkingPointer(MapPointer):
    """A click picks a house or a truck, or on the ground, nothing."""

    def __init__(self, view: MapView, pick: Callable[[int | None, int | None], object]) -> None:
        super().__init__(view)
        self._pick = pick

    def click(self, point: Vector2) -> bool:
        self._pick(*self.under(point))
        return False


class Explainer:
    """Call `follow` before anything else."""

    def __init__(self, ctx: Context, view: MapView) -> None:
        self._ctx, self._view = ctx, view
        self.pointer = WorkingPointer(view, self._click)
        self.shown: Explanation | None = None
        self.pick: Pick | None = None
        self.guides: bool | None = None  # whether it picks by itself; by default, in a lecture
        self.ends_on_a_silhouette = True
        self.districts: Sequence[Indices] = ()  # the trucks of each town, if the map has several
        self._key: object = None
        self._subject: Pick | None = None  # the player's pick, or its own

    def follow(
        self,
        playback: Playback,
        names: tuple[str, ...],
        center: Center = "mean",
        start: Start | None = None,
        standardizing: bool = False,
        known: bool = False,
    ) -> None:
        """A run opens with its `standardizing`, unless that is `known`, and its `start`'s draws."""
        self._playback, self._names, self.center, self._start = playback, names, center, start
        self._town, self.pick = playback.current.town, None
        playback.open_with(
            2 * standardizing + len(names) * bool(start), 2 * (standardizing and known)
        )

    @property
    def guiding(self) -> bool:
        return self._ctx.preferences.presenting if self.guides is None else self.guides

    @property
    def placed(self) -> int:
        """How many trucks are on the map."""
        return max(0, len(self._names) + min(0, self._playback.aside) * bool(self._start))

    @property
    def caption(self) -> str:
        """What to say in place of the consultant's account, if anything."""
        playback = self._playback
        if playback.aside > 0:
            return "How well does one house sit in its group? That is its silhouette."
        if self.shown and self.shown.caption:
            return self.shown.caption
        return self._last_landing

    def update(self) -> None:
        """After the playback's. It also brings the map up to date."""
        playback = self._playback
        ends_so = self.guiding and self.ends_on_a_silhouette and len(self._names) > 1
        playback.close_with(int(ends_so and not self.districts))
        key = playback.current, playback.aside, self.pick, self.guiding, self.center
        if key != self._key:
            self._key, self._so_far, self._last_landing = key, self._trucks_so_far(), ""
            self._subject = self._in_view()
            self.shown = self._explain()
            if self._start and playback.at == playback.aside == 0:
                trucks, names = playback.current.plan.trucks, self._names
                self._last_landing = landing(self._town, trucks, names, self._start)
        shape = self.shown.shaped_like if self.shown else None
        self._view.update(self._ctx.clock, self._so_far or playback.plan, shaped_like=shape)

    def draw_map(
        self,
        ui: Ui,
        territories: bool,
        trails: Sequence[Points],
        underlay: Callable[[], object] | None = None,
    ) -> None:
        view, names = self._view, self._names[: self.placed]
        focus = self.shown.focus(ui, view) if self.shown else None
        view.draw(ui, names, territories=territories, trails=trails, underlay=underlay, focus=focus)

    def draw_marks(self, ui: Ui) -> None:
        """Over all else on the map."""
        view, playback, point = self._view, self._playback, self.pointer.point
        if point is not None and playback.aside >= 0:
            house, truck = self.pointer.under(point)
            if house is not None:
                view.ring(ui, [house], ui.theme.muted)
            elif truck is not None:
                ui.ring(view.trucks.center(truck), view.trucks.size * 0.6, ui.theme.muted, 2.5)
        if self.shown:
            arrived = np.array_equal(playback.plan.trucks, playback.current.plan.trucks)
            self.shown.draw(ui, view, arrived)

    def draw_controls(self, ui: Ui, column: Column, brief: bool = False) -> None:
        """The loop, the switch, and the keys."""
        if not self.districts:
            if not brief:
                draw_loop(ui, column, self._playback, self.center)
            flip, tip = self._guide, "Or click any house (H) or truck (T)"
            if ui.presenting:
                ui.shortcut(partial(flip, not self.guiding), "w")
            else:
                row = column.take(TARGET, 2)
                ui.switch(row, "working", "Show the working", self.guiding, flip, ("w",), tip)
        for key, way in (("", 1), ("shift+", -1)):
            ui.shortcut(partial(self._next_house, way), f"{key}h")
            ui.shortcut(partial(self._next_truck, way), f"{key}t")

    def draw_card(self, ui: Ui, rect: FRect) -> None:
        assert self.shown
        pick, buttons = self._subject, []
        if pick and pick.topic != "truck" and not (self._playback.aside or self.districts):
            label, topic = _OTHER_TOPICS[pick.topic]
            swap = partial(self._choose, Pick(topic, pick.which))
            buttons.append(Button("topic", label, swap, ("u",)))
        if self.pick:
            drop = partial(setattr, self, "pick", None)
            buttons.append(Button("unpick", "Put it away", drop, ("escape",), icon="close"))
        if ui.presenting and not self.pick:
            for button in buttons:
                ui.shortcut(button.action, *button.keys)
            buttons = []
        draw_card(ui, rect, self.shown, buttons)

    def _guide(self, on: bool) -> None:
        self.guides, self.pick = on, None

    def _click(self, house: int | None, truck: int | None) -> None:
        pick = None if truck is None else Pick("truck", truck)
        if house is not None:
            pick = Pick(self._house_topic, house)
        self._choose(None if pick == self.pick else pick)

    def _choose(self, pick: Pick | None) -> None:
        playback = self._playback
        if playback.aside >= 0:
            self.pick = pick
            playback.playing &= pick is None  # there is something to read

    @property
    def _house_topic(self) -> Topic:
        return "silhouette" if self.pick and self.pick.topic == "silhouette" else "house"

    def _next_house(self, way: int) -> None:
        """The first is the one most worth a look."""
        pick, house = self._subject, self._switcher()
        house = self._closest_call() if house is None else house
        if pick and pick.topic != "truck":
            house = (pick.which + way) % len(self._town)
        self._choose(Pick(self._house_topic, house))

    def _next_truck(self, way: int) -> None:
        pick = self._subject
        truck = pick.which + way if pick and pick.topic == "truck" else min(0, way)
        self._choose(Pick("truck", truck % len(self._names)))

    def _in_view(self) -> Pick | None:
        playback, pick = self._playback, self.pick
        half, before = playback.current, playback.previous
        if playback.aside < 0:
            return None
        if playback.aside and (pick is None or pick.topic == "house"):
            return Pick("silhouette", pick.which if pick else farthest_house(self._town, half.plan))
        if pick or not self.guiding or self.districts:
            return pick
        if half.action == "move" and half.moved:
            return Pick("truck", int(np.abs(half.plan.spots - before.plan.spots).argmax()))
        if half.action != "reassign" or (half.ending and not half.switched):
            return None
        house = self._switcher()
        return Pick("house", self._closest_call() if house is None else house)

    def _closest_call(self) -> int:
        """The house that is nearest to a border, of the first few thousand."""
        rides = distances(self._town, self._playback.current.plan.trucks, slice(_MOST_COMPARED))
        nearest_two = np.sort(rides, axis=1)[:, :2]
        return int((nearest_two[:, -1] - nearest_two[:, 0]).argmin())

    def _switcher(self) -> int | None:
        """Of the houses that switch now, or else next, one that gains much and is easy to see."""
        playback, town = self._playback, self._town
        at = playback.at - (playback.current.action == "reassign")
        if not 0 <= at < len(playback.half_steps) - 1:
            return None
        before, after = (half.plan for half in playback.half_steps[at : at + 2])
        houses = np.flatnonzero(before.assignment != after.assignment)
        if not len(houses):
            return None
        was, now = (
            np.abs(town.units.trips(after.spots[plan.assignment[houses]], town.spots[houses]))
            for plan in (before, after)
        )
        return int(houses[((was - now) * now).argmax()])

    def _trucks_so_far(self) -> Plan | None:
        """While some are still to be drawn."""
        trucks = self._playback.current.plan.trucks[: self.placed]
        if len(trucks) == len(self._names):
            return None
        return (
            nearest_plan(self._town, trucks)
            if len(trucks)
            else Plan(trucks, np.zeros(len(self._town)))
        )

    def _explain(self) -> Explanation | None:
        playback, town, names = self._playback, self._town, self._names
        half, pick = playback.current, self._subject
        seeded = len(names) * bool(self._start)
        if playback.aside < -seeded:
            return Standardizing(town, done=playback.aside == -seeded - 1)
        if self._start and self._so_far:
            return Seeding(town, self._so_far, names, self._start)
        if pick is None:
            return None
        if pick.topic == "truck":
            return self._explain_truck(pick.which)
        if pick.topic == "silhouette":
            return HouseSilhouette(town, half.plan, pick.which, names)
        own = half.plan.assignment[pick.which]
        among = next((t for t in self.districts if own in t), np.arange(len(names)))
        return HouseDistances(playback.previous, half, pick.which, names, among, not self.districts)

    def _explain_truck(self, truck: int) -> Explanation:
        playback, town, names = self._playback, self._town, self._names
        half = playback.current
        if self.center == "mean" and (sums := mean_sums(town, half.plan, truck)):
            return TruckMean(town, half.plan, truck, names, sums)
        if not len(customers_of(town, half.plan, truck)):
            return TruckWorking(town, half.plan, truck, names)
        setting_out = playback.previous if half.action == "move" else half
        return TruckCenter(town, setting_out.plan, truck, names, self.center, self._goals()[truck])

    def _goals(self) -> Points:
        """Where each truck belongs, from the run itself wherever that has it."""
        playback = self._playback
        for half in playback.half_steps[playback.at : playback.at + 2]:
            if half.action == "move" or half.ending == "settled":
                return half.plan.trucks
        return move_trucks(self._town, playback.current.plan, self.center).trucks
