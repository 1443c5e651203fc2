"""The names for a notebook, and every Python example in the docs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)


def test_an_array_is_a_town():
    town = game.Town(np.array([[0, 0], [0, 2], [10, 0], [10, 2]]))
    stuck = game.settle(town, game.nearest_plan(town, [[5, 0], [5, 2]]))
    assert (stuck.gas, stuck.inertia) == (20, 100)
    assert game.gas(town, game.best_plan(town, 2).plan) == pytest.approx(4)


def test_skipped_rows_are_a_warning_and_bad_input_an_error():
    with pytest.warns(UserWarning, match="Skipped line 3"):
        level = game.load_level(ROOT / "tests/data/cases/zero_zero.csv", trucks=2)
    assert (len(level.town), len(level.start.trucks)) == (3, 2)
    with pytest.raises(game.BadInput):
        game.load_level("nowhere")
    assert not hasattr(game, "nothing")


def test_neither_a_notebook_nor_solve_imports_pygame():
    script = (
        "import sys; from game import *; from game.cli.commands import main;"
        "main(['solve', 'grayville']);"
        "sys.exit('pygame' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT, capture_output=True)


def test_every_name_is_documented():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in game.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "tests/data", tmp_path / "tests/data")
    shutil.copy(ROOT / "tests/data/towns/students.csv", tmp_path / "town.csv")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        exec(example, names)
        printed = capsys.readouterr().out.splitlines()
        for promised in re.findall(r"print\(.*\)  # (.*)", example):
            assert promised in printed


@pytest.mark.parametrize(("width", "orders"), [(1e-170, 1), (1, 1e-300)])
def test_a_town_whose_costs_would_round_to_nothing_is_refused(width, orders):
    with pytest.raises(game.BadInput, match="smaller unit"):
        game.Town([(0, 0), (width, 0)], [orders, orders])
