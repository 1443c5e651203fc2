"""What the play scene adds to the map: what a click would do, and where a hint points."""

import numpy as np
from pygame import FRect, Vector2

from game.engine.costs import sizes
from game.rules.goals import CutTheBill
from game.rules.hints import Hint
from game.rules.moves import Drag, Hire, Reassign
from game.rules.position import Position
from game.rules.routes import savings
from game.rules.wording import counted, location, margin, quantity, shortened
from game.ui.kit.ui import Ui
from game.ui.map.view import MapView
from game.ui.scenes.hands import Hands
from game.ui.theme import BUTTON, liveries
from game.ui.visit import Visit


def draw_hover(ui: Ui, visit: Visit, hands: Hands, point: Vector2) -> None:
    view, position, town = visit.view, visit.position, visit.level.town
    house, truck = hands.target(point)
    if hands.brush == "hire":
        ui.sprite("truck", point, view.trucks.size, ui.theme.muted)
    elif truck is not None and truck < len(position.truck_names):
        houses = counted(int(sizes(position.plan)[truck]), "house")
        where = location(town.units, position.plan.trucks[truck])
        box = view.trucks.boxes()[truck]
        name = shortened(position.truck_names[truck])
        _pill_under(ui, f"{name} · {houses} · {where}", Vector2(box.midbottom), view, box.h)
    elif house is not None:
        together, spot = hands.on_one_spot(house), view.house_spot(house)
        move, words = hands.house_move(house, together), [shortened(town.house_name(house), 40)]
        if len(together) > 1:
            words[0] += f" and {len(together) - 1:,} more"
        if (orders := town.orders[together].sum()) != len(together):
            words.append(f"{quantity(orders)} order{'s' * int(orders != 1)}")
        color = ui.theme.ink
        if isinstance(move, Reassign) and move.truck != position.plan.assignment[house]:
            color = liveries(position.truck_names)[move.truck].color
            ui.dotted(spot, view.camera.spot(position.plan.trucks[move.truck]), color)
            words.append(f"to {shortened(position.truck_names[move.truck])}")
            if isinstance(visit.level.goal, CutTheBill):
                price = visit.score(position)
                saving = savings(visit.level, position.plan, move.truck, together).sum()
                words[-1] += (
                    f" {'saves' if saving >= 0 else 'costs'} {margin(price, price - saving)}"
                )
        view.ring(ui, [house], color)
        radius = max(9, view.houses.size * 0.7)
        _pill_under(ui, " · ".join(words), spot + Vector2(0, radius), view, 2 * radius)


def draw_hint(ui: Ui, view: MapView, hint: Hint, position: Position) -> None:
    color = ui.theme.consultant
    view.ring(ui, hint.houses, color, "hint")
    if hint.truck is not None and hint.truck < len(position.truck_names):
        ui.ring(view.trucks.center(hint.truck), view.trucks.size * 0.62, color, 2.5)
    if isinstance(hint.move, Drag | Hire):
        goal = view.camera.spot(np.array([hint.move.x, hint.move.y]))
        if isinstance(hint.move, Drag) and hint.move.truck < len(position.truck_names):
            ui.dotted(view.camera.spot(position.plan.trucks[hint.move.truck]), goal, color, 4)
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
