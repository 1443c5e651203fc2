"""From what a person typed to what the engine takes: the obvious meaning, or `BadInput`."""

import re
import warnings
from contextlib import suppress
from os import PathLike
from reprlib import repr as brief
from typing import Any, get_args

import numpy as np

from game.engine.arrays import Points, float_array
from game.engine.errors import BadInput
from game.engine.limits import MAX_COORDINATE, check_choice, check_seed, check_trucks
from game.engine.plan import Plan, nearest_plan
from game.engine.town import Town, on_a_street
from game.files.load import Loaded, load_array
from game.rules.level import Level


def as_number(what: str, given: Any) -> float:
    if not isinstance(given, bool | np.bool_ | complex) and np.isscalar(given):
        with suppress(TypeError, ValueError, OverflowError):
            return float(given)  # type: ignore[arg-type]
    raise BadInput(f"The {what} must be a number, not {brief(given)}.")


def as_whole(what: str, given: Any) -> int:
    if isinstance(given, int | np.integer) and not isinstance(given, bool):
        return int(given)  # a float would round a long seed
    if not (number := as_number(what, given)).is_integer():
        raise BadInput(f"The {what} must be a whole number, not {brief(given)}.")
    return int(number)


def as_count(given: Any) -> int:
    check_trucks(count := as_whole("number of trucks", given))
    return count


def as_seed(given: Any) -> int:
    check_seed(seed := as_whole("seed", given))
    return seed


def as_flag(what: str, given: Any) -> bool:
    if not (np.isscalar(given) and given in (True, False)):
        raise BadInput(f"`{what}` must be True or False, not {brief(given)}.")
    return bool(given)


def as_choice(what: str, given: Any, choices: Any) -> Any:
    """One of a `Literal`'s words, whatever its capitals, spaces and hyphens."""
    word = re.sub(r"[\s_-]", "", str(given)).lower()
    if word not in get_args(choices):
        check_choice(what, str(given), get_args(choices))
    return word


def as_town(given: Any) -> Town:
    """A town, a level's town, houses, or a DataFrame that names their columns among others."""
    if isinstance(town := getattr(given, "town", given), Town):
        return town
    if isinstance(given, str | PathLike):
        raise BadInput(f"A town belongs here. Read it with load_level({str(given)!r}).")
    if len(getattr(given, "columns", ())) > 2:
        return told(load_array(given), stacklevel=4).town
    return Town(given)


def told(loaded: Loaded, stacklevel: int) -> Level:
    """The level, once the reader's remarks and guesses have been raised as a warning."""
    if loaded.notes or loaded.assumes:
        warnings.warn("\n".join([loaded.summary, *map(str, loaded.notes)]), stacklevel=stacklevel)
    return loaded.level


def as_positions(given: Any) -> Points:
    """Rows of x, y; one such pair; or the trucks of a plan."""
    if plan := _plan_in(given):
        return plan.trucks
    points = on_a_street(float_array("trucks", given))
    if points.shape == (2,):
        points = points[None]
    if points.ndim != 2 or points.shape[1] != 2 or not len(points):
        raise BadInput(
            f"Trucks need one row of x, y each, as place_trucks gives, not shape {points.shape}."
        )
    usable = (np.abs(points) <= 10 * MAX_COORDINATE).all(axis=1)
    if not usable.all():
        raise BadInput(f"Truck {usable.argmin() + 1} needs an x and a y that are on the map.")
    return points


def as_trucks(given: Any) -> Points:
    check_trucks(len(trucks := as_positions(given)))
    return trucks


def as_plan(town: Town, given: Any) -> Plan:
    """A plan of this town, or trucks, which then serve their nearest houses."""
    plan = _plan_in(given)
    if plan is None:
        return nearest_plan(town, as_trucks(given))
    if not plan.is_for(town):
        raise BadInput(
            "This plan is for another town, or for other units. "
            "nearest_plan(town, plan.trucks) makes one for this town."
        )
    return plan


def _plan_in(given: Any) -> Plan | None:
    """A plan itself, that of a half-step, a best plan or a row, or a level's start."""
    held = (given, getattr(given, "plan", None), getattr(given, "start", None))
    return next((plan for plan in held if isinstance(plan, Plan)), None)
