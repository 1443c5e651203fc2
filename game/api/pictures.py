"""How a notebook shows towns, plans and what holds one. Importing this registers the drawings."""

from game.engine.best import Best
from game.engine.classes import CrossTable
from game.engine.consultant import HalfStep
from game.engine.display import as_html, as_svg
from game.engine.elbow import ElbowRow
from game.engine.plan import Plan
from game.engine.town import Town
from game.files.drawing.markup import output, table
from game.files.drawing.town_map import NOTEBOOK, TownMap
from game.rules.cross_table import cross_table_cells, cross_table_verdict
from game.rules.level import Level
from game.rules.truck_names import name_trucks


def picture(
    town: Town, plan: Plan | None = None, title: str = "", names: tuple[str, ...] = ()
) -> str:
    trucks = [plan.trucks] if plan else []
    town_map = TownMap(town, name_trucks(sum(map(len, trucks)), names), NOTEBOOK, trucks)
    return town_map.picture(list(town_map.whole(plan, title)))


@as_svg.register
def _town(town: Town) -> str:
    return picture(town)


@as_svg.register
def _plan(plan: Plan, title: str = "") -> str | None:
    return picture(plan.town, plan, title) if plan.town else None


@as_svg.register
def _level(level: Level) -> str:
    return picture(level.town, level.start, names=level.truck_names)


@as_svg.register
def _half_step(half: HalfStep) -> str:
    return picture(
        half.town, half.plan, f"step {half.step}" + ", settled" * (half.ending == "settled")
    )


@as_svg.register
def _best(best: Best) -> str | None:
    return _plan(best.plan, "proven best" if best.proven else "best found")


@as_svg.register
def _elbow_row(row: ElbowRow) -> str | None:
    return _plan(row.plan)


@as_html.register
def _cross_table(crossed: CrossTable) -> str:
    head, *rows = cross_table_cells(crossed, name_trucks(crossed.counts.shape[1]))
    return output(table(head, rows), f"<p>{cross_table_verdict(crossed)}</p>")
