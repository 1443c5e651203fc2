"""A hand-in: what a student did in a pack. Its keys are a stored format, and none is a score."""

from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from game.engine.errors import BadInput
from game.rules.homework.pack import LONGEST_NAME
from game.rules.homework.variants import LAST_ROLL
from game.rules.moves import AnyMove
from game.rules.playthrough import Playthrough
from game.rules.position import Part
from game.rules.wording import shortened

FORMAT = 1
MOST_EXERCISES = 50  # in a pack
MOST_MOVES, MOST_RUNS = 2_000, 200  # in one exercise

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Answer = dict[Part, tuple[int, ...]]


class Work(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """In one exercise. `moves` lead to the best result that the student reached unaided."""

    level: Name  # the exercise's key
    roll: Annotated[int, Meta(ge=0, le=LAST_ROLL)] = 0
    moves: Annotated[tuple[AnyMove, ...], Meta(max_length=MOST_MOVES)] | None = None
    runs: Annotated[tuple[Answer, ...], Meta(max_length=MOST_RUNS)] = ()
    hints: Annotated[int, Meta(ge=0, le=10**6)] = 0
    answer_shown: bool = False


class HandIn(Struct, frozen=True, forbid_unknown_fields=True):
    grayville: Literal["hand-in"]
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    student: Name
    pack: Name  # its title, which is only for messages
    version: Name
    levels: Annotated[tuple[Work, ...], Meta(max_length=MOST_EXERCISES)]


def work_in(game: Playthrough, key: str, roll: int) -> Work | None:
    """None if the student has done nothing there."""
    record, effort = game.record, game.effort
    if record and len(record.moves) > MOST_MOVES:
        raise BadInput(
            f"Your best plan in {shortened(game.level.town.name, 40)} took over {MOST_MOVES:,} "
            "moves, which is more than a hand-in holds. Restart the level, and match it in fewer."
        )
    moves = cast(tuple[AnyMove, ...], record.moves) if record else None
    runs = tuple(run.choices for run in effort.runs[-MOST_RUNS:])
    work = Work(key, roll, moves, runs, effort.hints, effort.answer_shown)
    return None if work == Work(key, roll) else work
