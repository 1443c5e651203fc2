"""What the play scene adds to the map: what a click would do, and where a hint points."""

import numpy as np

from game.engine.costs import sizes
from game.files.positions import locations
from game.rules.level import Goal
from game.rules.moves import Highlight, Reassign
from game.rules.position import Position
from game.rules.wording import counted, quantity, shortened
from game.ui.goals.presenter import PlayPresenter
from game.ui.map.customers import cold_pizzas
from game.ui.map.view import MapView
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.scenes.play.input import PlayInput
from game.ui.theme import BUTTON, liveries
from game.ui.widgets.ui import Ui


def draw_hover(ui: Ui, presenter: PlayPresenter[Goal], input: PlayInput, point: Vector2) -> None:
    view, position, town = input.view, presenter.game.position, presenter.level.town
    house, truck = input.target(point)
    if input.brush == "hire":
        ui.sprite(Sprite("truck", ui.theme.muted), point, view.trucks.size)
    elif truck is not None and truck < len(position.truck_names):
        houses = counted(int(sizes(position.plan)[truck]), "house")
        where = locations(town, position.plan.trucks)[truck]
        box = view.trucks.boxes()[truck]
        name = shortened(position.truck_names[truck])
        if not input.lingering:
            _pill_under(ui, f"{name} · {houses} · at {where}", Vector2(box.midbottom), view, box.h)
    elif house is not None:
        together, spot = input.on_one_spot(house), view.house_spot(house)
        move, words = input.house_move(house, together), [shortened(town.house_name(house), 40)]
        if len(together) > 1:
            words[0] += f" and {len(together) - 1:,} more"
        if (orders := town.orders[together].sum()) != len(together):
            words.append(f"{quantity(orders)} order{'s' * int(orders != 1)}")
        if view.shows_pizzas and view.has_customers:
            is_cold = cold_pizzas(town.houses, position.plan.trucks, position.plan.assignment)
            words.append("cold pizza" if is_cold[house] else "hot pizza")
        color = ui.theme.ink
        if isinstance(move, Reassign) and move.truck != position.plan.assignment[house]:
            color = liveries(position.truck_names)[move.truck].color
            ui.dotted(spot, view.camera.spot(position.plan.trucks[move.truck]), color)
            name = shortened(position.truck_names[move.truck])
            words.append(f"to {name} {presenter.forecast(together, move.truck)}".strip())
        view.ring(ui, [house], color)
        radius = max(9, view.houses.size * 0.7)
        _pill_under(ui, " · ".join(words), spot + Vector2(0, radius), view, 2 * radius)


def draw_highlight(ui: Ui, view: MapView, highlight: Highlight, position: Position) -> None:
    color, (houses, truck, spot) = ui.theme.consultant, highlight
    view.ring(ui, houses, color, "hint")
    if truck is not None:
        ui.ring(view.trucks.center(truck), view.trucks.size * 0.62, color, 2.5)
    if spot:
        goal = view.camera.spot(np.array(spot))
        if truck is not None:
            ui.dotted(view.camera.spot(position.plan.trucks[truck]), goal, color, 4)
        ui.disc(goal, 12, ui.theme.card)
        ui.ring(goal, 12, color, 3)
        ui.disc(goal, 4, color)


def _pill_under(ui: Ui, text: str, foot: Vector2, view: MapView, height: float) -> None:
    """Under a thing of that height if there is room, since savings float up from it."""
    below = FRect(view.room.left, foot.y, view.room.w, view.room.bottom - foot.y)
    if below.h > BUTTON:
        ui.pill(text, foot, below)
    else:
        ui.pill(text, foot - (0, height), view.room)
