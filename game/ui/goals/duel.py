"""A duel: whose turn it is, whose trucks are whose, and the tally of orders."""

from functools import partial
from itertools import pairwise

import numpy as np

from game.engine.arrays import Flags, Points
from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.rules.goals.duel import HIS_TRUCKS, MOST_EACH, YOUR_TRUCKS, Duel, orders_by_truck, tally
from game.rules.goals.duel_tree import Picks, Skill
from game.rules.moves import Choose
from game.rules.position import Position
from game.rules.wording import quantity
from game.ui.goals.presenter import Change, Comparison
from game.ui.goals.puzzle import Make, PuzzlePresenter, Target
from game.ui.honours import Honour
from game.ui.map.placing import beside, clearest
from game.ui.map.sites import draw_bay
from game.ui.map.territories import shrunk, territories
from game.ui.map.view import MapView
from game.ui.panels.caption import Caption
from game.ui.panels.conditions import draw_idle_rule
from game.ui.platform.geometry import FRect, Vector2
from game.ui.platform.sprites import Sprite
from game.ui.theme import (
    BOLD,
    GAP,
    HEADING,
    PAD,
    SMALL,
    SMALL_BOLD,
    TARGET,
    TIGHT,
    Color,
    Type,
    liveries,
    mix,
)
from game.ui.widgets.layout import Column, cut_left, split
from game.ui.widgets.ui import Ui

_SKILLS: dict[Skill, str] = {
    "greedy": "He grabs the most orders he can see, before any truck moves.",
    "careful": "He pictures the run before he parks, but never plans for your next truck.",
    "perfect": "He never makes a mistake: he has tried every way that the duel can go.",
}
_ORDINALS = ("first", "second", "third", "fourth")
_TAG = Type(13, "Bold")
_SCORE = 48  # points, for one side's in the step list
_FRONT = 4  # points, of each side's half of the line between them


class DuelPresenter(PuzzlePresenter[Duel]):
    title = "Duel"
    has_opponent = True

    @property
    def landmarks(self) -> Points:
        """With room at the top for the tally."""
        spots = np.vstack([self.level.town.surveyed, *self.goal.bays])
        (west, south), (east, north) = spots.min(axis=0), spots.max(axis=0)
        return np.vstack([spots, ((west + east) / 2, north + 0.1 * (north - south))])

    def icons(self) -> list[str]:
        return ["count"]

    def instruction(self, position: Position) -> str:
        return "Press Hands off, or take a truck back."

    def caption(self, shown: Position) -> Caption | None:
        if not (his := self._turns(shown)[1]):
            return None
        next_up = self.goal.still_to_do(shown) or self.instruction(shown)
        return Caption(f"He takes bay {his[-1] + 1}. {next_up}", "smug")

    def verdict(self, position: Position, end: HalfStep, granted: tuple[bool, ...]) -> str:
        yours, his = map(quantity, tally(end.town, position, end.plan))
        if all(granted):
            return f"You win, by {yours} to {his}!"
        return (
            f"{yours} all, and a tie is no win."
            if yours == his
            else f"He wins, by {his} to {yours}."
        )

    def post_mortem(self, position: Position) -> str:
        picks = position.choices["bays"]
        if not (slip := self.goal.slip(self.level.town, picks)):
            return "No picks beat him in this town."
        bay = picks[slip - 1] + 1
        return f"The win slipped away at your {_ORDINALS[slip - 1]} pick, bay {bay}."

    def draw_standing(self, ui: Ui, row: FRect, position: Position, half: HalfStep) -> FRect:
        """The score, with the leader's filled in."""
        scores = tally(half.town, position, half.plan)
        for is_you, score in zip((True, False), scores, strict=True):
            who, color = _side(ui, is_you)
            text = f"{who} {quantity(score)}"
            cell, row = cut_left(row, max(_SCORE, ui.width(text, _TAG) + GAP), TIGHT)
            if score > min(scores):
                _draw_tag(ui, cell.inflate(0, 20 - cell.h), text, color)
            else:
                ui.label(text, cell.center, _TAG, color)
        return row

    def honour(self, score: float, stars: int) -> Honour:
        usual = super().honour(score, stars)
        return Honour("The duel is yours!", "briefcase") if stars == 3 else usual

    def comparisons(
        self, scored: Plan, own: str = "The start", rival: str = "The ending"
    ) -> tuple[str, list[Comparison]]:
        def with_tally(shown: Comparison) -> Comparison:
            orders = tally(shown.town, self.game.position, shown.plan)
            return shown._replace(score=" to ".join(map(quantity, orders)))

        return "Your orders to his", [*map(with_tally, super().comparisons(scored, own, rival)[1])]

    def clicks(self, view: MapView, position: Position) -> list[Target]:
        (yours, his), targets = self._turns(position), []
        for bay, spot in enumerate(self._spots(view)):
            if bay in yours:
                earlier = yours[: yours.index(bay)]
                targets.append(Target(spot, Choose("bays", earlier), "Take it back"))
            elif bay not in his and len(yours) < self.goal.each:
                targets.append(Target(spot, Choose("bays", (*yours, bay)), f"Take bay {bay + 1}"))
        return targets

    def draw_ground(self, ui: Ui, view: MapView, position: Position, running: bool) -> None:
        spots, his = self._spots(view), self._turns(position)[1]
        if his:
            _draw_front(ui, view, np.isin(position.truck_names, YOUR_TRUCKS))
        if his and not running:
            ui.ring(spots[his[-1]], 0.66 * view.trucks.size, _side(ui, False)[1], 2)
        for bay, spot in enumerate(spots):
            draw_bay(ui, view, spot, bay + 1, faint=running)

    def draw_conditions(self, ui: Ui, view: MapView, position: Position, half: HalfStep) -> None:
        loads = orders_by_truck(half.town, half.plan)
        tags: list[FRect] = []
        for name, orders, body in zip(
            position.truck_names, loads, view.trucks.boxes(), strict=True
        ):
            who, color = _side(ui, name in YOUR_TRUCKS)
            text = f"{who}: {quantity(orders)}"
            below_first = beside(body, (ui.width(text, _TAG) + 1.5 * GAP, 18))[::-1]
            tags.append(clearest(view, below_first, tags))
            _draw_tag(ui, tags[-1], text, color)
        _draw_tally(ui, view.room, *tally(half.town, position, half.plan))

    def draw_controls(self, ui: Ui, rows: Column, position: Position, make: Make) -> None:
        """A row for each side, with a cell for each of its turns."""
        theme, each = ui.theme, self.goal.each
        for is_you, picks in zip((True, False), self._turns(position), strict=True):
            who, color = _side(ui, is_you)
            words, cells = cut_left(rows.take(26, TIGHT), 32)
            ui.text(who, words, BOLD, color)
            for turn, cell in enumerate(split(cells, [1] * each, TIGHT)):
                ui.box(cell, color if turn < len(picks) else theme.control)
                if turn < len(picks):
                    ui.text(f"Bay {picks[turn] + 1}", cell, SMALL_BOLD, theme.card, "center")
                elif is_you and turn == len(picks):
                    ui.outline(cell, color)
                    ui.text("Your turn", cell, SMALL_BOLD, color, "center", smallest=10)
        sides = "Your trucks are the warm colours, and his the blues."
        ui.write(rows, f"{sides} {_SKILLS[self.goal.skill]}", SMALL, theme.muted)
        draw_idle_rule(ui, rows, *self.on_map(position))

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: Duel, change: Change) -> None:
        rect = ui.labelled(rows, "Trucks each")
        ui.stepper(rect, "each", goal.each, range(1, MOST_EACH + 1), partial(change, "each"))
        skills = {skill: skill.capitalize() for skill in _SKILLS}
        ui.choice(
            ui.labelled(rows, "His skill"), "skill", skills, goal.skill, partial(change, "skill")
        )
        ui.write(rows, _SKILLS[goal.skill], SMALL, ui.theme.muted)
        PuzzlePresenter.draw_options(ui, rows, goal, change)

    def _turns(self, position: Position) -> tuple[Picks, Picks]:
        yours = position.choices["bays"]
        return yours, self.goal.replies(self.level.town, yours)

    def _spots(self, view: MapView) -> list[Vector2]:
        return [Vector2(spot) for spot in view.file_spots(np.array(self.goal.bays)).tolist()]


