"""What the screens ask of any kind of goal, and of one that has the play screen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import ClassVar, Generic, NamedTuple, TypeVar, cast

from game.engine.arrays import Indices
from game.engine.consultant import HalfStep
from game.engine.costs import Cost, bill
from game.engine.plan import Plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.rules.level import Goal
from game.rules.matching import matched, switched_houses
from game.rules.moves import Move
from game.rules.narration import rescued
from game.rules.position import Position
from game.rules.wording import counted, headline, quantity
from game.ui.honours import BY_STARS, Honour
from game.ui.map.jumps import draw_jump
from game.ui.map.playback import Playback
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.scores import Figure
from game.ui.panels.steps import cost_of
from game.ui.panels.waiting import draw_waiting_consultant
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

G = TypeVar("G", bound=Goal)
Change = Callable[[str, object], object]  # sets one of a goal's fields

_LIMITS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20)  # 0 stands for none
_MOST_JUMPS = 4
_SMALL_TOWN = 500  # houses; in a larger one, looking for jumps would slow every frame


class Comparison(NamedTuple):
    """One of the plans on the closing card."""

    label: str
    score: str
    town: Town
    plan: Plan
    ringed: frozenset[int] = frozenset()
    bordered: bool = True


class Jump(NamedTuple):
    """A truck with no orders is sent to the worst-served house."""

    before: HalfStep
    after: HalfStep
    truck: int


class Presenter(Generic[G]):
    title: ClassVar[str]  # of this kind of goal, in the editor
    in_editor: ClassVar[bool] = True  # whether the editor can make it
    has_opponent: ClassVar[bool] = False  # the consultant makes moves too
    keeps_answer: ClassVar[bool] = True  # while a star is left, unless the player asks

    def __init__(self, ctx: Context, session: Session) -> None:
        self.ctx, self.session, self.game, self.level = ctx, session, session.game, session.level
        self.goal = cast(G, session.level.goal)

    def caption(self, shown: Position) -> Caption | None:
        return None

    def draw_run(self, ui: Ui, view: MapView, run: Playback) -> None:
        """Over the town, as the consultant works."""
        if 0 < run.current.switched <= 12:
            view.ring(ui, sorted(switched_houses(run.previous.plan, run.plan)), ui.theme.consultant)

    def jumps(self, halves: Sequence[HalfStep]) -> list[Jump]:
        return [Jump(*pair, truck) for pair in pairwise(halves) for truck in rescued(*pair)]

    def draw_jumps(self, ui: Ui, view: MapView, run: Playback) -> None:
        """Those so far, unless they would crowd the map."""
        is_small = len(self.level.town) <= _SMALL_TOWN
        jumps = self.jumps(run.half_steps[: run.at + 1]) if is_small else []
        if len(jumps) <= _MOST_JUMPS:
            for before, after, truck in jumps:
                draw_jump(ui, view, before.plan.trucks[truck], after.plan.trucks[truck])

    def best_is_cheapest(self, cost: Cost) -> bool:
        """Whether the plan that sets the stars is the cheapest for this cost."""
        return False

    def price_marks(self) -> list[tuple[str, float]]:
        """The best result and the player's, named, where they can stand among other prices."""
        known, record = self.game.baselines, self.game.record
        found = "worst found" if self.goal.highest_wins else "best found"
        marks = [("best plan" if known.par.proven else found, known.par.best)] if known else []
        return marks + ([("your best", record.score)] if record else [])


