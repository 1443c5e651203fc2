"""The play scene's panel: what the stars ask for, the story, the trucks and the tools."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.costs import sizes
from game.rules.goals import Predict
from game.rules.level import Tool
from game.rules.moves import Dispatch, Drive, Move
from game.rules.position import Position
from game.rules.wording import CENTER_TOOLS, counted
from game.ui.kit.controls import Control
from game.ui.kit.layout import Column, cut_left, cut_right, split
from game.ui.kit.plot import Plot
from game.ui.kit.ui import Button, Look, Ui
from game.ui.scenes.hands import Brush, Hands
from game.ui.theme import (
    BODY,
    BOLD,
    BUTTON,
    GAP,
    PAD,
    SMALL,
    SMALL_BOLD,
    TARGET,
    TIGHT,
    WHITE,
    Livery,
    Type,
    liveries,
    mix,
)
from game.ui.visit import Visit

# After a restart of the game, each charted move is billed anew.
_CHARTED_MOVES, _CHARTED_HOUSES = 30, 6_000_000
_PRESSES: dict[Tool, tuple[str, Move, str, str]] = {
    "dispatch": ("Dispatcher", Dispatch(), "d", "Send every house to its nearest truck"),
    "mean": (
        CENTER_TOOLS["mean"],
        Drive("mean"),
        "v",
        "Move every truck to the middle of its houses",
    ),
    "median": (
        CENTER_TOOLS["median"],
        Drive("median"),
        "e",
        "Move every truck to the spot with the least gas",
    ),
    "medoid": (
        CENTER_TOOLS["medoid"],
        Drive("medoid"),
        "w",
        "Park every truck at the best of its own houses",
    ),
}


def draw(
    ui: Ui,
    rows: Column,
    visit: Visit,
    hands: Hands,
    shown: Position,
    make: Callable[[Move], object],
) -> None:
    _draw_targets(ui, rows, visit)
    story = visit.level.story.text
    if story and not ui.cramped:
        ui.write(rows, story, BODY, gap=PAD)
    _draw_tools(ui, rows, visit, hands, make)
    _draw_legend(ui, rows, hands, shown, "reassign" in visit.tools)
    if story and ui.cramped:  # last, so that the tools need no scrolling
        ui.write(rows, story, SMALL)
    if visit.level.goal.live and rows.rest.h > 105:
        _draw_history(ui, rows, visit, shown)


def draw_badge(ui: Ui, center: tuple[float, float], livery: Livery) -> None:
    ui.sprite("badge", center, 22, livery.color, livery.emblem)
    if livery.number:
        ui.label(str(livery.number), center, Type(12, "Bold"), WHITE)


def _draw_targets(ui: Ui, rows: Column, visit: Visit) -> None:
    row, goal, par = rows.take(46, GAP if ui.cramped else PAD), visit.level.goal, visit.par
    ui.box(row, mix(ui.theme.card, ui.theme.page, 0.9))
    inner = Column(row.inflate(-PAD, -GAP))
    if par is None:
        line, bar = inner.take(22, 0), inner.rest
        if visit.search.running:
            ui.text("Working out the stars…", line, SMALL, ui.theme.muted, "center")
            ui.meter(bar, visit.baselines.progress if visit.baselines else 0)
        else:
            ui.button(
                row, Button("Work out the stars", visit.start_search, tip="The search was stopped")
            )
    elif not par.stars:
        ui.text("No better plan is known.", row, SMALL, ui.theme.muted, "center")
    else:
        for stars, (cell, target) in enumerate(
            zip(split(inner.rest, (1, 1, 1)), par.stars, strict=True), 1
        ):
            column = Column(cell)
            top = column.take(18, 0)
            ui.stars(
                (top.centerx - stars * 7.5, top.centery), 14, stars * (visit.stars >= stars), stars
            )
            bound = "≥ " if goal.highest_wins else "≤ " if target else ""
            words = (
                counted(int(target), "mistake") if isinstance(goal, Predict) else goal.show(target)
            )
            ui.text(bound + words, column.rest, SMALL_BOLD, align="center", smallest=10)


def _draw_tools(
    ui: Ui, rows: Column, visit: Visit, hands: Hands, make: Callable[[Move], object]
) -> None:
    def helped(tool: Tool) -> str:
        return "" if tool in visit.level.tools else ". Here it counts as help, and sets no score"

    buttons = [
        Button(
            f"{label} (no stars)" if helped(tool) else label,
            partial(make, move),
            (key,),
            tip + helped(tool),
            name=label,
        )
        for tool, (label, move, key, tip) in _PRESSES.items()
        if tool in visit.tools
    ]
    if "hire" in visit.tools:
        jobs: dict[Brush, tuple[str, str]] = {
            "hire": ("a", "Add a truck"),
            "fire": ("x", "Remove a truck"),
        }
        for job, (key, tip) in jobs.items():
            look: Look = "primary" if hands.brush == job else "plain"
            buttons.append(
                Button(str(job).capitalize(), partial(_pick, hands, job), (key,), tip, look)
            )
    ui.flow(rows, buttons)
    if {"dispatch", "drag"} <= visit.tools and "auto" not in visit.tools:
        tip = "Houses switch to their nearest truck as you drag" + helped("dispatch")
        change = partial(setattr, hands, "dispatching")
        ui.switch(
            rows.take(TARGET),
            "Dispatch while dragging",
            hands.dispatching,
            change,
            ("shift+d",),
            tip,
        )


def _draw_legend(ui: Ui, rows: Column, hands: Hands, shown: Position, paints: bool) -> None:
    names, counts = shown.truck_names, sizes(shown.plan).tolist()
    heading = "Pick a truck, then sweep over houses" if paints else "Trucks and their houses"
    ui.text(heading, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
    widest = ui.width(f"{max(counts):,}", SMALL) + min(
        60, max(ui.width(name, BOLD) for name in names)
    )
    across = max(1, min(3, int(rows.width // (widest + 48))))
    row: list[FRect] = []
    for truck, livery in enumerate(liveries(names)):
        row = row or split(rows.take(BUTTON - TIGHT, GAP - 2), [1] * across, GAP - 2)
        cell, ink = row.pop(0), ui.theme.ink
        if not cell.inflate(0, 2 * BUTTON + PAD).colliderect(ui.clip) and truck >= 9:
            continue
        if paints:
            keys = (str(truck + 1),) if truck < 9 else ()
            tip = f"Give houses to this truck, which has {counted(counts[truck], 'house')}"
            control = Control(
                f"Truck {truck + 1}", cell, partial(_pick, hands, truck), keys=keys, tip=tip
            )
            ink = ui.plate(control, "primary" if hands.brush == truck else "plain")
        else:
            ui.outline(cell, ui.theme.control, width=1.5)
        badge, words = cut_left(cell.inflate(-10, 0), 22, 5)
        draw_badge(ui, badge.center, livery)
        name, count = cut_right(words, ui.width(f"{counts[truck]:,}", SMALL) + 2, 2)
        ui.text(names[truck], name, BOLD, ink, elide=True, smallest=SMALL.size)
        ui.text(f"{counts[truck]:,}", count, SMALL, ink)


def _draw_history(ui: Ui, rows: Column, visit: Visit, shown: Position) -> None:
    """The bill move by move, on its way down to the next star."""
    attempt, par = visit.attempt, visit.par
    positions = attempt.history
    restarted = max(at for at, position in enumerate(positions) if position is visit.level.opening)
    positions = positions[restarted:]
    if shown.spent != attempt.position.spent:  # a stroke is under way
        positions = [*positions, shown]
    charted = min(_CHARTED_MOVES, _CHARTED_HOUSES // len(visit.level.town))
    values = [(move, visit.score(p)) for move, p in list(enumerate(positions))[-charted:]]
    stars = min(visit.stars_for(values[-1][1]), 2)
    targets = [par.stars[stars]] if par and par.stars else []
    heights = [score for _, score in values] + list(par.stars[stars:] if par else ())
    low, high = min(heights), max(heights)
    chart = Column(rows.take_bottom(min(rows.rest.h - GAP, 210)))
    ui.text("Move by move", chart.take(SMALL.line, 0), SMALL_BOLD, ui.theme.muted)
    moves = (values[0][0], max(8, values[-1][0] + 2))
    plot = Plot(ui, chart.rest, moves, (low - 0.08 * (high - low), high))
    plot.mark_x(whole=True)
    for target in targets:
        plot.level(target, counted(stars + 1, "star"), values)
    plot.curve(values, ui.theme.ink)


def _pick(hands: Hands, brush: Brush) -> None:
    hands.brush = None if hands.brush == brush else brush
