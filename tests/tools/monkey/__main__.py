import argparse
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.tools import monkey
from tests.tools.monkey.report import play
from tests.tools.monkey.tally import Tally

_GAME = 5_000  # events
_LONG_RUN = 100_000  # events, which must reach everything


def main():
    parser = argparse.ArgumentParser("python -m tests.tools.monkey", description=monkey.__doc__)
    parser.add_argument("events", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--game", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, default=1, help="games to play at once")
    parser.add_argument("--threads", action="store_true", help="real ones; no run then repeats")
    asked = parser.parse_args()
    os.environ.update(
        SDL_VIDEODRIVER="dummy",
        SDL_AUDIODRIVER="dummy",
        PYTHONHASHSEED=str(asked.seed % 2**32),  # the order of sets
        SDL_NO_SIGNAL_HANDLERS="1",
        OPENBLAS_NUM_THREADS="1",
    )
    games = range(asked.game, asked.game + -(-asked.events // _GAME))
    each = partial(play, events=min(asked.events, _GAME), seed=asked.seed, threads=asked.threads)
    tally, events, seconds, faults = Tally(), 0, 0.0, []
    with ProcessPoolExecutor(asked.jobs, multiprocessing.get_context("spawn")) as pool:
        for game in pool.map(each, games):
            tally.update(game.tally)
            events, seconds = events + game.events, seconds + game.seconds
            print(
                f"Game {game.number} (trace {game.trace:08x}): {events:,} events so far, "
                f"{events / seconds:.0f} a second, peak memory {game.peak_megabytes} MB",
                flush=True,
            )
            if game.fault:
                faults.append(game.number)
                again = f"{parser.prog} {_GAME} {asked.seed} --game {game.number}"
                print(f"{game.fault}After event {game.events:,}. To repeat: {again}", flush=True)
    missed = tally.missed()
    print(f"{tally}\nMissed: {', '.join(missed) or 'nothing'}\nFailed games: {faults or 'none'}")
    return bool(faults or (missed and asked.events >= _LONG_RUN))


if __name__ == "__main__":
    sys.exit(main())
