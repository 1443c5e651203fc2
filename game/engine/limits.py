"""What the game takes, and how it says no."""

MAX_HOUSES = 2_000_000
MAX_TRUCKS = 100
# Orders × distance², summed over the largest town, then stays well inside float64.
MAX_COORDINATE = 1e100
MAX_ORDERS = 1e50


class BadInput(ValueError):
    """Input that cannot be used. The message is for the user: the cause, the place, the cure."""
