"""The browser has another Python, NumPy and C library, and must still mean the same towns."""

import json

import pytest

from game.cli.commands import main

KEYS = """
from game.files.campaign import level_ids
from game.files.load import load
from game.files.progress_keys import start_key
from game.rules.generator.codes import DIFFICULTIES, KINDS

codes = [f"{kind}-{difficulty}-7" for kind in KINDS for difficulty in DIFFICULTIES]
keys = {source: start_key(load(source).level) for source in (*level_ids(), *codes)}
"""


def test_levels_and_codes_have_the_desktops_keys_for_progress(visit):
    visitor, here = visit(), {}
    visitor.run(KEYS)
    exec(KEYS, here)
    assert visitor.ask("keys") == here["keys"]


def test_a_hand_in_from_the_browser_is_graded_alike_on_the_desktop(visit, tmp_path, capsys):
    visitor = visit("#first-homework")
    visitor.until("type(app.scene).__name__ == 'NameDialog'")
    visitor.page.keyboard.type("Zoë Ng")
    visitor.key("Enter")
    visitor.settle()
    visitor.press("level.2")
    visitor.until("hasattr(app.scene, 'session') and not ctx.jobs.busy")
    visitor.drag(visitor.truck(0), visitor.house(1))
    score = visitor.ask("app.scene.game.record.score")
    visitor.key("l")
    visitor.settle()
    visitor.press("hand in")
    visitor.press("save")
    visitor.until("control('file name') is not None")
    (tmp_path / "zoe.json").write_bytes(visitor.download()[1])

    assert main(["grade", "first-homework", str(tmp_path), "--json"]) == 0
    grades = json.loads(capsys.readouterr().out)
    assert grades["rejected"] == []
    assert grades["students"][0]["levels"][1]["score"] == pytest.approx(score, rel=1e-6)
