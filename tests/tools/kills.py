"""Kill a process while it saves, and check that its last save opens.

The suite does it a few times. For more: python -m tests.tools.kills 200
"""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.homework.kept import enrol, keep, kept_packs, reading_kept
from game.files.homework.pack_file import reading_pack
from game.files.load import load
from game.files.saves import Saves
from game.files.town_file import save_town
from game.rules.attempt import Attempt
from game.rules.effort import Effort
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.moves import Drag

HOUSES = 300


def level_called(name):
    town = Town(np.random.default_rng(0).uniform(0, 99, (HOUSES, 2)), name=name)
    return Level(town, nearest_plan(town, [[0, 0]]), ("red",), CutTheBill())


def save_forever():
    """Prints the number of each round of saves once it is done."""
    progress, level = Saves(), level_called("")
    pack = finish(reading_pack("first-homework"))
    progress.attempt(level)  # or this window's would be kept beside the last one's
    for turn in itertools.count(progress.stars("rounds") + 1):
        progress.record(level, level.opening, -turn)
        progress.save_attempt(Attempt(level, [Drag(0, turn, 0)]))
        progress.save_draft(b"%9d" % turn * 20_000)
        save_town(level_called(str(turn)), progress.folder / "town.json")
        progress.spend(level, lambda _, turn=turn: Effort(hints=turn))
        enrol(progress, keep(progress, pack), str(turn))
        progress.award("rounds", turn)
        print(turn, flush=True)


def kill_and_check(wait):
    command = [sys.executable, "-c", "from tests.tools.kills import *; save_forever()"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        said = child.stdout.readline()
        time.sleep(wait)
        child.kill()
        done = int((said + child.stdout.read()).split()[-1])
    with closing(Saves()) as progress:
        level, draft = level_called(""), progress.draft()
        town = load(progress.folder / "town.json").level.town
        kept, _ = finish(reading_kept(progress, kept_packs(progress)[0].key))
        rounds = {
            int(kept.student),
            progress.spend(level, lambda effort: effort).hints,
            -progress.best(level).score,
            progress.attempt(level).moves[-1].x,
            int(draft[:9]),
            int(town.name),
            progress.stars("rounds"),
        }
        assert rounds <= {done, done + 1}
        assert (draft, len(town)) == (draft[:9] * 20_000, HOUSES)
        assert progress.take_warnings() == []


def kill_often(times):
    moments = random.Random(0)
    for _ in range(times):
        kill_and_check(moments.uniform(0, 0.1))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRAYVILLE_HOME"] = folder
        kill_often(int(sys.argv[1]))
    print(f"The last save opened after each of {sys.argv[1]} kills.")
