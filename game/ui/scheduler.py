"""Long work, as generators. It runs on threads where there are any, and else between frames.

Either way its results arrive on the frame loop, and it can be cancelled at any yield.
"""

import queue
import threading
import time
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import TypeVar

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.ui.clock import Clock

T = TypeVar("T")
Refused = Callable[[BadInput], object]
_Steps = Generator[float | Callable[[], object], None, None]  # shares done, and deliveries

_SLICE_SECONDS = 0.008  # of each frame, for work that runs on the frame loop
# A thread that drops Python's lock often, but only for an instant, is never made to hand it over.
_REST_EVERY, _REST_SECONDS = 0.002, 0.00005


class Drawing(float):
    """A share done, yielded before a step that draws. Only the frame loop may draw."""


def single_step(function: Callable[[], T]) -> Task[T]:
    yield 0.0
    return function()


class Job:
    def __init__(self, owner: object, steps: _Steps, begins: float) -> None:
        self.owner, self.steps, self.begins = owner, steps, begins
        self.progress = 0.0
        self.running = True  # until it is cancelled, or its last result has been delivered
        self.exhausted = False
        self.thread: threading.Thread | None = None

    def cancel(self) -> None:
        self.running = False


class Scheduler:
    def __init__(self, clock: Clock, refused: Refused) -> None:
        self._clock, self._refused = clock, refused
        self._jobs: list[Job] = []
        self._deliveries: queue.SimpleQueue[tuple[Job, Callable[[], object]]] = queue.SimpleQueue()
        self._has_threads = True

    @property
    def busy(self) -> bool:
        return any(job.running and job.begins <= self._clock.now for job in self._jobs)

    def stream(self, owner: object, work: Iterable[T | float], each: Callable[[T], object]) -> Job:
        """Hand each result to `each`. Work begins at the next tick, once this frame is drawn."""
        steps = (item if isinstance(item, float) else partial(each, item) for item in work)
        return self._add(owner, steps, self._refused, 0)

    def run(
        self,
        owner: object,
        task: Task[T],
        done: Callable[[T], object],
        refused: Refused | None = None,
        delay: float = 0,
    ) -> Job:
        def steps() -> _Steps:
            yield partial(done, (yield from task))

        return self._add(owner, steps(), refused or self._refused, delay)

    def cancel(self, owner: object = None) -> None:
        """Cancel one owner's jobs, or all."""
        for job in self._jobs:
            if owner is None or job.owner is owner:
                job.cancel()

    def tick(self) -> bool:
        """Keep the work going and deliver its results. Says whether there were any."""
        deadline = time.perf_counter() + _SLICE_SECONDS
        for job in list(self._jobs):
            if job.thread and job.thread.is_alive():
                continue
            if not job.running:
                job.steps.close()
                self._jobs.remove(job)
            elif job.begins <= self._clock.now:
                self._resume(job, deadline)
        waiting = self._deliveries.qsize()
        for _ in range(waiting):
            job, deliver = self._deliveries.get()
            if job.running:
                deliver()
        return waiting > 0

    def wait(self, seconds: float | None = None) -> None:
        """For the threads that are at work."""
        for job in self._jobs:
            if job.thread:
                job.thread.join(seconds)

    def _add(self, owner: object, steps: _Steps, refused: Refused, delay: float) -> Job:
        def guarded() -> _Steps:
            try:
                yield from steps
            except BadInput as refusal:
                yield partial(refused, refusal)
            except MemoryError:
                yield partial(refused, BadInput("There is not enough memory. Try a smaller town."))
            except Exception as fault:
                yield partial(_reraise, fault)

        self._jobs.append(Job(owner, guarded(), self._clock.now + delay))
        return self._jobs[-1]

    def _resume(self, job: Job, deadline: float) -> None:
        while not job.exhausted and not self._suits_a_thread(job):
            self._step(job)
            if time.perf_counter() >= deadline:
                return
        if not job.exhausted:
            try:
                thread = threading.Thread(target=self._work_on, args=(job,), daemon=True)
                thread.start()
                job.thread = thread
            except RuntimeError:
                self._has_threads = False

    def _suits_a_thread(self, job: Job) -> bool:
        return self._has_threads and not isinstance(job.progress, Drawing)

    def _work_on(self, job: Job) -> None:
        rested = time.perf_counter()
        while job.running and not job.exhausted and self._suits_a_thread(job):
            self._step(job)
            if time.perf_counter() - rested > _REST_EVERY:
                time.sleep(_REST_SECONDS)
                rested = time.perf_counter()

    def _step(self, job: Job) -> None:
        item = next(job.steps, None)
        if isinstance(item, float):
            job.progress = item
        else:
            job.exhausted = item is None
            self._deliveries.put((job, item or job.cancel))


def _reraise(fault: Exception) -> None:
    raise fault
