"""A student's attempt as half-steps, so that it can be played like the consultant's run."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from game.engine.consultant import HalfStep, consult
from game.engine.plan import switched
from game.engine.town import Town
from game.rules.attempt import Attempt
from game.rules.goals.puzzle import Puzzle
from game.rules.homework.grading import Result, position_of
from game.rules.homework.hand_in import Work
from game.rules.level import Level
from game.rules.matching import carried_over
from game.rules.moves import Dispatch, Drag, Drive, Fire, Hire, Mark, Move, Reassign
from game.rules.narration import narrate
from game.rules.position import Position
from game.rules.wording import listed, shortened


class Frame(NamedTuple):
    half: HalfStep
    position: Position
    caption: str
    is_consultant: bool  # or the student

    @property
    def title(self) -> str:
        if not self.is_consultant:
            return self.caption.removesuffix(".")
        return f"Consultant, step {self.half.step}: {self.half.action}"


def film_of_moves(level: Level, work: Work) -> list[Frame]:
    """And then the consultant's run, if that decides the score."""
    town, goal, positions = level.town, level.goal, Attempt(level, work.moves or ()).history
    frames = [Frame(HalfStep(town, 0, "initial", level.start), positions[0], "The start.", False)]
    for number, move in enumerate(work.moves or (), 1):
        before, now = positions[number - 1 : number + 1]
        half = HalfStep(town, number, "move", now.plan, switched(before.plan, now.plan), 1.0)
        frames.append(
            Frame(half, now, f"Move {number}: {_told(town, move, before.truck_names)}.", False)
        )
    if not goal.scores_every_move and work.moves is not None:
        last, options = positions[-1], goal.run_options
        given, plan = goal.handover(town, last)
        for earlier, half in pairwise(consult(given, plan, options.center, options.max_steps)):
            caption = narrate(earlier, half, last.truck_names, options.center)
            shown = replace(half, town=town, plan=carried_over(half.plan, given, town))
            frames.append(Frame(shown, last, caption, True))
    end = frames.pop()
    return [*frames, end._replace(half=replace(end.half, ending="settled"))]


def starts_of_runs(level: Level, result: Result) -> list[Position]:
    """The run of the final moves comes last, if the hand-in did not list it."""
    starts = [position_of(level, answer) for answer in result.work.runs]
    return [*starts, Attempt(level, result.work.moves or ()).position][: result.runs]


def film_of_run(level: Level, goal: Puzzle, position: Position) -> list[Frame]:
    halves = list(goal.run(level.town, position))
    return [
        Frame(half, position, goal.narrate(before, half, position), True)
        for before, half in pairwise([halves[0], *halves])
    ]


def _told(town: Town, move: Move, fleet: tuple[str, ...]) -> str:
    houses = shortened(listed([town.house_name(at) for at in move.highlight.houses[:20]]), 40)
    match move:
        case Drag():
            return f"drags {shortened(fleet[move.truck])}"
        case Reassign():
            return f"passes {houses} to {shortened(fleet[move.truck])}"
        case Mark():
            return f"{'marks' if move.marked else 'unmarks'} {houses}"
        case Hire():
            return "hires a truck"
        case Fire():
            return f"fires {shortened(fleet[move.truck])}"
        case Dispatch() | Drive():
            return f"presses {move.label}"
    return "starts again"
