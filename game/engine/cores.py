"""Using a second core on a large town. NumPy lets other threads run while it works."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

WORTH_A_THREAD = 200_000  # houses


def shared_out(work: Callable[[slice], Result], houses: int, step: int = 1) -> list[Result]:
    """`work` done on all the houses, or on two halves at once, cut at a multiple of `step`."""
    if houses < WORTH_A_THREAD:
        return [work(slice(0, houses))]
    from concurrent.futures import ThreadPoolExecutor

    middle = houses // (2 * step) * step
    with ThreadPoolExecutor(1) as thread:
        second = thread.submit(work, slice(middle, houses))
        return [work(slice(0, middle)), second.result()]
