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
    page = (ROOT / "docs/notebooks.md").read_text("utf-8")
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


HOUSES = [[0, 0], [0, 2], [1, 7], [10, 0], [10, 2]]
TOWN = game.Town(HOUSES)
TRUCKS = [[0, 0], [10, 0]]
PLAN = game.nearest_plan(TOWN, TRUCKS)
STUDENTS = ROOT / "tests/data/towns/students.csv"


class Missing:
    """Like pandas' NA, which is no number and refuses to be compared."""

    def __bool__(self):
        raise TypeError


def plain(answer):
    """Any answer as something that can be compared."""
    answer = getattr(answer, "plan", answer)
    for name in ("trucks", "town", "houses"):
        answer = getattr(answer, name, answer)
    return np.asarray(answer).tolist()


def call(text):
    return eval(text, globals() | {name: getattr(game, name) for name in game.__all__})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("settle(TOWN, PLAN, center='Mean')", "settle(TOWN, PLAN)"),
        ("settle(TOWN, PLAN, max_steps='1', tolerance='0')", "PLAN"),
        ("settle(HOUSES, np.array(TRUCKS))", "settle(TOWN, PLAN)"),
        ("place_trucks(TOWN, 3, start='k-means++', seed=4)", "place_trucks(TOWN, 3, seed=4)"),
        ("place_trucks(TOWN, 3.0, seed=np.int8(1))", "place_trucks(TOWN, 3, seed=1)"),
        ("nearest_plan(TOWN, PLAN)", "PLAN"),
        ("nearest_plan(TOWN, (3, 4))", "[[3, 4]]"),
        ("best_plan(TOWN, '2', 'Gas', True, 0, None)", "best_plan(TOWN, 2, driveways=True)"),
        ("gas(TOWN, best_plan(TOWN, 2))", "best_plan(TOWN, 2).cost"),
        ("inertia(TOWN, settle(TOWN, PLAN))", "settle(TOWN, PLAN).inertia"),
        ("gas(Town(HOUSES, [2] * 5), PLAN)", "2 * gas(TOWN, PLAN)"),
        ("round(gas(load_level('grayville'), load_level('grayville')), 2)", "181.49"),
        ("in_file_units(TOWN, PLAN)", "TRUCKS"),
        ("suggest(elbow(TOWN, 3.0))", "suggest(list(elbow(TOWN, 3)))"),
        ("Town(zip([1, 2], [3, 4]))", "[[1, 3], [2, 4]]"),
        ("Town([['1', '2.5']])", "[[1, 2.5]]"),
        ("Town(TRUCKS, [[1], [2]]).orders", "[1, 2]"),
        ("load_level(STUDENTS, x=2, y=np.int64(1))", "load_level(STUDENTS, x='sleep', y='hours')"),
        ("load_level(STUDENTS, trucks='4', seed=1.0, decimal='.').start.trucks.shape", "(4, 2)"),
    ],
)
def test_the_obvious_meaning_is_taken(typed, meant):
    assert plain(call(typed)) == plain(call(meant))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("consult(TOWN, PLAN, center='middle')", "mean, median, medoid, not 'middle'"),
        ("consult(TOWN, PLAN, max_steps=0)", "1 or more"),
        ("consult(TOWN, PLAN, tolerance=None)", "tolerance must be a number"),
        ("consult(TOWN, [0, 0, 0, 1, 1])", "one row of x, y"),
        ("consult(TOWN, 3)", "place_trucks"),
        ("consult(TOWN, None)", "one row of x, y"),
        ("consult(Town(HOUSES[:4]), PLAN)", "another town"),
        ("gas(Town(HOUSES[::-1]), settle(TOWN, PLAN))", "another town"),
        ("gas(load_level(STUDENTS, standardize=True), load_level(STUDENTS))", "other units"),
        ("gas(PLAN, TOWN)", "trucks must be plain numbers"),
        ("place_trucks(TOWN, 2, start='best')", "random, not 'best'"),
        ("place_trucks(TOWN, 2.5)", "whole number"),
        ("place_trucks(TOWN, True)", "must be a number"),
        ("place_trucks(TOWN, 2, seed=None)", "seed"),
        ("nearest_plan(TOWN, np.zeros((300, 2)))", "1 to 100 trucks"),
        ("nearest_plan(TOWN, [[0, 0], [np.nan, 0]])", "Truck 2"),
        ("nearest_plan(TOWN, [])", "one row of x, y"),
        ("best_plan('grayville', 3)", "load_level"),
        ("best_plan(TOWN, TRUCKS)", "number of trucks"),
        ("best_plan(TOWN, 2, driveways='no')", "True or False"),
        ("best_plan(TOWN, 2, seconds='soon')", "must be a number"),
        ("elbow(TOWN, 0)", "1 to 100 trucks"),
        ("elbow(TOWN, seed=-1)", "seed"),
        ("suggest(TOWN)", "rows of elbow"),
        ("suggest([])", "takes elbow"),
        ("suggest(list(elbow(TOWN, 3))[1:])", "from one truck up"),
        ("Town([[0, 0], [1]])", "same length"),
        ("Town([['Ann', 0, 0]])", "columns of text"),
        ("Town([[0, Missing()]])", "missing values"),
        ("Town(np.ma.masked_equal(HOUSES, 7))", "missing values"),
        ("Town([[1j, 0]])", "plain numbers"),
        ("Town({'x': [0], 'y': [0]})", "plain numbers"),
        ("Town(HOUSES, 'orders')", "orders must be plain numbers"),
        ("load(None)", "id or a file's path"),
        ("load([[0, 0], [1]])", "same length"),
        ("load({'x': [0, 1], 'y': [0]})", "one length"),
        ("load(np.zeros((2, 2, 2)))", "one length"),
        ("load([])", "no houses"),
        ("load(STUDENTS, all_columns=True, x=1, y=2)", "either"),
        ("load('iris', all_columns=True, without='petals')", "No one column"),
        ("Town(np.zeros((5, 4)))", "all_columns=True"),
        ("Town(HOUSES, classes='abc')", "5 houses but 1 class"),
        ("cross_table(TOWN, PLAN)", "no classes"),
        ("check_step(TRUCKS)", "A function belongs"),
        ("watch(min, TOWN)", "where the trucks start"),
        ("load_level(STUDENTS, k=3)", "no keyword 'k'"),
        ("load_level(STUDENTS, x=0, y=1)", "column"),
        ("load_level(STUDENTS, orders=[1, 2])", "column for orders"),
        ("load_level(STUDENTS, decimal='dot')", "point, comma"),
        ("load_level(STUDENTS, encoding=1250)", "must be a name"),
        ("load_level(STUDENTS, standardize='False')", "True or False"),
    ],
)
def test_anything_else_is_refused_at_the_call(typed, words):
    with pytest.raises(game.BadInput, match=words):
        call(typed)


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning) as caught:
        game.load_level(ROOT / "tests/data/cases/zero_zero.csv")
    assert caught[0].filename == __file__


def test_importing_the_package_imports_no_library():
    script = "import sys, game; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
