"""What a notebook shows, what it takes, and the checking of a student's step."""

import ast
import json
import re
import warnings
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.metrics import adjusted_rand_score

import game
from game.api.student.checking import ordinary_trials
from game.api.student.slips import SLIPS

STARTER = Path(__file__).parents[1] / "docs/starter.ipynb"
NASTY = "</svg><script>&$"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, words):
        self.words += words

    def all(self, tag):
        return [attributes for name, attributes in self.tags if name == tag]


def shown(value):
    """As IPython chooses."""
    if html := getattr(value, "_repr_html_", lambda: None)():
        return Page(html)
    ElementTree.fromstring(svg := value._repr_svg_())
    return Page(svg)


def step(houses, trucks, power=2, center=np.mean):
    nearest = (np.abs(houses[:, None] - trucks) ** power).sum(axis=2).argmin(axis=1)
    return np.array([center(houses[nearest == truck], axis=0) for truck in range(len(trucks))])


def test_the_starter_notebook_runs_and_every_cell_shows_something():
    cells = [cell for cell in json.loads(STARTER.read_text())["cells"] if "outputs" in cell]
    names, words = {}, ""
    for cell in cells:
        assert cell["outputs"] == []
        *body, last = ast.parse("".join(cell["source"])).body
        exec(compile(ast.Module(body, []), "cell", "exec"), names)
        words += shown(eval(ast.unparse(last), names)).words
    for said in ("house C is now nearer", "Manhattan", "index: 0.886", "4 trucks suggested"):
        assert said in words


def test_names_stay_text_in_everything_that_is_shown():
    table = {NASTY: [0, 1, 8, 9], "<b>": [0, 2, 1, 4], "name": [NASTY] * 4}
    level = game.load(table | {"class": [NASTY, "b"] * 2, "truck": [NASTY, "a"] * 2})
    town, end = level.town, game.settle(level, level)
    town.name = NASTY
    things = [level, town, end, end.plan, game.best_plan(town, 2), game.cross_table(town, end)]
    things += [game.consult(level, level), game.watch(step, level), game.elbow(town, 2)]
    things += [game.check_step(lambda houses, trucks: NASTY), next(game.elbow(town, 1))]
    for thing in things:
        page = shown(thing)
        assert NASTY in page.words and not page.all("script")


@pytest.mark.parametrize(
    "houses", [[[3, 4]], [[1, 1]] * 3, [[0], [2], [9]], [[1e90, 0], [0, 1e-9]], [[0, 0], [0, 5]]]
)
def test_odd_towns_are_drawn_on_the_paper(houses):
    town = game.Town(houses)
    run = game.consult(town, game.place_trucks(town, 2))
    for thing in (town, run.plan, run, game.elbow(town, 3)):
        page = shown(thing)
        width, height = map(float, page.all("svg")[0]["viewbox"].split()[2:])
        assert page.all("circle") and "nan" not in str(page.tags)
        assert all(
            0 < float(c["cx"]) < width and 0 < float(c["cy"]) < height for c in page.all("circle")
        )


def test_a_runs_controls_lead_from_frame_to_frame():
    level = game.load("grayville")
    run = game.consult(level, level)
    page, halves = shown(run), list(run)
    frames = [button["id"] for button in page.all("input") if "class" not in button]
    assert len(frames) == len(halves) == 8
    assert {label["for"] for label in page.all("label")} == {b["id"] for b in page.all("input")}
    assert not {b["id"] for b in shown(run).all("input")} & {*frames}
    table = pd.DataFrame(run.table)
    assert list(table) == ["step", "action", "switched", "gas", "inertia"]
    assert table.gas.round(2).tolist() == [181.49, 146.29, 117.08, 116.73, 116.73]
    assert game.gas(level, run) == run.end.gas == halves[-1].gas


def test_a_long_run_in_a_city_keeps_the_notebook_small():
    town = game.Town(np.random.default_rng(0).random((20_000, 2)))
    run = game.consult(town, town.houses[:9], max_steps=45)
    html = run._repr_html_()
    assert len(html) < 4_000_000 and html.count("Some steps are not drawn") == 1
    assert len(run.table) == 46 and "Step 45." in html


def test_showing_an_elbow_does_not_use_it_up():
    elbow = game.elbow([[0, 0], [0, 1], [9, 0], [9, 1]], 3)
    assert next(elbow).trucks == 1 and "2 trucks suggested" in shown(elbow).words
    assert [row.trucks for row in elbow] == [2, 3] and game.suggest(elbow).trucks == 2
    assert pd.DataFrame(elbow.table).inertia.tolist() == [82, 1, 0.5]


def test_a_dataframe_is_read_as_its_file_would_be(tmp_path):
    frame = load_wine(as_frame=True).frame
    frame.to_csv(tmp_path / "wine.csv")
    level = game.load(frame, all_columns=True)
    from_file = game.load(tmp_path / "wine.csv", all_columns=True)
    assert level.town.houses.tolist() == from_file.town.houses.tolist()
    plan = game.best_plan(level, 3, "inertia").plan
    index = game.cross_table(level, plan).adjusted_rand_index
    assert index == pytest.approx(adjusted_rand_score(frame.target, plan.assignment))
    assert "55% of their variance" in shown(level.town).words


