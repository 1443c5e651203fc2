"""Long work on threads. Results come back on the frame loop, and a job can be cancelled."""

import queue
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from game.engine.errors import BadInput

T = TypeVar("T")


class _Cancelled(Exception):
    pass


class Job:
    def __init__(self, owner: object) -> None:
        self.owner = owner
        self.progress = 0.0
        self.running = True

    def cancel(self) -> None:
        self.running = False

    def stop_if_cancelled(self) -> None:
        if not self.running:
            raise _Cancelled

    def report(self, progress: float) -> None:
        """Called by the work as it goes."""
        self.stop_if_cancelled()
        self.progress = progress


class Jobs:
    def __init__(self, refused: Callable[[BadInput], object]) -> None:
        self._refused = refused
        self._threads: dict[Job, threading.Thread] = {}
        self._results: queue.SimpleQueue[tuple[Job, Callable[[], object]]] = queue.SimpleQueue()

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._threads)

    def start(
        self,
        owner: object,
        work: Callable[[Job], Iterable[T]],
        each: Callable[[T], object],
        refused: Callable[[BadInput], object] | None = None,
    ) -> Job:
        """Iterate `work` on a thread, and hand what it yields to `each` on the frame loop."""
        job = Job(owner)

        def labor() -> None:
            try:
                for result in work(job):
                    job.stop_if_cancelled()
                    self._results.put((job, partial(each, result)))
            except _Cancelled:
                pass
            except BadInput as refusal:
                self._results.put((job, partial(refused or self._refused, refusal)))
            except Exception as fault:
                self._results.put((job, partial(_reraise, fault)))
            self._results.put((job, job.cancel))

        self._threads[job] = threading.Thread(target=labor, daemon=True)
        self._threads[job].start()
        return job

    def deliver(self) -> bool:
        """Hand over the results so far, and say whether there were any."""
        waiting = self._results.qsize()
        for _ in range(waiting):
            job, hand_over = self._results.get()
            if job.running:
                hand_over()
        self._threads = {job: t for job, t in self._threads.items() if job.running or t.is_alive()}
        return waiting > 0

    def cancel(self, owner: object = None) -> None:
        """Cancel one owner's jobs, or all."""
        for job in self._threads:
            if owner is None or job.owner is owner:
                job.cancel()

    def wait(self, seconds: float | None = None) -> None:
        for thread in list(self._threads.values()):
            thread.join(seconds)


def _reraise(fault: Exception) -> None:
    raise fault
