"""A run and an elbow: to be read one item at a time, shown in a notebook, or taken as a table."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from itertools import tee
from typing import Any

from game.engine.consultant import HalfStep
from game.engine.elbow import ElbowRow
from game.engine.plan import Plan
from game.engine.town import Town
from game.files.drawing.elbow_chart import elbow_chart
from game.files.drawing.player import Frame, player
from game.files.exports.run_log import StepRow
from game.rules.wording import counted

_MOST_FRAMES = 80

Records = list[dict[str, Any]]  # as pandas.DataFrame takes them


class Run(Iterator[HalfStep]):
    """Its half-steps can be read once. Its table, its end and its picture do not use them up."""

    def __init__(
        self,
        halves: Callable[[], Iterator[HalfStep]],
        truck_names: tuple[str, ...],
        framing: Callable[[HalfStep, HalfStep], Frame],
    ) -> None:
        self._halves, self._names, self._framing = halves, truck_names, framing
        self._unread = halves()

    def __next__(self) -> HalfStep:
        return next(self._unread)

    def __repr__(self) -> str:
        return f"<run with {counted(len(self._names), 'truck')}>"

    @property
    def table(self) -> Records:
        """A row for each step: step, action, switched, gas and inertia."""
        return [row._asdict() for row in self._log[1]]

    @property
    def end(self) -> HalfStep:
        return self._log[0][-1][1]

    @property
    def plan(self) -> Plan:
        """Where it ends."""
        return self.end.plan

    def _repr_html_(self) -> str:
        pairs, rows = self._log
        frames = [self._framing(*pair) for pair in pairs]
        if pairs[-1][0] is not pairs[-2][1]:
            frames[-1] = frames[-1]._replace(before=None)
        return player(frames, rows, self._names)

    @cached_property
    def _log(self) -> tuple[list[tuple[HalfStep, HalfStep]], list[StepRow]]:
        """The first half-steps and the last, each after the one before it; and every row."""
        pairs: list[tuple[HalfStep, HalfStep]] = []
        rows = []
        for half in self._halves():
            pairs[_MOST_FRAMES:] = [(pairs[-1][1] if pairs else half, half)]
            if half.action != "move":
                rows.append(StepRow.of(half))
        return pairs, rows


class Elbow(Iterator[ElbowRow]):
    """Its rows can be read once as they are found. `rows` and `table` always have them all."""

    def __init__(self, town: Town, rows: Iterator[ElbowRow]) -> None:
        self._town = town
        self._unread, self._kept = tee(rows)

    def __next__(self) -> ElbowRow:
        return next(self._unread)

    def __repr__(self) -> str:
        return f"<elbow of {self._town.name!r}>"

    @property
    def rows(self) -> list[ElbowRow]:
        return list(copy(self._kept))

    @property
    def table(self) -> Records:
        """A row for each number of trucks."""
        return [row.figures() for row in self.rows]

    def _repr_svg_(self) -> str:
        return elbow_chart(self._town.name, self.rows)
