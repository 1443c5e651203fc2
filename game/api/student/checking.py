"""Trying a student's step on several towns, against the consultant's."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from game.api.student.calling import NoAnswer, Step, answer, as_step, same, spot
from game.api.student.slips import SLIPS, Slip, Trial
from game.engine.arrays import Points
from game.engine.batch import nearest_and_clearance
from game.engine.plan import nearest_plan
from game.engine.town import Town
from game.files.drawing.markup import IF_TRUSTED, TRUST_NOTICE, output, safe
from game.files.drawing.town_map import NOTEBOOK, TownMap
from game.rules.dice import Dice
from game.rules.truck_names import name_trucks
from game.rules.wording import counted, listed

_SIX = [(0, 1), (1, 6), (5, 5), (7, 1), (12, 9), (14, 8)]  # the usual slips show on them
_ROLLED = ((15, 3), (24, 4), (9, 1), (60, 5), (150, 7))  # houses and trucks
_MOST_NAMED = 8


class Difference(NamedTuple):
    trial: Trial
    given: Points | None  # None if the function gave no trucks at all


@dataclass(frozen=True)
class Report:
    """True if the step is right on ordinary towns. Notes never make it false."""

    message: str
    slip: str | None = None  # its name, if it is one of the usual ones
    notes: tuple[str, ...] = ()
    difference: Difference | None = None  # the first

    def __bool__(self) -> bool:
        return self.difference is None

    def __repr__(self) -> str:
        return "\n".join([self.message, *(f"Note: {note}" for note in self.notes)])

    def _repr_svg_(self) -> str | None:
        if self.difference is None:
            return None
        trial, given = self.difference
        right, names = trial.moved(), name_trucks(len(trial.trucks))
        yours = right if given is None else given
        crosses = np.where(same(yours, right, trial.town.houses)[:, None], np.nan, yours)
        in_view = [trial.trucks, crosses[(np.abs(crosses) < 1e6).all(axis=1)]]
        town_map = TownMap(trial.town, names, NOTEBOOK, in_view)
        plan = nearest_plan(trial.town, trial.trucks).with_trucks(right)
        legend = "Small squares: where the trucks stood. Numbers: where they belong."
        return town_map.picture(
            [
                *town_map.titled(
                    "The first difference", legend + " Crosses: yours." * (given is not None)
                ),
                *town_map.frame(),
                *town_map.houses(plan),
                *town_map.trails(trial.trucks, right),
                *town_map.trucks(right),
                *town_map.crosses(crosses),
                *town_map.key(plan),
            ]
        )

    def _repr_html_(self) -> str:
        verdict, *more = self.message.split("\n")
        said = "".join(f"<p>{safe(line)}</p>" for line in more)
        notes = "".join(f"<p><i>Note:</i> {safe(note)}</p>" for note in self.notes)
        drawn = f"{TRUST_NOTICE}<div {IF_TRUSTED}>{self._repr_svg_()}</div>" * (not self)
        return output(f"<p><b>{safe(verdict)}</b></p>", said, drawn, notes)


def check_step(step: Step) -> Report:
    """Try `step(houses, trucks)`, which returns the trucks after one reassignment and move."""
    step, trials = as_step(step), ordinary_trials()
    answers = [_attempt(step, trial) for trial in trials]
    for trial, given in zip(trials, answers, strict=True):
        if isinstance(given, NoAnswer):
            return Report(
                f"Not yet.\nOn {trial.about}: {given}", difference=Difference(trial, None)
            )
        if not same(given, trial.moved(), trial.town.houses).all():
            slip = _recognised(trials, answers)
            lines = [
                f"Not yet. The slip looks like: {slip.name}." if slip else "Not yet.",
                _first_difference(trial, given),
                *([slip.advice] if slip else _on_order(trial, given)),
            ]
            return Report("\n".join(lines), slip and slip.name, (), Difference(trial, given))
    agreed = f"Right. Your step agrees with k-means in all {len(trials)} trials."
    return Report(agreed, notes=(*_on_ties(step), *_on_idle_trucks(step), *_on_arrays(step)))


@cache
def ordinary_trials() -> tuple[Trial, ...]:
    """With no tie and no idle truck. The first two are small enough to redo by hand."""
    six = _lettered(np.array(_SIX, np.float64))
    first = Trial("six houses and 2 trucks", six, np.array([(2.0, 2.0), (10.0, 5.0)]))
    second = Trial("the same six houses, a step later", six, first.moved(), first.trucks)
    return first, second, *(_rolled(*sizes) for sizes in _ROLLED)


def _rolled(houses: int, trucks: int) -> Trial:
    """On both sides of 0, and in tenths once it is too large to redo by hand."""
    for roll in count():
        dice = Dice(f"check/{houses}/{roll}")
        spots = np.array([dice.spot() for _ in range(houses + trucks)]) - 30.0
        spots /= 10 if houses > 20 else 1
        owners, clearance = nearest_and_clearance(spots[None, :houses], spots[None, houses:])
        if clearance[0] > 1e-3 and len(set(owners[0].tolist())) == trucks:
            break
    about = f"{houses} houses and {counted(trucks, 'truck')}"
    return Trial(about, _lettered(spots[:houses]), spots[houses:])


def _lettered(houses: Points) -> Town:
    few = len(houses) <= len(ascii_uppercase)
    return Town(houses, house_names=list(ascii_uppercase[: len(houses)]) if few else None)


def _attempt(step: Step, trial: Trial) -> Points | NoAnswer:
    try:
        return answer(step, trial.town.houses, trial.trucks)
    except NoAnswer as failure:
        return failure


def _recognised(trials: tuple[Trial, ...], answers: list[Points | NoAnswer]) -> Slip | None:
    """One that explains every answer given. A truck with no houses may be anywhere."""

    def explains(slip: Slip, trial: Trial, given: Points | NoAnswer) -> bool:
        if isinstance(given, NoAnswer):
            return True
        slipped = slip.step(trial)
        return bool((same(given, slipped, trial.town.houses) | np.isnan(slipped[:, 0])).all())

    both = list(zip(trials, answers, strict=True))
    return next((slip for slip in SLIPS if all(explains(slip, *pair) for pair in both)), None)


def _first_difference(trial: Trial, given: Points) -> str:
    town, right = trial.town, trial.moved()
    truck = int(same(given, right, town.houses).argmin())
    own = np.flatnonzero(nearest_plan(town, trial.trucks).assignment == truck).tolist()
    houses = counted(len(own), "house")
    if len(own) <= _MOST_NAMED:
        houses = listed([f"{town.house_name(house)} {spot(town.houses[house])}" for house in own])
    return (
        f"On {trial.about}: the {name_trucks(truck + 1)[truck]} truck, trucks[{truck}], stands at "
        f"{spot(trial.trucks[truck])} and is the nearest for {houses}. The mean is "
        f"{spot(right[truck])}, but your step puts it at {spot(given[truck])}."
    )


def _on_order(trial: Trial, given: Points) -> Iterator[str]:
    these, those = (trucks[trucks[:, 0].argsort()] for trucks in (given, trial.moved()))
    if same(these, those, trial.town.houses).all():
        yield "The places are right, in another order. Return the trucks in the order given."


def _on_ties(step: Step) -> Iterator[str]:
    trial = Trial("", Town([(0, 0), (1, 3), (4, 1), (8, 0), (9, 3)]), np.array([(2.0, 1), (6, 1)]))
    given, rule = _attempt(step, trial), "The game gives such a house to the first of them."
    if isinstance(given, NoAnswer):
        yield f"With a house equally near two trucks, your step fails. {given} {rule}"
    elif not same(given, trial.moved(), trial.town.houses).all():
        yield f"With a house equally near two trucks, your step chooses otherwise. {rule}"


def _on_idle_trucks(step: Step) -> Iterator[str]:
    first = ordinary_trials()[0]
    trial = first._replace(trucks=np.insert(first.trucks, 1, (40, 40), axis=0))
    given, rule = _attempt(step, trial), "The game sends it to the house that is served worst."
    if isinstance(given, NoAnswer):
        yield f"With a truck that has no houses, your step fails. {given} {rule}"
    elif not np.isfinite(given).all():
        yield f"A truck with no houses ends up at NaN, since they have no mean. {rule}"
    elif (given[1] == trial.trucks[1]).all():
        yield f"A truck with no houses stays where it is, which is a fair choice. {rule}"
    elif not same(given, trial.moved(), trial.town.houses).all():
        yield f"A truck with no houses goes to {spot(given[1])}. {rule}"


def _on_arrays(step: Step) -> Iterator[str]:
    """Two traps of NumPy's that do no harm here, but will in the student's own loop."""
    trial = ordinary_trials()[1]  # whose trucks are whole numbers, and whose means are not
    changed = []

    def watched(houses: Points, trucks: Points) -> object:
        moved = step(houses, trucks)
        changed.append(not np.array_equal(trucks, trial.trucks))
        return moved

    _attempt(watched, trial)
    if any(changed):
        yield "Your step changes the trucks that it is given, so a loop cannot compare old and new."
    whole = _attempt(lambda houses, trucks: step(houses, trucks.astype(int)), trial)
    if not (isinstance(whole, NoAnswer) or same(whole, trial.moved(), trial.town.houses).all()):
        yield "Given trucks as integers, your step drops the means' decimals. Use astype(float)."
