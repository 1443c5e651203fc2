"""What the puzzle screens ask of a kind of puzzle."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple, TypeVar

from game.engine.arrays import Points
from game.engine.centers import Center
from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.goals.puzzle import Puzzle
from game.rules.moves import Move
from game.rules.narration import landing
from game.rules.position import Position
from game.rules.wording import counted, shortened
from game.ui.goals.presenter import Change, Comparison, Jump, Presenter, draw_number
from game.ui.honours import BY_STARS, Honour
from game.ui.map.territories import Enclosure
from game.ui.map.view import MapView
from game.ui.panels.conditions import draw_lamp
from game.ui.platform.geometry import FRect, Vector2
from game.ui.theme import TIGHT
from game.ui.widgets.layout import Column, cut_left, split
from game.ui.widgets.ui import Ui

P = TypeVar("P", bound=Puzzle)
Make = Callable[[Move], object]


class Target(NamedTuple):
    """Something on the map to click, or to drop a truck on."""

    spot: Vector2
    move: Move
    tip: str = ""


class PuzzlePresenter(Presenter[P]):
    step_label: ClassVar[str] = ""  # of the button for the next half-step, if it is not the usual
    keeps_answer = False  # the card comes only after a win

    @property
    def landmarks(self) -> Points:
        """All that has to be in view and clear of trees, in the file's own units."""
        return self.level.town.surveyed

    @property
    def enclosures(self) -> list[Enclosure]:
        """Where the map holds several towns, each one's."""
        return []

    def on_map(self, position: Position) -> tuple[Town, Plan]:
        """What the map shows before a run. A plan with no trucks leaves the houses grey."""
        return self.goal.handover(self.level.town, position)

    def instruction(self, position: Position) -> str:
        """What the player can do now."""
        raise NotImplementedError

    def clicks(self, view: MapView, position: Position) -> list[Target]:
        return []

    def drops(self, view: MapView, position: Position, truck: int) -> list[Target]:
        """Where this truck may be put down. With nowhere, it cannot be picked up."""
        return []

    def draw_ground(self, ui: Ui, view: MapView, position: Position, running: bool) -> None:
        """Under the houses and trucks."""

    def draw_conditions(self, ui: Ui, view: MapView, position: Position, half: HalfStep) -> None:
        """Over the town, as they stand at this half-step."""

    def draw_controls(self, ui: Ui, rows: Column, position: Position, make: Make) -> None:
        """In the panel, for choices that are not made on the map."""

    def draw_choices(self, ui: Ui, rows: Column, position: Position, half: HalfStep) -> None:
        """In the panel during a run, for choices that the map does not show."""

    def has_room_for_story(self, ui: Ui) -> bool:
        """Above the controls. If not, it comes last, so that they need no scrolling."""
        return not ui.cramped

    def center_at(self, position: Position, half: HalfStep) -> Center:
        """The centre that a truck's working shows at this half-step."""
        return "mean"

    def step_name(self, step: int) -> str:
        return f"Step {step}"

    def tell_jump(self, position: Position, jump: Jump) -> str:
        name = shortened(position.truck_names[jump.truck])
        return f"With no orders, {name} jumped to {landing(jump.after, jump.truck)}."

    @property
    def watched(self) -> set[str]:
        """The houses that the conditions name."""
        return set()

    def draw_standing(self, ui: Ui, row: FRect, position: Position, half: HalfStep) -> FRect:
        """In a row of the step list: a lamp for each condition. Gives the room that is left."""
        icons, granted = self.icons(), self.goal.granted(self.level.town, position, half)
        lamps, rest = cut_left(row, min(row.w, 40 * len(icons)), TIGHT)
        for cell, icon, lit in zip(split(lamps, [1] * len(icons), 0), icons, granted, strict=True):
            draw_lamp(ui, cell.center, icon, lit)
        return rest

    def post_mortem(self, position: Position) -> str:
        """Why a run was lost, where there is more to say than which condition broke."""
        return ""

    def icons(self) -> list[str]:
        """One for each condition."""
        return ["flag"] * len(self.goal.conditions(self.level.town))

    def verdict(self, position: Position, end: HalfStep, granted: tuple[bool, ...]) -> str:
        return "Solved!" if all(granted) else "Not this time."

    def honour(self, score: float, stars: int) -> Honour:
        effort = self.game.effort
        if stars and effort.hints:
            return Honour("Solved, with a nudge", "hint")
        if stars == 3 and len(effort.runs) == 1:
            return Honour("Called it, first time!", "eye")
        return Honour("You never gave up", "restart") if stars == 2 else BY_STARS[stars]

    def keepsake(self, position: Position) -> tuple[Town, Plan]:
        if self.goal.still_to_do(position):
            return self.on_map(position)
        *_, end = self.goal.run(self.level.town, position)
        return end.town, end.plan

    def next_star(self, earned: int) -> str:
        effort = self.game.effort
        runs, hints = counted(len(effort.runs), "run"), counted(effort.hints, "hint")
        how = f"Solved in {runs}" + (f", with {hints}" if effort.hints else "")
        return f"{how}. Three stars take no hint and at most {counted(self.goal.runs, 'run')}."

    def comparisons(
        self, scored: Plan, own: str = "Your start", rival: str = "The ending"
    ) -> tuple[str, list[Comparison]]:
        town, start = self.goal.handover(self.level.town, self.game.position)
        return "", [Comparison(own, "", town, start), Comparison(rival, "", town, scored)]

    @staticmethod
    def draw_options(ui: Ui, rows: Column, goal: P, change: Change) -> None:
        rect = ui.labelled(rows, "Runs for the third star", 0.4)
        draw_number(ui, rect, "runs", goal.runs, range(1, 10), change)


AnyPresenter = PuzzlePresenter[Puzzle]
