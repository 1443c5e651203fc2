"""Choosing the wishes that turn a town into a puzzle, from the endings of all its answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

import numpy as np

from game.engine.arrays import Flags, Floats, Indices
from game.rules.dice import HEIGHT, WIDTH, Dice, Spot
from game.rules.goals.wish_kinds import AnyWish, Apart, Gets, Outcomes, Parks, Serves, Together

TIE = 1e-6  # nearer than this, rounding could decide, and machines round differently
_RIBBON = range(18**2, 45**2)  # its length, squared: room for a lamp, yet between neighbours
_CLEAR = 8  # from a wish's drawing to anything else
_RADIUS = 6
_PLACES = ("the square", "the market", "the green", "the yard")
_TARGETS, _SHORTLIST = 6, 18
_INAPT_ONE_IN = 5  # wins at most; where thousands of answers give dozens, a few always are

# A player can picture so many answers one by one. Among more they have to reason back from the
# wishes, which a head count does not allow, and nor does a start that is unlike its ending.
_FEW_ANSWERS, _MOST_SWITCHES = 25, 3


@dataclass(frozen=True)
class Difficulty:
    wishes: range
    share: float  # the most of the answers that may win; one always may
    steps: range  # of the intended answer
    clearance: float  # its least, in pixels


class Runs(NamedTuple):
    """Answers with one number of trucks, each run to its end."""

    first: Outcomes
    last: Outcomes
    clearance: Floats  # in pixels
    apt: Flags  # whether it may win: it uses all that the level offers

    @property
    def switches(self) -> Indices:
        """The houses that end with another truck."""
        return np.asarray((self.first.owners != self.last.owners).sum(axis=1))


class _Option(NamedTuple):
    wish: AnyWish
    drawing: list[Spot]  # what it covers on the map
    houses: set[int]


class _Tally(NamedTuple):
    """The answers that grant a wish, as one bit each."""

    option: _Option
    at_first: int
    at_last: int


def choose_wishes(
    dice: Dice, runs: Sequence[Runs], sites: list[Spot], hard: Difficulty, colors: bool
) -> tuple[AnyWish, ...]:
    """Wishes that one foreseeable answer grants, and few others; or none, if there are no such."""
    answers = sum(len(batch.apt) for batch in runs)
    most, few = max(1, int(hard.share * answers + TIE)), answers <= _FEW_ANSWERS
    if not few:  # or a lucky drag would win with nothing to foresee
        runs = [batch._replace(apt=batch.apt & (batch.switches > 0)) for batch in runs]
    inapt = _bits([~batch.apt for batch in runs])
    for ends, row in dice.shuffled(_targets(runs, hard, most, few))[:_TARGETS]:
        houses: list[Spot] = [(int(x), int(y)) for x, y in ends.town.houses.tolist()]
        options = dice.shuffled(list(_options(dice, ends, row, houses, colors, counts=few)))
        tallies = _shortlist((o for o in options if _has_room(o, houses, sites)), runs)
        for count in reversed(hard.wishes):
            for chosen in combinations(tallies, count):
                if _make_a_puzzle(chosen, most, inapt) and _fit_together(chosen):
                    return tuple(tally.option.wish for tally in chosen)
    return ()


def _targets(
    runs: Sequence[Runs], hard: Difficulty, most: int, few: bool
) -> list[tuple[Outcomes, int]]:
    """A foreseeable answer for each grouping of the houses that is rare enough to wish for."""
    reached: Counter[bytes] = Counter()
    targets = {}
    for batch in runs:
        _, ends, clearance, apt = batch
        foreseeable = apt & (clearance + TIE >= hard.clearance) & np.isin(ends.steps, hard.steps)
        foreseeable &= few | (batch.switches <= _MOST_SWITCHES)
        for row, together in enumerate(ends.owners[:, :, None] == ends.owners[:, None]):
            reached[together.tobytes()] += 1
            if foreseeable[row]:
                targets[together.tobytes()] = ends, row
    return [target for grouping, target in targets.items() if reached[grouping] <= most]


def _options(
    dice: Dice, ends: Outcomes, row: int, houses: list[Spot], colors: bool, counts: bool
) -> Iterator[_Option]:
    """The wishes that this ending grants."""
    owners, name = ends.owners[row].tolist(), ends.town.house_name
    for (a, (x, y)), (b, (u, v)) in combinations(enumerate(houses), 2):
        if (x - u) ** 2 + (y - v) ** 2 in _RIBBON:
            kind = Together if owners[a] == owners[b] else Apart
            ribbon = [(x + (u - x) * at // 8, y + (v - y) * at // 8) for at in range(1, 8)]
            yield _Option(kind((name(a), name(b))), ribbon, {a, b})
    for house, (spot, truck) in enumerate(zip(houses, owners, strict=False)):
        if counts:
            yield _Option(Serves(owners.count(truck), name(house)), _label(*spot), {house})
        if colors:
            gets = Gets(house=name(house), truck=ends.truck_names[truck])
            yield _Option(gets, _label(*spot), {house})
    for x, y in np.floor(ends.trucks[row] + 0.5 + TIE).astype(int).tolist():
        ring = [(x - 3, y), (x + 3, y), (x, y - 3), (x, y + 3)]
        yield _Option(Parks(x, y, _RADIUS, dice.pick(_PLACES)), ring + _label(x, y), set())


def _has_room(option: _Option, houses: list[Spot], sites: list[Spot]) -> bool:
    others = [spot for house, spot in enumerate(houses) if house not in option.houses]
    on_map = all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in option.drawing)
    return on_map and _apart(option.drawing, others + sites)


def _label(x: int, y: int) -> list[Spot]:
    """A bubble or a sign above this spot."""
    return [(x + along, y + 12) for along in (-12, -4, 4, 12)]


def _shortlist(options: Iterable[_Option], runs: Sequence[Runs]) -> list[_Tally]:
    """Without those that all answers grant, or that an earlier one already says."""
    tallies: dict[int, _Tally] = {}
    for option in options:
        wish, ends = option.wish, [batch.last for batch in runs]
        granted = [wish.granted(end) for end in ends]
        moments = [*ends, *(batch.first for batch in runs)]
        on_the_rim = any((np.abs(wish.clearance(now)) < TIE).any() for now in moments)
        if not (on_the_rim or all(flags.all() for flags in granted)):
            at_first = _bits([wish.granted(batch.first) for batch in runs])
            tallies.setdefault(_bits(granted), _Tally(option, at_first, _bits(granted)))
        if len(tallies) == _SHORTLIST:
            break
    return list(tallies.values())


def _make_a_puzzle(chosen: Sequence[_Tally], most: int, inapt: int) -> bool:
    """Few answers win, most that look right lose, and every wish rules some out."""
    winning = reduce(and_, (tally.at_last for tally in chosen))
    if (
        winning.bit_count() > most
        or _INAPT_ONE_IN * (winning & inapt).bit_count() > winning.bit_count()
    ):
        return False
    tempting = reduce(and_, (tally.at_first for tally in chosen))
    if tempting and 2 * (tempting & winning).bit_count() >= tempting.bit_count():
        return False
    return all(
        reduce(and_, (tally.at_last for tally in others), -1) != winning
        for others in combinations(chosen, len(chosen) - 1)
    )


def _fit_together(chosen: Sequence[_Tally]) -> bool:
    """No two are drawn over each other, and only ribbons come twice."""
    for one, other in combinations((tally.option for tally in chosen), 2):
        repeated = type(one.wish) is type(other.wish) and len(one.houses) < 2
        if repeated or one.houses & other.houses or not _apart(one.drawing, other.drawing):
            return False
    return True


def _apart(some: list[Spot], others: list[Spot]) -> bool:
    return all((x - u) ** 2 + (y - v) ** 2 >= _CLEAR**2 for x, y in some for u, v in others)


def _bits(flags: list[Flags]) -> int:
    return int.from_bytes(np.packbits(np.concatenate(flags)).tobytes())