def _side(ui: Ui, is_you: bool) -> tuple[str, Color]:
    """In the colour of its first truck, shaded so that it can be read on a card."""
    who, trucks = ("You", YOUR_TRUCKS) if is_you else ("Him", HIS_TRUCKS)
    return who, mix(liveries(trucks)[0].color, ui.theme.ink, 0.3)


def _draw_front(ui: Ui, view: MapView, yours: Flags) -> None:
    """The borders between the two sides, with each side's colour along its own edge."""
    spots = [view.trucks.spot(truck) for truck in range(len(yours))]
    trucks = np.array([view.camera.to_map(spot) for spot in spots])
    for truck, cell in enumerate(territories(trucks, view.camera)):
        inner, color = shrunk(cell, _FRONT / 2), _side(ui, yours[truck])[1]
        rivals = [spot for spot, side in zip(spots, yours, strict=True) if side != yours[truck]]
        for start, end in pairwise(inner + inner[:1]):
            gap_to = Vector2(start).lerp(end, 0.5).distance_to
            if min(map(gap_to, rivals)) - gap_to(spots[truck]) <= _FRONT:
                ui.line(start, end, color, _FRONT)


def _draw_tag(ui: Ui, tag: FRect, text: str, color: Color) -> None:
    ui.box(tag, color, 9)
    ui.label(text, tag.center, _TAG, ui.theme.card)


def _draw_tally(ui: Ui, room: FRect, yours: float, his: float) -> None:
    """At the top of the map, with each side's orders on its own half."""
    texts = f"You {quantity(yours)}", f"{quantity(his)} Him"
    half = max(ui.width(text, HEADING) for text in texts) + TIGHT
    middle = ui.width("orders", SMALL) + PAD
    plate = FRect(0, room.top + GAP, 2 * half + middle + PAD + TARGET + TIGHT, TARGET + 2)
    plate.centerx = room.centerx
    ui.box(plate, ui.theme.card, 17)
    ui.outline(plate, ui.theme.ink, 17, 1.5)
    words = FRect(plate.left + PAD, plate.top, 2 * half + middle, plate.h)
    left, center, right = split(words, (half, middle, half), 0)
    ui.text(texts[0], left, HEADING, _side(ui, True)[1], "center")
    ui.text("orders", center, SMALL, ui.theme.muted, "center")
    ui.text(texts[1], right, HEADING, _side(ui, False)[1], "center")
    mood = "smug" if his > yours else "shocked" if his < yours else "calm"
    ui.sprite(Sprite(f"consultant-{mood}"), (plate.right - 17, plate.centery), 28)
