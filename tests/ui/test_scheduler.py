"""Long work, with threads and without."""

import threading

import pytest

from game.engine.errors import BadInput
from game.ui.clock import Clock
from game.ui.scheduler import Drawing, Scheduler


@pytest.fixture
def jobs():
    return Scheduler(Clock(), pytest.fail)


def run_out(jobs):
    while jobs.busy:
        jobs.wait()
        jobs.tick()


def test_results_arrive_in_order_on_the_frame_loop(jobs):
    heard = []
    job = jobs.stream(
        None, ["a", 0.5, "b"], lambda x: heard.append((x, threading.current_thread()))
    )
    run_out(jobs)
    assert heard == [(letter, threading.current_thread()) for letter in "ab"]
    assert (job.progress, job.running) == (0.5, False)


def test_a_step_that_draws_runs_on_the_frame_loop(jobs):
    def task():
        yield Drawing(0.5)
        drawn_on = threading.current_thread()
        yield 0.9
        return drawn_on

    heard = []
    jobs.run(None, task(), heard.append)
    run_out(jobs)
    assert heard == [threading.current_thread()]


def test_endless_work_leaves_time_for_frames_and_is_wound_up_when_cancelled(jobs):
    started, wound_up = threading.Event(), []

    def endless():
        try:
            while True:
                started.set()
                yield 0.0
        finally:
            wound_up.append(True)

    job = jobs.run(None, endless(), pytest.fail)
    jobs.tick()
    jobs.tick()
    assert started.wait(10)
    job.cancel()
    jobs.wait()
    jobs.tick()
    assert wound_up


@pytest.mark.parametrize(("fault", "says"), [(BadInput("No."), "No."), (MemoryError(), "memory")])
def test_a_refusal_is_delivered_in_place_of_a_result(jobs, fault, says):
    def task():
        yield 0.0
        raise fault

    heard = []
    jobs.run(None, task(), pytest.fail, heard.append)
    run_out(jobs)
    assert says in str(*heard)