class PlayPresenter(Presenter[G]):
    """The defaults suit a goal that a hands-off run decides."""

    finish_label: ClassVar[str] = "Hands off"
    record_label: ClassVar[str] = "Your best"

    def __init__(self, ctx: Context, session: Session) -> None:
        super().__init__(ctx, session)
        self._record_at_first = self.record_figure()
        self._billed: tuple[Plan, Cost, float] | None = None  # a frame asks for it several times

    # The play screen. `shown` is the position on screen, which may be in mid-drag.

    def figure(self, shown: Position) -> Figure:
        return Figure("Your score", "?", note=self.moves_left(shown))

    def moves_left(self, shown: Position) -> str:
        moves = self.level.moves_left(shown)
        return "" if moves is None else f"{counted(moves, 'move')} left"

    def record_figure(self) -> Figure:
        record = self.game.record
        text = self.goal.show(record.score) if record else "–"
        if record and self.game.par is None:
            return Figure(self.record_label, text, note="Stars to follow")
        return Figure(self.record_label, text, stars=self.game.stars)

    def threshold(self, score: float) -> str:
        """What a star asks for, in few characters."""
        return ("≥ " if self.goal.highest_wins else "≤ " if score else "") + self.goal.show(score)

    def forecast(self, houses: Indices, truck: int) -> str:
        """What passing these houses to that truck would do to the score."""
        return ""

    def moved(self, move: Move, before: Position) -> None:
        self.ctx.speaker.play("drop" if move.highlight.spot else "tap")

    def draw_map(self, ui: Ui, shown: Position) -> None:
        """Over the town."""

    def draw_panel(self, ui: Ui, rows: Column, shown: Position) -> None:
        """In what is left of the panel."""
        draw_waiting_consultant(ui, rows)

    def draw_footer(self, ui: Ui, row: FRect, shown: Position) -> None:
        run = partial(self.ctx.go.hands_off, self.session)
        tip = "Let the consultant run"
        ui.button(row, Button("finish", self.finish_label, run, ("f",), tip, "consultant"))
        ui.shortcut(partial(run, playing=False), "pagedown")

    # The consultant's run.

    def run_figures(self, run: Playback, cost: Cost) -> tuple[Figure, Figure]:
        """In the goal's own cost, unless a lecturer has chosen the other."""
        record = self.record_figure() if run.finished else self._record_at_first
        own = cost == self.goal.cost
        name = self.goal.price_name.lower() if own else cost
        if not own:
            best = self.game.record if self.goal.scores_every_move else None
            text = headline(bill(self.level.town, best.position.plan, cost)) if best else "–"
            record = Figure(f"Your best plan's {cost}", text)
        whose = f"Consultant's {name}"
        text = headline(self.run_price(run, cost))
        shorter = (whose, name.capitalize())
        return record, Figure(
            f"{whose}, step {run.current.step}", text, "consultant", shorter=shorter
        )

    def run_price(self, run: Playback, cost: Cost) -> float:
        """Of the plan on screen, from the run's own figures where it has them."""
        half, rent = run.current, self.goal.rent_for(run.plan) * (cost == self.goal.cost)
        if half.plan is run.plan:
            return cost_of(half, cost) + rent
        if not (self._billed and self._billed[0] is run.plan and self._billed[1] == cost):
            self._billed = run.plan, cost, bill(half.town, run.plan, cost)
        return self._billed[2] + rent

    def run_caption(self, run: Playback, narration: str) -> Caption:
        return Caption(narration, "calm")

    def run_ended(self, run: Playback) -> None:
        self.ctx.speaker.play("drop")

    # The closing card.

    def honour(self, score: float, stars: int) -> Honour:
        return BY_STARS[stars]

    def keepsake(self, position: Position) -> tuple[Town, Plan]:
        """What the notebook draws of a player's best try."""
        return self.level.town, finish(self.goal.scored_plan(self.level.town, position))

    def next_star(self, earned: int) -> str:
        assert self.game.par
        return f"The next star is at {self.goal.show(self.game.par.stars[earned])}."

    def comparisons(
        self, scored: Plan, own: str = "You", rival: str = "Consultant"
    ) -> tuple[str, list[Comparison]]:
        """What their figures are, and the plans: the player's first, and the answer last."""
        goal, known = self.goal, self.game.baselines
        plans = [(own, self.game.score(self.game.position), scored)]
        if known:
            par = known.par
            if known.consultant and par.consultant is not None:
                plans.append((rival, par.consultant, matched(known.consultant, scored)))
            best = ("Worst" if goal.highest_wins else "Best") + (
                ", proven" if par.proven else " found"
            )
            plans.append((best, par.best, matched(known.best, scored)))
        # Borders would mislead where houses may not change truck.
        bordered = self.level.houses_can_switch or not goal.counts_assignment
        return goal.price_name, [
            Comparison(label, goal.show(score), self.level.town, plan, bordered=bordered)
            for label, score, plan in plans
        ]

    # The editor.

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: G, change: Change) -> None:
        costs = {"gas": "Gas", "inertia": "Complaints"}
        ui.choice(ui.labelled(rows, "Cost"), "cost", costs, goal.cost, partial(change, "cost"))
        draw_limit(ui, ui.labelled(rows, "Moves"), "budget", goal.budget, "No limit", change)


def draw_number(
    ui: Ui, rect: FRect, field: str, value: float, usual: Iterable[float], change: Change
) -> None:
    """A stepper through the usual values, and the present one."""
    ui.stepper(rect, field, value, sorted({*usual, value}), partial(change, field), quantity)


def draw_limit(
    ui: Ui, rect: FRect, field: str, value: int | None, unlimited: str, change: Change
) -> None:
    values = sorted({*_LIMITS, value or 0})
    ui.stepper(
        rect,
        field,
        value or 0,
        values,
        lambda n: change(field, n or None),
        lambda n: str(n or unlimited),
    )
