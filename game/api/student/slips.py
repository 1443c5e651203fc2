"""The usual slips, each as the step that a student who makes it would have written."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.engine.arrays import Floats, Indices, Points
from game.engine.centers import Center, move_trucks
from game.engine.consultant import settle
from game.engine.plan import nearest_plan
from game.engine.town import Town


class Trial(NamedTuple):
    about: str  # as in "on six houses"
    town: Town
    trucks: Points
    earlier: Points | None = None  # the trucks a step ago, if this is a second step

    def moved(self, center: Center = "mean") -> Points:
        """Where the consultant's own step puts the trucks."""
        return move_trucks(self.town, nearest_plan(self.town, self.trucks), center).trucks


class Slip(NamedTuple):
    name: str
    advice: str
    step: Callable[[Trial], Points]  # NaN for a truck that it leaves with no houses


def _offsets(trial: Trial) -> Floats:
    return trial.town.houses[:, None] - trial.trucks


def _distances(trial: Trial) -> Floats:
    return np.asarray(np.linalg.norm(_offsets(trial), axis=2))


def _centers(
    trial: Trial, costs: Floats | None = None, center: Callable[..., Floats] = np.mean
) -> Points:
    """Each house goes to the truck for which `costs` is least, and each truck to their centre."""
    owners: Indices = (_distances(trial) if costs is None else costs).argmin(axis=1)
    groups = (trial.town.houses[owners == truck] for truck in range(len(trial.trucks)))
    return np.array([center(own, axis=0) if len(own) else (np.nan, np.nan) for own in groups])


def _with_the_truck(trial: Trial) -> Points:
    counts = np.bincount(_distances(trial).argmin(axis=1))[:, None]
    return np.asarray((trial.moved() * counts + trial.trucks) / (counts + 1))


def _kept_groups(trial: Trial) -> Points:
    return (trial if trial.earlier is None else trial._replace(trucks=trial.earlier)).moved()


def _midrange(houses: Points, axis: int) -> Floats:
    return np.asarray((houses.min(axis) + houses.max(axis)) / 2)


def _rounded(rounding: Callable[[Points], Points]) -> Slip:
    advice = "The means are rounded. A truck may park anywhere, so keep them as floats."
    return Slip("rounding", advice, lambda trial: rounding(trial.moved()))


_MEDIAN = "That is the median of its houses. k-means moves a truck to their mean."
_SWAPPED = "Somewhere x and y have changed places. Column 0 is x and column 1 is y."
_REASSIGN = "First send every house to its nearest truck, then move each truck to its own houses."

SLIPS = (
    Slip("median", _MEDIAN, lambda trial: _centers(trial, center=np.median)),
    Slip("median", _MEDIAN, lambda trial: trial.moved("median")),
    Slip("axes swapped", _SWAPPED, lambda trial: trial.moved()[:, ::-1]),
    Slip(
        "axes swapped",
        _SWAPPED,
        lambda trial: _centers(trial, _distances(trial._replace(trucks=trial.trucks[:, ::-1]))),
    ),
    Slip(
        "Manhattan distance",
        "It picks the nearest truck by |dx| + |dy|. Scooters ride straight: use dx² + dy².",
        lambda trial: _centers(trial, np.abs(_offsets(trial)).sum(axis=2)),
    ),
    Slip("no reassignment", f"The trucks come back unmoved. {_REASSIGN}", lambda t: t.trucks),
    Slip(
        "no reassignment",
        f"Every truck goes to the mean of the whole town. {_REASSIGN}",
        lambda trial: np.broadcast_to(trial.town.houses.mean(axis=0), trial.trucks.shape),
    ),
    Slip(
        "no reassignment",
        "The houses keep the trucks of the step before. Find the nearest anew at every step.",
        _kept_groups,
    ),
    Slip(
        "farthest truck",
        "Each house goes to its farthest truck. Take the least distance, as argmin does.",
        lambda trial: _centers(trial, -_distances(trial)),
    ),
    Slip(
        "one axis",
        "It measures distance along x alone. Use dx² + dy².",
        lambda trial: _centers(trial, np.abs(_offsets(trial)[..., 0])),
    ),
    Slip(
        "sum before squaring",
        "It takes (dx + dy)² for the distance. Square first, then add: dx² + dy².",
        lambda trial: _centers(trial, _offsets(trial).sum(axis=2) ** 2),
    ),
    Slip(
        "no division",
        "That is the sum of its houses. Divide by how many they are.",
        lambda trial: _centers(trial, center=np.sum),
    ),
    Slip(
        "wrong count",
        "It divides by all the town's houses. Divide by the truck's own.",
        lambda trial: _centers(trial, center=np.sum) / len(trial.town),
    ),
    Slip(
        "truck in the mean",
        "The truck's old position is counted as one of its houses. Leave it out.",
        _with_the_truck,
    ),
    Slip(
        "midrange",
        "That is halfway between the outermost houses. The mean counts every house.",
        lambda trial: _centers(trial, center=_midrange),
    ),
    _rounded(np.trunc),
    _rounded(np.floor),
    _rounded(lambda means: means.round()),
    _rounded(lambda means: means.round(1)),
    _rounded(lambda means: means.round(2)),
    Slip(
        "whole run",
        "That is where the whole loop ends. One step is one reassignment and one move.",
        lambda trial: settle(trial.town, nearest_plan(trial.town, trial.trucks)).plan.trucks,
    ),
)
