"""Calling a student's function, and putting into words what went wrong with the call."""

import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from reprlib import repr as brief
from typing import Any

import numpy as np

from game.engine.arrays import Flags, Points
from game.engine.errors import BadInput
from game.rules.wording import counted, shortened

Step = Callable[[Points, Points], Any]


class NoAnswer(BadInput):
    """The function failed, or returned something other than trucks."""


def as_step(given: Any) -> Step:
    if not callable(given):
        raise BadInput(
            f"A function belongs here, not {brief(given)}. Give its name without calling it: "
            "step(houses, trucks) should return the trucks after one reassignment and move."
        )
    return given  # type: ignore[no-any-return]


def answer(step: Step, houses: Points, trucks: Points) -> Points:
    """It gets copies, which it may change. The mean of no houses is NaN, without a warning."""
    try:
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            given = step(np.array(houses, order="C"), np.array(trucks))
            with suppress(TypeError, ValueError, OverflowError):
                if (moved := np.array(given, dtype=np.float64)).shape == trucks.shape:
                    return moved
    except Exception as error:
        raise NoAnswer(_raised(step, error)) from error
    wanted = f"a row of x, y for each of {counted(len(trucks), 'truck')}"
    raise NoAnswer(f"It should return {wanted}, but {_described(given, len(houses))}.")


def _raised(step: Step, error: Exception) -> str:
    """With the last line in the student's own file, where that can be read."""
    file = getattr(getattr(step, "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    where = f" at `{shortened(own[-1].line, 80)}`" if own and own[-1].line else ""
    return f"It raised {type(error).__name__}{where}: {shortened(str(error), 200).rstrip('.')}."


def _described(given: Any, houses: int) -> str:
    if given is None:
        return "it returned None. It may lack a `return`"
    try:
        shape = np.array(given, dtype=np.float64).shape
    except (TypeError, ValueError, OverflowError):
        if isinstance(given, tuple):
            return f"it returned {counted(len(given), 'thing')}. Return the trucks alone"
        return f"it returned {brief(given)}"
    if shape == (houses,):
        return "it returned a number for each house. After reassigning, move the trucks too"
    hint = ". A mean of houses needs axis=0" * (len(shape) == 1)
    return f"it returned shape {shape}{hint}"


def spot(point: Points) -> str:
    x, y = (f"{number + 0:.6g}" for number in point.round(3))
    return f"({x}, {y})"


def same(these: Points, those: Points, houses: Points) -> Flags:
    """For each truck, whether both put it on one spot. There is room for float32's rounding."""
    slack = 1e-5 * np.ptp(houses, axis=0).max() + 1e-12 * np.abs(houses).max()
    return np.asarray(np.isclose(these, those, rtol=0, atol=slack).all(axis=1))
