"""A step's working in words and figures, for `solve --explain` and a worksheet's key."""

from collections.abc import Iterator, Sequence

import numpy as np

from game.engine.arrays import Floats, corners
from game.engine.centers import Center
from game.engine.plan import Plan
from game.engine.town import Town
from game.engine.working import MeanSums, customers_of, mean_sums
from game.rules.arithmetic import decimals_for, decimals_to_tell, figure, sum_of, weight
from game.rules.wording import counted, listed, shortened

_MOST_NAMED = 30


def decimals_in(positions: Floats) -> int:
    return decimals_for(float(np.ptp(corners(positions), axis=0).max()))


def decimals_by_axis(positions: Floats) -> list[int]:
    """One axis may be in thousands, and the other in thousandths."""
    return [decimals_for(width) for width in np.ptp(corners(positions), axis=0).tolist()]


def sums_decimals(town: Town) -> list[int]:
    """For each of the axes that sums are done on."""
    return decimals_by_axis(town.raw.houses if town.units.geographic else town.surveyed)


def written_total(sums: MeanSums, axis: int, decimals: int) -> str:
    """With the digits that its division needs, however small the orders are."""
    return figure(sums.totals[axis], decimals + decimals_for(sums.load) - 2)


def axis_names(town: Town) -> tuple[str, ...]:
    """Of the axes that sums are done on."""
    if town.units.geographic:
        return "km east", "km north"
    names = tuple(shortened(name, 24) for name in town.axes or ("x", "y"))
    return names[:1] if town.is_street else names


def point(position: Sequence[float], decimals: Sequence[int]) -> str:
    """With no commas but the one between x and y."""
    return "({}, {})".format(*(text.replace(",", "") for text in map(figure, position, decimals)))


def decimals_for_nearest(distances: Floats, fewest: int) -> int:
    """Enough that a house's nearest truck is seen to be nearer than the next."""
    nearest, second = np.resize(np.sort(distances), 2)
    return decimals_to_tell(nearest, second, fewest)


def drive(town: Town, before: Plan, after: Plan, truck: int, center: Center) -> Iterator[str]:
    """Whom the truck serves; then, for a mean on a flat map, its sum on each axis."""
    houses = customers_of(town, before, truck)
    if not len(houses):
        stays = (before.trucks[truck] == after.trucks[truck]).all()
        yield f"has no orders, and {'stays' if stays else 'drives to where service is worst'}."
        return
    names = [shortened(town.house_name(house)) for house in houses[:_MOST_NAMED].tolist()]
    whose = listed(names) if len(names) == len(houses) else counted(len(houses), "house")
    sums = mean_sums(town, before, truck) if center == "mean" else None
    yield f"drives to the {center} of {whose}{':' if sums else '.'}"
    if sums:
        decimals = sums_decimals(town)
        for axis, name in enumerate(axis_names(town)):
            yield f"{name} = {_mean(sums, axis, decimals[axis])}"


def _mean(sums: MeanSums, axis: int, decimals: int) -> str:
    terms = sum_of(sums.positions[:, axis], sums.orders, decimals, _MOST_NAMED)[0]
    total, mean = written_total(sums, axis, decimals), figure(sums.mean[axis], decimals)
    load = weight(sums.load)
    return f"({terms}) / {load} = {total} / {load} = {mean}"
