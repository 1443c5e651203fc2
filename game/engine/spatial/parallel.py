"""Using a second core on a large town. NumPy lets other threads run while it works."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

WORTH_A_THREAD = 200_000  # houses


def in_parallel(work: Callable[[slice], Result], houses: int, step: int = 1) -> list[Result]:
    """`work` done on all the houses, or on two halves at once, cut at a multiple of `step`."""
    if houses < WORTH_A_THREAD:
        return [work(slice(0, houses))]
    middle = houses // (2 * step) * step
    first, second = slice(0, middle), slice(middle, houses)
    try:
        from concurrent.futures import ThreadPoolExecutor

        thread = ThreadPoolExecutor(1)
        later = thread.submit(work, second)
    except RuntimeError:  # no new threads, as once a script's main thread has ended
        return [work(first), work(second)]
    with thread:
        return [work(first), later.result()]
