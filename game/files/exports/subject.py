"""A plan with all that an export says about it, and the consultant's run that goes with it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.engine.arrays import Floats, Points
from game.engine.consultant import HalfStep
from game.engine.costs import distances, loads, sizes
from game.engine.plan import Plan
from game.engine.restarts import RunOptions, run
from game.engine.tasks import Stream
from game.engine.town import Town
from game.files.original import Original
from game.files.positions import in_file_units
from game.rules.story import Scenery

_HOUSES_AT_ONCE = 1_000


class Service(NamedTuple):
    """What one truck does. Rides are to houses that order, and their mean is by orders."""

    houses: int
    orders: float
    mean_ride: float | None
    longest_ride: float | None
    parked_at: str | None


@dataclass(frozen=True)
class Subject:
    town: Town
    plan: Plan  # the player's, the consultant's or the best
    truck_names: tuple[str, ...]
    start: Plan | None = None  # None where the level keeps the consultant's run a secret
    options: RunOptions = field(default_factory=RunOptions)
    scenery: tuple[Scenery, ...] = ()
    original: Original | None = None  # the table that these very houses were read from
    title: str = ""  # whose plan it is

    def run(self) -> Stream[HalfStep]:
        assert self.start is not None
        return run(self.town, self.start, self.options)

    @cached_property
    def rides(self) -> Floats:
        return distances(self.town, self.plan)

    @cached_property
    def trucks(self) -> Points:
        return in_file_units(self.town, self.plan.trucks)

    def measured(self, heading: str) -> str:
        """The heading of a distance, with its unit."""
        unit = self.town.units.distance
        return f"{heading}_{unit}" if unit else heading

    def services(self) -> Iterator[Service]:
        town, plan = self.town, self.plan
        fleet = zip(sizes(plan).tolist(), loads(town, plan).tolist(), plan.trucks, strict=True)
        for truck, (houses, load, spot) in enumerate(fleet):
            own = np.flatnonzero((plan.assignment == truck) & (town.orders > 0))
            rides, hosts = self.rides[own], town.houses_at(spot)
            yield Service(
                houses,
                load,
                float((rides * town.orders[own]).sum() / load) if load else None,
                float(rides.max()) if load else None,
                town.house_name(int(hosts[0])) if hosts.size else None,
            )

    def house_names(self, houses: slice) -> list[str]:
        return [self.town.house_name(house) for house in range(len(self.town))[houses]]

    def rows(self, houses: slice) -> Sequence[int]:
        """Where the houses stand in their file."""
        if self.original is None:
            return range(1, len(self.town) + 1)[houses]
        return list(map(int, self.original.numbers[houses]))

    def source_columns(self, ours: Collection[str]) -> dict[str, int]:
        """The file's own columns, under headings that differ from these and from each other.

        One that we already write, under its own heading or for want of one, is left out.
        """
        if self.original is None:
            return {}
        table, roles = self.original.table, self.original.roles
        taken = {heading.casefold() for heading in ours}
        written = {column: role for role, column in roles.items() if role != "truck"}
        columns = {}
        for column, heading in enumerate(table.headings):
            role = written.get(column)
            is_axis = role in ("x", "y") and heading in (self.town.axes or ())
            if role and (is_axis or heading.casefold() in (role, "")):
                continue
            if table.geometry and column < 2 and role:
                continue
            heading = heading or table.labels[column]
            while heading.casefold() in taken:
                heading = f"source_{heading}"
            taken.add(heading.casefold())
            columns[heading] = column
        return columns

    def batches(self, columns: Collection[int]) -> Iterator[tuple[slice, list[list[str]]]]:
        """A few houses at a time, with their cells in these columns of the file."""
        if self.original and columns:
            return self.original.cells(list(columns))
        firsts = range(0, len(self.town), _HOUSES_AT_ONCE)
        return (
            (slice(first, min(first + _HOUSES_AT_ONCE, len(self.town))), []) for first in firsts
        )
