"""Long work is a generator, so that its caller can show progress, pause it or drop it.

It yields the share that is done, from 0 to 1, at least every few milliseconds. That lets the window
run it between frames where there are no threads.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Task = Generator[float, None, T]  # ends by returning its result
Stream = Iterator[T | float]  # yields results among the shares; no result is a float
Report = Callable[[float], None]


def unwatched(done: float) -> None:
    """The report for callers who show no progress."""


def finish(task: Task[T], report: Report = unwatched) -> T:
    while True:
        try:
            done = next(task)
        except StopIteration as end:
            result: T = end.value
            return result
        report(done)


def results(stream: Iterable[T | float], report: Report = unwatched) -> Iterator[T]:
    for item in stream:
        if isinstance(item, float):
            report(item)
        else:
            yield item


def stage(task: Task[T], start: float, end: float) -> Task[T]:
    """A task as one part of a longer one."""
    while True:
        try:
            done = next(task)
        except StopIteration as finished:
            result: T = finished.value
            return result
        yield start + (end - start) * done
