"""How long a code's puzzle takes to generate: `python -m tests.tools.time_puzzles`."""

import time
from itertools import product
from statistics import median

from game.engine.tasks import finish
from game.rules.generator.codes import DIFFICULTIES, KINDS, PuzzleCode
from game.rules.generator.puzzles import generating


def seconds_for(code):
    began = time.process_time()
    finish(generating(code))
    return time.process_time() - began


if __name__ == "__main__":
    times = [seconds_for(PuzzleCode(*of)) for of in product(KINDS, DIFFICULTIES, range(1, 21))]
    print(f"{len(times)} codes: median {median(times):.3f} s, worst {max(times):.3f} s")
