import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from game.ui.session import Bookmark
from tests.support.player import Player
from tests.tools.upgrade.views import game_view, level_view

RELEASE = "a23d691"
HERE = Path(__file__).parent
# These have a new town or a new start, and so keep only their stars, as the changelog says.
REDRAWN = {"back-and-forth", "bad-survey", "lake", "ring-road", "sabotage", "stuck", "suburbia"}


def play_the_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=HERE.parents[2])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(code := folder / "code", filter="data")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", f"--target={code}"]
    subprocess.run([*pip, "charset-normalizer"], check=True)  # which only the release needs
    command, paths = [sys.executable, HERE / "released.py", folder], {"PYTHONPATH": str(code)}
    subprocess.run(command, cwd=code, env=os.environ | paths, check=True)
    return json.loads((folder / "seen.json").read_text("utf-8"))


def rows(home):
    with closing(
        sqlite3.connect(f"{(home / 'progress.sqlite3').as_uri()}?mode=ro", uri=True)
    ) as db:
        return dict(db.execute("SELECT key, value FROM progress"))


def differences(was, now):
    return [key for key in was if was[key] != now[key]]


def found(player):
    game = player.game
    return game_view(game, game.record and game.record.position.plan)


def compare(seen):
    """For each thing that was saved: its name, what differs now, and what may."""
    player = Player(first_time=True)
    settings = msgspec.to_builtins(player.ctx.preferences.settings)
    yield "settings", differences(seen["settings"], settings), ()
    yield "the last town", differences(seen["last"], found(player)), ()
    recent = [b.source for b in player.ctx.saves.setting("recent towns", list[Bookmark], [])]
    yield "recent towns", ["paths"] * (recent != seen["recent"]), ()
    for source, was in seen["towns"].items():
        player.drop(source)
        lost = was.keys() - {"stars"} if source in REDRAWN else ()
        yield Path(source).name, differences(was, found(player)), lost
    player.quit()


def compare_drafts(seen):
    for was in seen["drafts"]:
        player = Player("grayville")
        player.key("l", "e")
        player.press("resume")
        now = level_view(player.scene.draft.level())
        yield f"the draft {was['town'][0]}", differences(was, now), ()
        player.key("escape")
        player.press("discard")
        player.quit()


def play_on(levels):
    for level in sorted(levels):
        player = Player(level)
        for move in player.game.level.solution:
            player.perform(move)
        player.key("f")
        player.quit()


def report(results):
    faults = 0
    for name, changed, may_change in results:
        is_fault = not set(changed) <= set(may_change)
        verdict = f"other {', '.join(changed)}" if changed else "whole"
        print(f"{name}: {verdict}{' (FAULT)' * is_fault}", flush=True)
        faults += is_fault
    return faults


def main(folder):
    home = folder / "home"
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", GRAYVILLE_HOME=str(home))
    seen = play_the_release(folder)
    before = rows(shutil.copytree(home, folder / "copy"))
    faults = report(compare(seen))
    play_on(REDRAWN)
    after = rows(home)
    kept = [key for key in before if not key.startswith("setting/")]
    changed = [key for key in kept if before[key] != after.get(key)]
    faults += report([(f"{len(kept)} rows, once the changed levels are played", changed, ())])
    return faults + report(compare_drafts(seen))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(bool(main(Path(scratch).resolve())))
