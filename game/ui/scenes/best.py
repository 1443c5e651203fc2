"""The best plan, as the search finds it, and how far the player's own is from it."""

from weakref import WeakKeyDictionary

import numpy as np

from game.engine.best import Best, search
from game.engine.costs import Cost, bill
from game.engine.plan import Plan, switched
from game.rules.goals import CutTheBill
from game.rules.par import Baselines
from game.rules.stars import clearly_beats
from game.rules.truck_names import name_trucks
from game.rules.wording import COST_NAMES, amount, counted, location, margin
from game.ui.jobs import Job
from game.ui.kit.layout import Column, cut_left, cut_right
from game.ui.kit.scroll import Scroll
from game.ui.kit.ui import Button, Ui
from game.ui.scenes.frame import Caption
from game.ui.scenes.play_panel import draw_badge
from game.ui.scenes.scores import Figure
from game.ui.scenes.showing import ShowingScene
from game.ui.theme import BUTTON, PAD, SMALL, SMALL_BOLD, TARGET, TIGHT, liveries
from game.ui.visit import Visit

_COSTS: dict[Cost, str] = {"gas": "Least gas", "inertia": "Least inertia"}


class BestScene(ShowingScene):
    """Where the goal is this very bill, the plan that sets the stars; otherwise a new search."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._goal, self._own = visit.level.goal, visit.position.plan
        self._scroll = Scroll()
        self._rivals: Baselines | None = None
        self._choose(self._goal.cost)

    def heading(self) -> tuple[str, str]:
        return self.town.name, "The cheapest plan that a thorough search can find."

    def advance(self, ui: Ui) -> None:
        baselines = self.visit.baselines
        if self._sets_the_stars and baselines and baselines is not self._rivals:
            self._rivals = baselines
            self._take(
                Best(baselines.best, baselines.par.best, baselines.par.proven, baselines.progress)
            )
        super().advance(ui)

    def figures(self, ui: Ui) -> tuple[Figure, Figure]:
        own, best = self._price(self._own), self.best
        label = "Best plan, proven" if best and best.proven else "Best plan found"
        note = ""
        if best and self.shown is self.plan:
            least = self._price(self.plan)
            note = (
                f"{margin(own, least)} cheaper"
                if clearly_beats(CutTheBill(), least, own)
                else "No cheaper than yours"
            )
        figure = Figure(label, amount(self._price(self.shown)), ui.theme.good, note, ui.theme.good)
        name = self._goal.price_name if self._sets_the_stars else COST_NAMES[self.cost]
        return Figure("Your plan", amount(own), note=name), figure

    def caption(self) -> Caption:
        if self._job.running or self.best is None:
            return Caption("Searching. The plan improves as it goes.")
        if self.best.proven:
            trucks = f"with {counted(len(self.plan.trucks), 'truck')}"
            terms = "under this level's rules" if self._sets_the_stars else trucks
            return Caption(f"Proven: {terms}, no plan is cheaper.")
        return Caption("The best found. A cheaper plan may exist, and you may find it.")

    def draw_map(self, ui: Ui) -> None:
        same_fleet = len(self._own.trucks) == len(self.shown.trucks)
        trails = [self._own.trucks] if same_fleet else []
        self.view.draw(ui, self.shown, self.names, territories=self.best is not None, trails=trails)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.row(column.take_bottom(BUTTON), self.leaving(ui))
        with self._scroll.rows(ui, column) as rows:
            ui.choice(rows.take(TARGET), "Least", _COSTS, self.cost, self._choose)
            if self.best is None or self.best.progress < 1:
                bar, cell = cut_right(rows.take(TARGET), 96)
                ui.meter(bar, self.best.progress if self.best else 0)
                stop = (
                    Button("Stop", self._job.cancel)
                    if self._job.running
                    else Button("Search", self._start)
                )
                ui.button(cell, stop)
            if self.best:
                self._draw_differences(ui, rows)

    @property
    def _job(self) -> Job:
        return self._search or self.visit.search

    def _draw_differences(self, ui: Ui, rows: Column) -> None:
        plan, own = self.plan, self._own
        rows.take(0, TIGHT)
        same_fleet = len(own.trucks) == len(plan.trucks)
        if not same_fleet:
            words = f"It has {counted(len(plan.trucks), 'truck')} to your {len(own.trucks)}."
        elif differing := switched(own, plan):
            words = f"It differs from yours in {counted(differing, 'house')}."
        else:
            words = "Every house has the truck that you gave it."
        ui.write(rows, words, gap=PAD)
        heading = rows.take(SMALL.line, TIGHT)
        ui.text("Parks at", heading, SMALL_BOLD, ui.theme.muted)
        ui.text("From yours" if same_fleet else "", heading, SMALL_BOLD, ui.theme.muted, "right")
        for truck, livery in enumerate(liveries(name_trucks(len(plan.trucks), self.names))):
            badge, row = cut_left(rows.take(28, 2), 22)
            if self._scroll.near_view(row):
                draw_badge(ui, badge.center, livery)
                where, far = cut_right(row, 76)
                ui.text(location(self.town.units, plan.trucks[truck]), where, smallest=10)
                if same_fleet:
                    drive = float(np.hypot(*(plan.trucks[truck] - own.trucks[truck])))
                    ui.text(amount(drive), far, align="right", smallest=10)

    def _price(self, plan: Plan) -> float:
        if plan not in self._prices:
            rent = self._goal.rent_for(plan) if self._sets_the_stars else 0
            self._prices[plan] = bill(self.town, plan, self.cost) + rent
        return self._prices[plan]

    def _choose(self, cost: Cost) -> None:
        self.app.jobs.cancel(self)
        self.cost = cost
        self.best: Best | None = None
        self._sets_the_stars = self._goal.live and cost == self._goal.cost
        self._rivals = None
        self._search: Job | None = None
        self._prices: WeakKeyDictionary[Plan, float] = WeakKeyDictionary()
        if not self._sets_the_stars:
            self._start()

    def _start(self) -> None:
        if self._sets_the_stars:
            self.visit.start_search()
            return
        town, trucks, cost = self.town, len(self._own.trucks), self.cost
        driveways = self._goal.driveways
        self._search = self.app.jobs.start(
            self, lambda _: search(town, trucks, cost, driveways=driveways), self._take
        )

    def _take(self, best: Best) -> None:
        if self.best is None or best.plan is not self.best.plan:
            self.show(best.plan)
        self.best = best
