"""Kill a process while it saves, and check that its last save opens.

The suite does it a few times. For more: python -m tests.tools.kills 200
"""

import itertools
import os
import random
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.homework.kept import enrol, keep, kept_packs, reading_kept
from game.files.homework.pack_file import reading_pack
from game.files.load import load
from game.files.progress_file import merging_progress, writing_progress
from game.files.saves import Saves
from game.files.sqlite_store import SqliteStore
from game.files.town_file import encoding_town, save_town
from game.rules.attempt import Attempt
from game.rules.effort import Effort
from game.rules.goals.cut import CutTheBill
from game.rules.level import Level
from game.rules.moves import Drag

HOUSES = 300


def level_called(name, truck=(0, 0)):
    town = Town(np.random.default_rng(0).uniform(0, 99, (HOUSES, 2)), name=name)
    return Level(town, nearest_plan(town, [truck]), ("red",), CutTheBill())


def save_forever(deferred):
    """Each round saves its number in all that is stored, and then prints it."""
    progress, level = Saves(deferred), level_called("")
    pack = finish(reading_pack("first-homework"))
    progress.attempt(level)  # or this window's would be kept beside the last one's
    for turn in itertools.count(progress.stars("rounds") + 1):
        progress.record(level, level.opening, -turn)
        progress.save_attempt(Attempt(level, [Drag(0, turn, 0)]))
        progress.commit(level_called("", (turn, 0)))
        progress.spend(level, lambda _, turn=turn: Effort(hints=turn))
        progress.set_setting("round", turn)
        progress.award("nameless", turn)
        progress.hand_over("nameless", "named")
        for name in progress.drafts():
            if name != f"/{turn}":
                progress.rename_draft(name, f"/{turn}")
        progress.save_draft(b"%9d" % turn * 20_000, f"/{turn}")
        enrol(progress, keep(progress, pack), str(turn))
        town = level_called(str(turn))
        save_town(town, progress.folder / "town.json")
        progress.keep_town(finish(encoding_town(town)))
        progress.award("rounds", turn)
        progress.flush()
        finish(writing_progress(progress, progress.folder / "carried.json"))
        print(turn, flush=True)


def kill_and_check(wait, deferred):
    code = f"from tests.tools.kills import *; save_forever({deferred})"
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        said = child.stdout.readline()
        time.sleep(wait)
        child.kill()
        done = int((said + child.stdout.read()).split()[-1])
    with closing(Saves()) as progress, TemporaryDirectory() as elsewhere:
        carried = Saves(store=SqliteStore(Path(elsewhere, "progress.sqlite3"), deferred=True))
        with closing(carried):
            finish(merging_progress(carried, progress.folder / "carried.json"))
            for saves in (progress, carried):
                assert rounds_in(saves) <= {done, done + 1}
                assert saves.committed(level_called("", (done, 0)))
                assert saves.take_warnings() == []
        town = load(progress.folder / "town.json").level.town
        assert (int(town.name), len(town)) in [(done, HOUSES), (done + 1, HOUSES)]
        kept = {path: int(load(path).level.town.name) for path in progress.towns.glob("town-*")}
        assert done in kept.values()
        for path in kept:
            path.unlink()


def rounds_in(saves):
    level, drafts = level_called(""), list(map(saves.draft, saves.drafts()))
    kept, _ = finish(reading_kept(saves, kept_packs(saves)[0].key))
    assert all(draft == draft[:9] * 20_000 for draft in drafts)
    return {
        -saves.best(level).score,
        saves.attempt(level).moves[-1].x,
        saves.effort(level).hints,
        saves.setting("round", int, 0),
        max(saves.stars("nameless"), saves.stars("named")),
        max(int(draft[:9]) for draft in drafts),
        int(kept.student),
        saves.stars("rounds"),
    }


def kill_often(times):
    """The window defers its saves, and the commands do not."""
    moments = random.Random(0)
    for kill in range(times):
        kill_and_check(moments.uniform(0, 0.2), deferred=bool(kill % 2))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["GRAYVILLE_HOME"] = folder
        kill_often(int(sys.argv[1]))
    print(f"The last save opened after each of {sys.argv[1]} kills.")
