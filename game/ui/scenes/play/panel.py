"""The play scene's panel: what the stars ask for, the story, the trucks and the tools."""

from collections.abc import Callable
from functools import partial
from typing import cast

from game.engine.costs import sizes
from game.rules.level import Goal
from game.rules.moves import Move
from game.rules.playthrough import Playthrough
from game.rules.position import Position
from game.rules.tools import Tool
from game.rules.wording import counted
from game.ui.goals.presenter import PlayPresenter
from game.ui.map.shapes import shaped_classes
from game.ui.panels.data import draw_data
from game.ui.platform.sprites import Sprite
from game.ui.scenes.play.input import Brush, PlayInput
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
    liveries,
)
from game.ui.tools import TOOL_BUTTONS
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Look, Ui

Make = Callable[[Move], object]
_HELP = ". Here it counts as help, and sets no score"


def draw(
    ui: Ui,
    rows: Column,
    presenter: PlayPresenter[Goal],
    input: PlayInput,
    shown: Position,
    make: Make,
) -> None:
    story = presenter.level.story.text
    if story and not ui.cramped:
        ui.write(rows, story, BODY, gap=PAD)
    draw_data(ui, rows, presenter.ctx, presenter.session, shown)
    _draw_tools(ui, rows, presenter.game, input, make)
    _draw_legend(ui, rows, input, shown, presenter.game.tools)
    if presenter.goal.cost == "inertia" and input.view.has_customers:
        view, tip = input.view, "Each ride's complaints are the area of its square"
        flip, row = partial(setattr, view, "shows_squares"), rows.take(TARGET)
        ui.switch(row, "squares", "Show the squares", view.shows_squares, flip, ("q",), tip)
    if story and ui.cramped:  # last, so that the tools need no scrolling
        ui.write(rows, story, SMALL)
    presenter.draw_panel(ui, rows, shown)


def _draw_tools(ui: Ui, rows: Column, game: Playthrough, input: PlayInput, make: Make) -> None:
    helping, buttons = game.tools - game.level.tools, []
    idle = {"dispatch"} if "auto" in game.tools else set()
    for id, tool, kind, label, key, tip, move in TOOL_BUTTONS:
        if kind != "aid" and tool in game.tools - idle:
            action = partial(make, move) if move else partial(input.pick, cast(Brush, id))
            look: Look = "primary" if input.brush == id else "plain"
            if tool in helping:
                label, tip = f"{label} (no stars)", tip + _HELP
            buttons.append(Button(id, label, action, (key,), tip, look))
    ui.flow(rows, buttons)
    if {"dispatch", "drag"} <= game.tools and "auto" not in game.tools:
        tip = "Houses switch to their nearest truck as you drag" + _HELP * ("dispatch" in helping)
        label, flip = "Dispatch while dragging", partial(setattr, input, "dispatching")
        ui.switch(
            rows.take(TARGET), "dispatching", label, input.dispatching, flip, ("shift+d",), tip
        )


def _draw_legend(
    ui: Ui, rows: Column, input: PlayInput, shown: Position, tools: frozenset[Tool]
) -> None:
    names, counts = shown.truck_names, sizes(shown.plan).tolist()
    paints = "reassign" in tools
    heading = "Houses follow their nearest truck" if "auto" in tools else "Trucks and their houses"
    heading = "Pick a truck, then sweep over houses" if paints else heading
    ui.text(heading, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
    longest_name = min(60, max(ui.width(name, BOLD) for name in names))
    across = max(
        1, min(3, int(rows.width // (ui.width(f"{max(counts):,}", SMALL) + longest_name + 48)))
    )
    cells = rows.grid(BUTTON - TIGHT, across, len(names), GAP - 2)
    for truck, (cell, livery) in enumerate(zip(cells, liveries(names), strict=True)):
        if not cell.inflate(0, 2 * BUTTON + PAD).colliderect(ui.clip) and truck >= 9:
            continue
        ink = ui.theme.ink
        if paints:
            keys = (str(truck + 1),) if truck < 9 else ()
            tip = f"Give houses to this truck, which has {counted(counts[truck], 'house')}"
            control = Control(
                f"truck.{truck}", cell, partial(input.pick, truck), keys=keys, tip=tip
            )
            ink = ui.plate(control, "primary" if input.brush == truck else "plain")
        else:
            ui.outline(cell, ui.theme.control, width=1.5)
        badge, words = cut_left(cell.inflate(-10, 0), 22, 5)
        if shaped_classes(input.view.town):  # where an emblem would be read as a class
            ui.sprite(Sprite("truck", livery.color, livery.emblem), badge.center, 26)
        else:
            ui.badge(badge.center, livery)
        name, count = cut_right(words, ui.width(f"{counts[truck]:,}", SMALL) + 2, 2)
        ui.text(names[truck], name, BOLD, ink, elide=True, smallest=SMALL.size)
        ui.text(f"{counts[truck]:,}", count, SMALL, ink)
