"""How long work tells its caller how far it has got. The caller cancels it by raising."""

from collections.abc import Callable

Report = Callable[[float], None]  # takes the share done, from 0 to 1


def unwatched(done: float) -> None:
    """The report for callers who show no progress."""