def test_frames_series_and_arrays_go_in():
    frame = pd.DataFrame({"age": [1, 2, 3], "pay": [1.234, 5, None]}, index=["Ann", "Bo", "Cy"])
    with pytest.warns(UserWarning, match="Skipped row 3"):
        town = game.load(frame.convert_dtypes()).town
    assert (town.houses.tolist(), town.house_name(1)) == ([[1, 1.234], [2, 5]], "Bo")
    assert town.axes == game.Town(frame.dropna()).axes == ("age", "pay")
    named = frame.dropna().assign(orders=[3, 1], note="text")
    assert game.inertia(named, [[1, 1.234]]) == pytest.approx(1 + 3.766**2)
    for street in (pd.Series([0, 2, 4, 10, 12, 20]), [0, 2, 4, 10, 12, 20]):
        assert game.settle(game.load(street), [[0], [4]]).inertia == 64
    assert game.load(np.eye(3), x=3, y=1).town.houses.tolist() == [[0, 1], [0, 0], [1, 0]]


def in_plain_python(houses, trucks):
    groups = [[] for _ in trucks]
    for x, y in houses:
        gaps = [(x - a) ** 2 + (y - b) ** 2 for a, b in trucks]
        groups[len(gaps) - 1 - gaps[::-1].index(min(gaps))].append((x, y))
    return [tuple(sum(axis) / len(own) for axis in zip(*own, strict=True)) for own in groups]


def in_place(houses, trucks):
    trucks[:] = step(houses, trucks)
    houses[:] = 0
    return trucks


@pytest.mark.parametrize(
    ("right", "notes"),
    [
        (step, ["ends up at NaN"]),
        (lambda h, t: pd.DataFrame(step(h, t).astype(np.float32)), ["ends up at NaN"]),
        (lambda h, t: np.where(np.isnan(step(h, t)), t, step(h, t)), ["stays where it is"]),
        (lambda h, t: game.settle(h, t, max_steps=2).plan.trucks, []),
        (in_plain_python, ["chooses otherwise", "no houses, your step fails"]),
        (in_place, ["NaN", "changes the trucks", "as integers"]),
    ],
)
def test_a_right_step_passes_with_notes_on_ties_and_idle_trucks(right, notes):
    with warnings.catch_warnings(action="error"):
        report = game.check_step(right)
    assert report and report.slip is None and len(report.notes) == len(notes)
    assert all(said in note for said, note in zip(notes, report.notes, strict=True))


def remembering():
    known = {}
    return lambda houses, trucks: known.setdefault(houses.tobytes(), step(houses, trucks))


@pytest.mark.parametrize(
    ("wrong", "slip", "said"),
    [
        (
            lambda h, t: step(h, t, center=np.median),
            "median",
            "mean is (2, 4), but your step puts it at (1, 5)",
        ),
        (lambda h, t: step(h, t)[:, ::-1], "axes swapped", "at (4, 2)"),
        (lambda h, t: step(h[:, ::-1], t)[:, ::-1], "axes swapped", "six houses"),
        (lambda h, t: step(h, t, power=1), "Manhattan distance", "A (0, 1), B (1, 6) and C (5, 5)"),
        (lambda h, t: t, "no reassignment", "unmoved"),
        (lambda h, t: [h.mean(axis=0)] * len(t), "no reassignment", "whole town"),
        (remembering(), "no reassignment", "a step later"),
        (lambda h, t: step(h, t, center=np.sum), "no division", "Divide"),
        (lambda h, t: step(h, t).astype(int), "rounding", "floats"),
        (lambda h, t: game.settle(h, t).plan.trucks, "whole run", "One step"),
        (lambda h, t: step(h, t)[::-1], None, "another order"),
        (lambda h, t: step(h, t) + 0.01, None, "(2.01, 4.01)"),
        (lambda h, t: t * np.inf, None, "(inf, inf)"),
        (lambda h, t: step(h, t[:2]), None, "each of 3 trucks"),
        (lambda h, t: None, None, "returned None"),
        (lambda h, t: (t, np.zeros(len(h))), None, "trucks alone"),
        (lambda h, t: np.zeros(len(h)), None, "move the trucks too"),
        (lambda h, t: h[99], None, "IndexError at `(lambda h, t: h[99]"),
    ],
)
def test_a_wrong_step_is_named_and_drawn(wrong, slip, said):
    report = game.check_step(wrong)
    assert not report and report.slip == slip and said in str(report)
    assert "The first difference" in shown(report).words
    assert not re.search("nan|inf", str(shown(report).tags))


@pytest.mark.parametrize(
    "slip", [slip for slip in SLIPS if slip.name != "rounding"], ids=lambda slip: slip.name
)
def test_every_slip_shows_in_the_two_trials_that_can_be_redone_by_hand(slip):
    assert any(not np.allclose(slip.step(t), t.moved()) for t in ordinary_trials()[:2])


def test_a_students_function_drives_the_trucks():
    level = game.load("grayville")
    assert game.watch(step).table == [pytest.approx(r) for r in game.consult(level, level).table]
    assert "is missed" not in shown(game.watch(step)).words
    assert "is missed" in shown(game.watch(lambda h, t: step(h, t, center=np.median))).words
    assert game.watch(lambda houses, trucks: trucks + 1, max_steps=5).end.ending == "cap"
    with pytest.raises(game.BadInput, match=r"trucks\[1\] is at \(nan, nan\).*no houses"):
        game.watch(step, level, [[10, 10], [900, 900]])
