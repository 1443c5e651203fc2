"""`solve --explain` and `worksheet`: every sum that they print is done again here."""

import json
import math
import re
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import game
from game.rules.exercises import made_up
from tests.files.helpers import DATA
from tests.test_notebooks import NASTY, Page

CASES = DATA / "cases"
STREET = {
    "trucks": [{"x": 0, "y": 0}, {"x": 4, "y": 0}],
    "houses": [{"x": x, "y": 0} for x in (0, 2, 4, 10, 12, 20)],
}
MEAN = r"= \(([^()]*)\) / ([\d.]+) = (\S+) / \2 = ([−\d.,]+)"


def value(sum_):
    for written, meant in (("−", "-"), ("×", "*"), ("²", "**2"), (",", "")):
        sum_ = sum_.replace(written, meant)
    return eval(" ".join(sum_.split()))


def means_in(text):
    """Each is checked on the way."""
    means = []
    for terms, load, total, mean in re.findall(MEAN, text):
        assert value(terms) == pytest.approx(value(total))
        assert value(total) / value(load) == pytest.approx(value(mean), abs=0.005)
        means.append(value(mean))
    return means


def test_explained_steps_have_their_trucks_and_distances(ask):
    houses = game.load("grayville").town.houses
    plain, explained = ask("solve", "grayville"), ask("solve", "grayville", "--explain")
    assert explained["steps"][0]["trucks"] == [[11, 15], [20, 25], [20, 5]]
    for row, step in zip(plain["steps"], explained["steps"], strict=True):
        rides = np.linalg.norm(houses[:, None] - step["trucks"], axis=2)
        assert step.items() >= row.items() and step["distances"] == pytest.approx(rides)
        assert rides[range(15), step["assignment"]].sum() == pytest.approx(step["gas"])


@pytest.mark.parametrize("town", [[CASES / "far_north.csv"], ["iris", "--standardize"]])
def test_explained_trucks_are_in_the_files_units_and_distances_in_the_costs(ask, run, town):
    answer = ask("solve", *town, "--explain", "--trucks", 2)
    last = answer["steps"][-1]
    assert last["trucks"] == [[truck["x"], truck["y"]] for truck in answer["trucks"]]
    assert np.min(last["distances"], axis=1).sum() == pytest.approx(answer["gas"])
    assert "Chance of green" in run("solve", *town, "--explain", "--trucks", 2).out


def test_the_paper_exercise_is_explained(run, tmp_path):
    (tmp_path / "street.json").write_text(json.dumps(STREET))
    out = run("solve", "street.json", "--explain").out
    assert out.startswith(run("solve", "street.json").out) and "Chance" not in out
    assert means_in(out) == [1, 11.5, 2, 14, 2, 14]
    assert re.search(r"2 +\(2, 0\) +2.00 +2.00 +red, the first of a tie", out)
    assert re.search(r"3 +\(4, 0\) +3.00 +7.50 +red; was green", out)
    houses = [[house["x"]] for house in STREET["houses"]]
    silhouettes = [float(line.split()[-1]) for line in out.splitlines()[-6:]]
    assert silhouettes == pytest.approx(silhouette_samples(houses, [0, 0, 0, 1, 1, 1]), abs=5e-4)


def test_weights_chances_and_idle_trucks_are_explained(run, tmp_path):
    (tmp_path / "t.csv").write_text("x,y,orders\n-1,0,3\n2,-4,1\n")
    out = run("solve", "t.csv", "--explain", "--trucks", 1).out
    assert "(−3×1 + 2) / 4" in out and means_in(out)[:2] == [-0.25, -1] and "75%" in out
    assert "has no orders, and stays" in run("solve", "t.csv", "--explain").out
    assert (
        "median of 1 and 2."
        in run("solve", "t.csv", "--explain", "--trucks", 1, "--center", "median").out
    )


def test_a_large_town_is_not_explained(run, tmp_path):
    refusal = run("solve", "penguins", "--trucks", 9, "--explain", "--out", "a.csv", code=2)
    assert "up to 3,000 a step" in refusal.err and not (tmp_path / "a.csv").exists()


@pytest.mark.parametrize("command", ["solve", "best"])
def test_classes_and_components_are_reported(ask, run, command):
    answer = ask(command, "iris", "--all-columns")
    index = adjusted_rand_score(np.repeat([0, 1, 2], 50), answer["assignment"])
    assert answer["adjusted_rand_index"] == pytest.approx(index)
    assert answer["cross_table"][1] == np.bincount(answer["assignment"][50:100], None, 3).tolist()
    assert round(answer["components"]["kept"], 3) == 0.958
    out, err = run(command, "iris", "--all-columns")
    assert f"Rand index: {index:.3f}" in out and "96% of the variance" in err and "Fisher" in err
    assert "classes" not in ask(command, "iris", "--class", "none")


