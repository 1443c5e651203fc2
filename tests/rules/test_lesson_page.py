"""The lesson's page runs, and agrees with the game."""

import re
from pathlib import Path

import pytest

from game.engine.consultant import consult, settle
from game.files.campaign import campaign, campaign_level
from tests.rules.playing import level_of

PAGE = (Path(__file__).parents[2] / "docs" / "lesson.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("number", [0, 1], ids=["numpy", "scikit-learn"])
def test_each_program_prints_the_consultant_s_result(number, capsys):
    level, names = campaign_level("grayville"), {}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[number], names)
    end = settle(level.town, level.start)
    printed = capsys.readouterr().out
    assert names["houses"].tolist() == level.town.houses.tolist()
    assert printed == f"gas {end.gas:.2f}, inertia {end.inertia:.2f}\n"
    assert f"```text\n{printed}```" in PAGE


def test_the_paper_exercise_is_the_consultant_s_table():
    level = level_of()
    rows = [row for row in consult(level.town, level.start) if row.action == "reassign"]
    assert len(rows) == 4
    for row in rows[:3]:
        spots = row.plan.trucks, level.town.houses[row.plan.assignment == 0]
        trucks, houses = (", ".join(f"{x:g}" for x in points[:, 0]) for points in spots)
        assert f"| {row.step} | {trucks} | {houses} | {row.inertia:g} |" in PAGE


def test_every_level_of_the_lesson_has_its_row():
    rows = re.findall(r"^\| `([a-z-]+)` \|", PAGE, re.MULTILINE)
    assert sorted(rows) == sorted(level.id for level in campaign() if level.story.core)
