"""What the consultant just did, in plain words."""

from collections.abc import Collection

import numpy as np

from game.engine.centers import Center
from game.engine.consultant import HalfStep
from game.engine.costs import idle_trucks
from game.rules.wording import counted, listed, margin, shortened

_MOST_NAMED = 3
_DESTINATIONS: dict[Center, str] = {
    "mean": "the middle of its houses",
    "median": "the spot with the least gas for its houses",
    "medoid": "the best driveway among its houses",
    "squared_medoid": "the driveway nearest the middle of its houses",
}


def narrate(before: HalfStep, now: HalfStep, names: tuple[str, ...], center: Center) -> str:
    if now.action == "initial":
        return "The consultant studies the plan and reaches for a clipboard."
    if now.action == "move":
        return _drive(before, now, names, center)
    if now.ending == "settled":
        idle = [names[truck] for truck in idle_trucks(now.town, now.plan)]
        rest = f" Idle, with no orders: {_some(idle, 'truck')}." if idle else ""
        return f"Nothing moved and nobody switched, so the consultant stops.{rest}"
    stop = {
        "cap": f" The consultant stops at the cap of {counted(now.step, 'step')}.",
        "tolerance": " No truck drove farther than the tolerance, so the consultant stops.",
        None: "",
    }[now.ending]
    return _switches(before, now, names) + stop


def switchers(
    before: HalfStep, now: HalfStep, watched: Collection[str] = (), most: int = _MOST_NAMED
) -> str:
    """The houses whose truck differs. Of more than `most`, only the `watched` are named."""
    names = [now.town.house_name(house) for house in _switched(before, now)]
    if len(names) <= most:
        return _some(names, "house")
    first = [shortened(name) for name in names if name in watched][:most]
    if not first:
        return counted(len(names), "house")
    return listed([*first, f"{len(names) - len(first):,} more"])


def rescued(before: HalfStep, now: HalfStep) -> list[int]:
    """The trucks that had no orders, and so were sent to a house."""
    drove = (now.plan.trucks != before.plan.trucks).any(axis=1)
    return [truck for truck in idle_trucks(now.town, before.plan) if drove[truck]]


def landing(now: HalfStep, truck: int) -> str:
    """The house that a rescued truck stands at."""
    gaps = np.linalg.norm(now.town.houses - now.plan.trucks[truck], axis=1)
    return shortened(now.town.house_name(int(gaps.argmin())))


def _switched(before: HalfStep, now: HalfStep) -> list[int]:
    return np.flatnonzero(before.plan.assignment != now.plan.assignment).tolist()


def _drive(before: HalfStep, now: HalfStep, names: tuple[str, ...], center: Center) -> str:
    if now.moved == 0:
        return f"Every truck already stands at {_DESTINATIONS[center]}."
    if now.gas > before.gas * (1 + 1e-9):
        rise = margin(now.gas, before.gas)
        if center == "mean":
            return (
                f"Gas rose by {rise}! The middle is best for squared distance, "
                "so far houses pull a truck harder than their gas is worth."
            )
        return f"Gas rose by {rise}: a truck had to leave a better spot to park at a house."
    if idle := [names[truck] for truck in rescued(before, now)]:
        return f"With no orders, {_some(idle, 'truck')} jumped to where service is worst."
    return f"Each truck drives to {_DESTINATIONS[center]}."


def _switches(before: HalfStep, now: HalfStep, names: tuple[str, ...]) -> str:
    if now.switched == 0:
        return "Every house already has its nearest truck."
    if now.step == 1:
        verb = "switches" if now.switched == 1 else "switch"
        return f"Every house goes to its nearest truck: {now.switched:,} {verb}."
    if now.switched > _MOST_NAMED:
        return f"The trucks moved, so {now.switched:,} houses are now nearer to another one."
    called, (first, *others) = switchers(before, now), _switched(before, now)
    if others:
        return f"The trucks moved, so houses {called} are now nearer to another one."
    truck = shortened(names[now.plan.assignment[first]])
    return f"The trucks moved, so house {called} is now nearer to {truck}."


def _some(names: list[str], noun: str) -> str:
    few = len(names) <= _MOST_NAMED
    return listed([shortened(name) for name in names]) if few else counted(len(names), noun)