@pytest.mark.parametrize("trucks", [2, 3])
def test_a_made_up_exercise_is_tidy_and_has_no_tie_in_exact_arithmetic(trucks):
    exercises = list(islice(made_up(trucks, seed=5), 25))
    assert len({exercise.fingerprint for exercise in exercises}) == 25
    for exercise in exercises:
        houses = [tuple(map(Fraction, house)) for house in exercise.town.houses]
        stops, history = [tuple(map(Fraction, truck)) for truck in exercise.trucks], []
        assert all(n.denominator == 1 and 0 <= n <= 10 for spot in houses + stops for n in spot)
        for step in exercise.steps:
            assert step.plan.trucks.tolist() == [list(stop) for stop in stops]
            gaps = [[(x - a) ** 2 + (y - b) ** 2 for a, b in stops] for x, y in houses]
            assert all(row.count(min(row)) == 1 for row in gaps)
            history.append([row.index(min(row)) for row in gaps])
            groups = (np.array(houses)[np.equal(history[-1], truck)] for truck in range(trucks))
            stops = [tuple(group.sum(axis=0) / len(group)) for group in groups]
            assert all(n.denominator <= 2 for stop in stops for n in stop)
        assert len(history) == 3 and history[0] != history[1] == history[2]


def test_a_key_has_every_distance_and_mean_and_the_sheet_has_none(run, tmp_path):
    run("worksheet", "w.html", "--variants", 3, "--key", "k.html")
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("w.html", "k.html"))
    assert len(Page(sheet).all("svg")) == 3 and not means_in(sheet) and "Key" not in sheet
    cells = re.findall(r"<td>([\d.]+² \+ [\d.]+²) = (\S+) \((\S+)\)</td>", key)
    assert len(cells) == 3 * 3 * 8 * 2
    for sum_, square, ride in cells:
        assert value(sum_) == value(square) and round(math.sqrt(value(square)), 2) == value(ride)
    stops = [half.plan.trucks for e in islice(made_up(2, 0), 3) for half in e.steps[1:]]
    assert means_in(key) == np.ravel(stops).tolist()


def test_a_seed_gives_the_same_variants_however_many_are_asked_for(run, tmp_path):
    def pages(*flags):
        run("worksheet", "w.html", *flags)
        return re.findall("<svg.*?</svg>", (tmp_path / "w.html").read_text("utf-8"), re.S)

    assert pages()[0] == pages("--variants", 2)[0] != pages("--seed", 1)[0]
    assert len(set(pages("--town", "grayville", "--variants", 4))) == 8


def test_a_worksheet_of_ones_own_town(run, tmp_path):
    houses = [house | {"name": NASTY[:14]} for house in STREET["houses"]]
    town = STREET | {"name": NASTY, "axes": [NASTY, "y"], "houses": houses}
    (tmp_path / "street.json").write_text(json.dumps(town))
    err = run("worksheet", "w.html", "--town", "street.json", "--variants", 20).err
    assert "There is a tie" in err and "of the variants differ" in err
    page = Page((tmp_path / "w.html").read_text("utf-8"))
    assert NASTY in page.words and not page.all("script") and "In a tie" in page.words
    assert "360 in step 1, 85.75 in step 2 and 64 in step 3" in page.words


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["w.pdf"], "with .html"),
        (["w.html", "--variants", 0], "1 to 1,000"),
        (["w.html", "--trucks", 4], "2 or 3 trucks"),
        (["w.html", "--seed", -1], "seed"),
        (["w.html", "--key", "./w.html"], "same file"),
        (["w.html", "--x", "a"], "--town"),
        (["w.html", "--town", "iris"], "room for 26 houses"),
        (["w.html", "--town", CASES / "far_north.csv"], "by hand"),
        (["nowhere/w.html", "--key", "k.html"], "folder that exists"),
    ],
)
def test_a_worksheet_that_cannot_be_made_is_refused(run, tmp_path, flags, says):
    assert says in run("worksheet", *flags, code=2).err
    assert not list(tmp_path.glob("*.html"))


def test_a_narrow_axis_keeps_its_digits_beside_a_wide_one(run, tmp_path):
    (tmp_path / "w.csv").write_text("x,y\n100,0.001\n120,0.003\n140,0.004\n700,0.009\n720,0.008\n")
    out = run("solve", "w.csv", "--trucks", 2, "--explain").out
    assert "y = (0.001 + 0.003 + 0.004) / 3 = 0.008 / 3 = 0.0026" in out
