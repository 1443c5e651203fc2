"""What the game takes."""

import sys

from game.engine.errors import BadInput

# A browser has one thread, on which a step on a larger town would hold up the page.
MAX_HOUSES = 100_000 if sys.platform == "emscripten" else 2_000_000
MAX_TRUCKS = 100
# Orders × distance², summed over the largest town, then stays well inside float64.
MAX_COORDINATE = 1e100
MAX_ORDERS = 1e50
# Nor does it round to 0 in a town at least this wide, whose busiest house orders this much.
LEAST_WIDTH = 1e-100
LEAST_ORDERS = 1e-50
FLAT_REACH_KM = 1500  # farther from the centre, a flat map can be 1% off, so the globe is used
MAX_REACH_KM = 4000  # no two houses are then a quarter of the way round it, and costs stay convex


def check_trucks(count: int) -> None:
    if not 1 <= count <= MAX_TRUCKS:
        raise BadInput(f"A town takes 1 to {MAX_TRUCKS} trucks, not {count}.")


def check_seed(seed: int) -> None:
    if seed < 0:
        raise BadInput(f"The seed must be 0 or more, not {seed}.")


def check_choice(what: str, choice: str, choices: tuple[str, ...]) -> None:
    if choice not in choices:
        raise BadInput(f"The {what} must be one of {', '.join(choices)}, not {choice!r}.")
