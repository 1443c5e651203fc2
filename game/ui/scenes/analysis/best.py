"""The best plan, as the search finds it, and how far the player's own is from it."""

from weakref import WeakKeyDictionary

from game.engine.best import Best, search
from game.engine.costs import Cost, bill
from game.engine.plan import Plan, switched
from game.files.positions import locations
from game.rules.level import Goal
from game.rules.par import Baselines
from game.rules.truck_names import name_trucks
from game.rules.wording import COST_NAMES, amount, counted, margin
from game.ui.goals.registry import presenter_for
from game.ui.panels.caption import Caption
from game.ui.panels.scores import Figure
from game.ui.scene import Context
from game.ui.scenes.analysis.scene import AnalysisScene
from game.ui.scheduler import Job
from game.ui.session import Session
from game.ui.theme import BUTTON, PAD, SMALL, SMALL_BOLD, TARGET, TIGHT, liveries
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui

_COSTS: dict[Cost, str] = {"gas": "Least gas", "inertia": "Least complaints"}


class BestScene(AnalysisScene):
    """Where the goal is this very bill, the plan that sets the stars; otherwise a new search."""

    def __init__(self, ctx: Context, session: Session) -> None:
        super().__init__(ctx, session)
        self._baselines: Baselines | None = None
        self._presenter = presenter_for(ctx, session)
        self._choose(self.goal.cost)

    def heading(self) -> tuple[str, str]:
        return self.town.name, "The cheapest plan that a thorough search can find."

    def update(self) -> None:
        known = self.session.game.baselines
        if self._sets_the_stars and known and known is not self._baselines:
            self._baselines = known
            self._take(Best(known.best, known.par.best, known.par.proven, float(known.final)))
        super().update()

    def figures(self) -> tuple[Figure, Figure]:
        own, best, note = self._price(self.own), self.best, ""
        if best and not self.tween.moving:
            least = self._price(self.plan)
            cheaper = Goal().clearly_beats(least, own)
            note = f"{margin(own, least)} cheaper" if cheaper else "No cheaper than yours"
        label = "Best plan, proven" if best and best.proven else "Best plan found"
        name = (self.goal.price_name if self._sets_the_stars else COST_NAMES[self.cost]).lower()
        return (
            Figure(f"Your plan's {name}", amount(own), shorter=(f"Your {name}",)),
            Figure(label, amount(self._price(self.tween.shown)), "good", note, "good"),
        )

    def caption(self) -> Caption:
        if self._job.running or self.best is None:
            return Caption("Searching. The plan improves as it goes.")
        if self.best.proven:
            trucks = f"with {counted(len(self.plan.trucks), 'truck')}"
            trucks += " parked at houses" if self.goal.driveways else ""
            terms = "under this level's rules" if self._sets_the_stars else trucks
            return Caption(f"Proven: {terms}, no plan is cheaper.")
        return Caption("The best found. A cheaper plan may exist, and you may find it.")

    def draw_map(self, ui: Ui) -> None:
        same_fleet = len(self.own.trucks) == len(self.tween.shown.trucks)
        trails = [self.own.trucks] if same_fleet else []
        self.view.draw(ui, self.names, territories=self.best is not None, trails=trails)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        ui.row(column.take_bottom(BUTTON), self.footer(ui))
        with self.scroll.rows(ui, column) as rows:
            ui.choice(rows.take(TARGET), "cost", _COSTS, self.cost, self._choose)
            if self.best is None or self.best.progress < 1:
                bar, cell = cut_right(rows.take(TARGET), 96)
                job = self._job
                ui.meter(bar, max(job.progress, self.best.progress if self.best else 0))
                label, action = ("Stop", job.cancel) if job.running else ("Search", self._start)
                ui.button(cell, Button("search", label, action))
            if self.best:
                self._draw_differences(ui, rows)

    @property
    def _job(self) -> Job:
        job = self._search or self.session.search
        assert job
        return job

    def _draw_differences(self, ui: Ui, rows: Column) -> None:
        plan, own = self.plan, self.own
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
        places = locations(self.town, plan.trucks)
        for truck, livery in enumerate(liveries(name_trucks(len(plan.trucks), self.names))):
            badge, row = cut_left(rows.take(28, 2), 22)
            if self.scroll.near_view(row):
                ui.badge(badge.center, livery)
                where, far = cut_right(row, 76)
                ui.text(places[truck], where, smallest=10)
                if same_fleet:
                    drive = float(abs(self.town.units.trips(own.spots, plan.spots)[truck]))
                    ui.text(amount(drive), far, align="right", smallest=10)

    def _price(self, plan: Plan) -> float:
        if plan not in self._prices:
            rent = self.goal.rent_for(plan) if self._sets_the_stars else 0
            self._prices[plan] = bill(self.town, plan, self.cost) + rent
        return self._prices[plan]

    def _choose(self, cost: Cost) -> None:
        self.ctx.jobs.cancel(self)
        self.cost = cost
        self.best: Best | None = None
        self._sets_the_stars = self._presenter.best_is_cheapest(cost)
        self._baselines = None
        self._search: Job | None = None
        self._prices: WeakKeyDictionary[Plan, float] = WeakKeyDictionary()
        if not self._sets_the_stars:
            self._start()

    def _start(self) -> None:
        if self._sets_the_stars:
            self.session.start_search(self.ctx.jobs)
            return
        found = search(self.town, len(self.own.trucks), self.cost, driveways=self.goal.driveways)
        self._search = self.ctx.jobs.stream(self, found, self._take)

    def _take(self, best: Best) -> None:
        if self.best is None or best.plan is not self.best.plan:
            self.show(best.plan)
        self.best, self.plan_title = best, f"the best plan{', proven' if best.proven else ' found'}"
