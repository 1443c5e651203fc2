import csv
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import game
from game.cli.website.parts import Parts
from game.engine import best, elbow, restarts
from game.files.load import load
from game.files.readers.options import ReadOptions
from game.files.saves import Saves
from game.ui import launch
from game.ui.opening import LECTURE

ROOT = Path(__file__).parents[1]
CASES, TOWNS = ROOT / "tests/data/cases", ROOT / "tests/data/towns"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))
STUDENTS = TOWNS / "students.csv"
MAIN = [sys.executable, str(ROOT / "main.py")]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


@pytest.fixture
def windows(monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "open_window", lambda *given: opened.append(given))
    return opened


def test_solve_prints_the_known_table(run):
    out, err = run("solve", "grayville")
    rows = [re.split(r"\s{2,}", line.strip()) for line in out.splitlines()[3:8]]
    assert [row[-2] for row in rows] == ["181.49", "146.29", "117.08", "116.73", "116.73"]
    assert rows[4] == ["4", "Move trucks, reassign houses: no change", "0", "116.73", "1,076.82"]
    assert "best" not in (out + err).lower()


def test_solve_as_json(ask):
    answer = ask("solve", TOWNS / "grayville.json")
    assert (answer["name"], answer["houses"], answer["skipped"]) == ("Grayville", 15, [])
    assert answer["trucks"][2] == {"name": "blue", "x": 29.75, "y": 7, "houses": 4}
    assert [answer["assignment"].count(truck) for truck in range(3)] == [6, 5, 4]
    assert [step["switched"] for step in answer["steps"]] == [0, 6, 1, 0, 0]
    assert answer["steps"][-1]["gas"] == answer["gas"] == pytest.approx(116.7312049702)
    assert answer["steps"][-1]["inertia"] == answer["inertia"]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_every_case_gives_its_expected_result(ask, name):
    case = EXPECTED[name]
    for cost in ("gas", "inertia"):
        answer = ask("best", CASES / name, "--trucks", case["trucks"], "--cost", cost)
        slack = 0.01 if case["geographic"] else 1e-6
        assert answer[cost] == pytest.approx(case[f"best_{cost}"], rel=slack)
        assert (answer["houses"], len(answer["skipped"])) == (case["houses"], case["skipped"])
        assert (len(answer["trucks"]), answer["proven"]) == (case["trucks"], True)
        assert ("lat" in answer["trucks"][0]) == case["geographic"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["solve", CASES / "negative_orders.csv"], "negative_orders.csv: In line 3"),
        (["solve", CASES / "all_orders_zero.csv"], "Nobody orders anything"),
        (["best", CASES / "all_null.geojson"], "2 features and none has a position"),
        (["solve", "nowhere"], "nowhere: There is no such file or level"),
        (["slove", "grayville"], "no command 'slove'"),
        (["solve"], "TOWN"),
        (["solve", "grayville", "--x", "a", "--y", "b"], "no columns"),
        (["solve", "grayville", "--trucks", "0"], "1 to 100"),
        (["solve", "grayville", "--seed", "-1"], "seed"),
        (["solve", "grayville", "--restarts", "0"], "Restarts"),
        (["solve", "grayville", "--tolerance", "nan"], "tolerance"),
        (["solve", "grayville", "--new-house", "3"], "two numbers"),
        (["solve", "grayville", "--new-house", "inf,0"], "two numbers"),
        (["solve", CASES / "far_north.csv", "--new-house", "70,25"], "longitude, then"),
        (["solve", "grayville", "--out", "a.xlsx"], ".csv"),
        (["solve", "grayville", "--out", "a.csv", "--steps-out", "./a.csv"], "same file"),
        (["best", "grayville", "--out", "missing/a.csv"], "folder that exists"),
        (["best", "grayville", "--seconds", "nan"], "seconds"),
        (["elbow", "grayville", "--max-trucks", "0"], "1 to 100"),
        (["render", "grayville", "a.jpg"], ".png"),
    ],
)
def test_bad_input_exits_2_with_a_line_or_two(run, words, says):
    out, err = run(*words, code=2)
    assert out == ""
    assert says in err
    assert len(err.splitlines()) <= 2


def test_running_out_of_memory_is_said_plainly(run, monkeypatch):
    monkeypatch.setattr(best, "search", lambda *_, **__: np.empty(2**62, np.uint8))
    assert "not enough memory" in run("best", "grayville", code=2).err


def test_the_user_is_told_what_was_loaded_and_skipped(run):
    out, err = run("solve", CASES / "zero_zero.csv", "--json")
    assert json.loads(out)["skipped"] == [{"row": 3, "why": "latitude and longitude are both 0"}]
    assert "3 houses from columns Latitude and Longitude" in err
    assert "Skipped line 3: latitude and longitude are both 0." in err


def test_reading_flags(ask, tmp_path):
    (tmp_path / "t.csv").write_bytes("ł,b,c,orders\n1,2,3,0\n3,4,1,4\n".encode("cp1250"))
    words = ("solve", "t.csv", "--trucks", 1, "--encoding", "cp1250")
    for orders, x in (((), 3), (("--orders", "none"), 2), (("--orders", "c"), 1.5)):
        assert ask(*words, "--x", "ł", "--y", "2", *orders)["trucks"][0]["x"] == x
    (truck,) = ask(*words, "--lat", "ł", "--lon", "b")["trucks"]
    assert (truck["lat"], truck["lon"]) == (3, 4)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["grayville", "--max-steps", 2], "cap of 2 steps"),
        (["grayville", "--tolerance", 50], "step 2: no truck moved more than the tolerance of 50"),
        ([CASES / "fewer_places_than_trucks.csv"], "1 truck is idle"),
        ([CASES / "more_trucks_than_houses.csv", "--trucks", 5], "3 trucks are idle"),
        ([TOWNS / "stuck.json"], "a cheaper plan may exist"),
    ],
)
def test_solve_says_how_it_ended(run, words, says):
    assert says in run("solve", *words).err


def test_solve_says_why_gas_rose(run, tmp_path):
    town = {"houses": [{"x": x, "y": 0} for x in (0, 0, 9)], "trucks": [{"x": 0, "y": 0}]}
    (tmp_path / "t.json").write_text(json.dumps(town))
    assert re.search("step 2: Gas rose by 3.00.*squared distance", run("solve", "t.json").err)
    assert "rose" not in run("solve", "t.json", "--center", "median").err


def test_restarts_escape_a_stuck_start_and_a_seed_repeats(ask):
    assert ask("solve", TOWNS / "stuck.json")["gas"] == pytest.approx(125.14, abs=0.005)
    lowest = ask("solve", TOWNS / "stuck.json", "--restarts", 60)
    assert lowest["inertia"] == pytest.approx(1076.82, abs=0.005)
    a, b, c = (ask("solve", "grayville", "--start", "random", "--seed", seed) for seed in (1, 1, 2))
    assert a == b != c


def test_best(run, ask):
    assert "Proven best for gas: gas 115.93" in run("best", "grayville").out
    assert "Best found for gas" in run("best", STUDENTS).out
    houses = game.load_level("grayville").town.surveyed.tolist()
    for truck in ask("best", "grayville", "--driveways", "--standardize")["trucks"]:
        assert [truck["x"], truck["y"]] in houses


def test_the_students(run, ask):
    answer = ask("elbow", STUDENTS, "--standardize", "--max-trucks", 5)
    rows = answer["rows"]
    inertias = [160, 46.15, 20.34, 16.34, 13.646]
    assert [row["inertia"] for row in rows] == pytest.approx(inertias, abs=0.005)
    silhouettes = [None, 0.567, 0.575, 0.508, 0.431]
    assert [row["silhouette"] for row in rows] == pytest.approx(silhouettes, abs=0.0005)
    assert (sorted(rows[2]["sizes"]), answer["suggested"]) == ([24, 28, 28], 3)
    table = run("elbow", STUDENTS, "--standardize", "--max-trucks", 3).out
    assert re.search(r"3 +20.34 +56% +0.575 +24, 28, 28", table)

    answer = ask("best", STUDENTS, "--standardize", "--cost", "inertia", "--new-house", "3,7")
    truck = answer["trucks"][answer["new_house"]["truck"]]
    assert (truck["x"], truck["y"]) == pytest.approx((3.36, 6.48), abs=0.005)


def test_a_new_house_may_lie_west_of_zero(run):
    assert "would order from red" in run("solve", "grayville", "--new-house", "-3,20").out


def test_exports_and_their_input(run, tmp_path):
    run("solve", "grayville", "--out", "houses.csv", "--steps-out", "steps.csv")
    houses, steps = (
        list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()))
        for name in ("houses.csv", "steps.csv")
    )
    assert sum(float(row["distance"]) for row in houses) == pytest.approx(float(steps[-1]["gas"]))
    before = (tmp_path / "houses.csv").read_bytes()
    for flag in ("--out", "--steps-out"):
        assert "own file" in run("solve", "houses.csv", flag, tmp_path / "houses.csv", code=2).err
    assert (tmp_path / "houses.csv").read_bytes() == before


@pytest.mark.parametrize("command", ["solve", "best"])
def test_the_suffix_chooses_the_export(run, tmp_path, command):
    run(command, "grayville", "--out", "plan.geojson", "--trucks-out", "trucks.csv")
    run(command, "grayville", "--out", "map.SVG")
    assert len(json.loads((tmp_path / "plan.geojson").read_bytes())["features"]) == 18
    assert len((tmp_path / "trucks.csv").read_bytes().splitlines()) == 4
    title = {"solve": "the consultant", "best": "proven best for gas"}[command]
    assert f"Grayville: {title}" in (tmp_path / "map.SVG").read_text("utf-8")


def test_positions_have_the_decimals_that_tell_trucks_apart(run, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n9.9912,48.3971\n9.9934,48.3972\n500,48\n")
    out = run("best", "t.csv").out
    assert re.findall(r"9\.99\d*", out) == ["9.991", "9.993"]


def test_a_remark_comes_with_its_flags(run):
    err = run("solve", ROOT / "tests/data/tables/body_weight.csv", "--x", 1, "--y", 3).err
    assert "may mean something else. To use it, add --orders 'weight'." in err


def test_render(run, tmp_path):
    run("render", "grayville", "end.png", "--center", "median")
    with Image.open(tmp_path / "end.png") as picture:
        assert picture.format == "PNG"


def test_levels(run, ask):
    progress = Saves()
    progress.award("grayville", 2)
    progress.close()
    first = ask("levels")["levels"][0]
    assert (first["id"], first["name"], first["stars"]) == ("grayville", "Grayville", 2)
    assert re.search(r"\*\*\. +grayville", run("levels").out)


def test_the_window_opens_without_a_command(run, windows):
    run()
    run("--mute")
    run("town.csv", "--trucks", 4)
    run("play", "grayville", "--fullscreen")
    assert windows == [
        (None, ReadOptions(), False, False),
        (None, ReadOptions(), False, True),
        ("town.csv", ReadOptions(trucks=4), False, False),
        ("grayville", ReadOptions(), True, False),
    ]


def test_version(run):
    assert run("--version").out == f"grayville {game.__version__}\n"


@pytest.mark.parametrize(
    ("module", "name", "words"),
    [
        (best, "search", ["best", STUDENTS, "--seconds", 9]),
        (elbow, "elbow_stream", ["elbow", STUDENTS]),
        (restarts, "trials", ["solve", STUDENTS, "--restarts", 99]),
    ],
)
def test_ctrl_c_prints_the_best_so_far(run, monkeypatch, module, name, words):
    work = getattr(module, name)

    def interrupted(*given, **named):
        yield from islice(
            (item for item in work(*given, **named) if not isinstance(item, float)), 2
        )
        raise KeyboardInterrupt

    monkeypatch.setattr(module, name, interrupted)
    out, err = run(*words, "--json", code=130)
    assert (json.loads(out)["houses"], json.loads(out)["interrupted"]) == (80, True)
    assert "Ctrl-C" in err


@posix_only
def test_a_terminal_shows_progress_and_takes_a_real_ctrl_c():
    ours, theirs = os.openpty()
    command = [*MAIN, "best", STUDENTS, "--trucks", "9", "--seconds", "60"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # CI may ignore it
    ) as child:
        os.close(theirs)
        shown = b""
        while b"Searching" not in shown:
            shown += os.read(ours, 999)
        child.send_signal(signal.SIGINT)
        assert b"Best found" in child.stdout.read()
    os.close(ours)
    assert child.returncode == 130


def test_no_progress_in_a_pipe(run):
    assert "\r" not in run("best", STUDENTS, "--trucks", 9, "--seconds", 0.4).err


def test_a_closed_pipe_ends_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*MAIN, "solve", "grayville"], stdout=pipe, stderr=pipe) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_behind_standard_output():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*MAIN, "levels"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_a_console_that_cannot_print_a_name(tmp_path):
    town = {"name": "東京\x1b[2J", "houses": [{"x": 0, "y": 0}]}
    (tmp_path / "t.json").write_text(json.dumps(town))
    command = [*MAIN, "solve", tmp_path / "t.json"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert subprocess.check_output(command, env=ascii_only).startswith(b"?? [2J: 1 house")
    answer = json.loads(subprocess.check_output([*command, "--json"], env=ascii_only))
    assert answer["name"] == town["name"]


def documented_commands():
    """Every line that runs the game, in a page's code block or in --help."""
    pages = [page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    blocks = [block for page in pages for block in page.split("```")[1::2]]
    blocks.append(subprocess.check_output([*MAIN, "--help"], text=True).partition("examples:")[2])
    command = r"^\s*(?:\$ )?(?:grayville|\S*python3? main\.py)( .*)?$"
    return sorted({words for block in blocks for words in re.findall(command, block, re.M)})


@pytest.mark.parametrize("line", documented_commands())
def test_every_documented_command_runs(run, windows, tmp_path, monkeypatch, line):
    monkeypatch.setattr("game.cli.site.check_programs", lambda: None)  # a real site needs a network
    monkeypatch.setattr("game.cli.site.make_parts", lambda *_: Parts({}, {}))
    shutil.copytree(ROOT / "tests/data", tmp_path / "tests/data")
    shutil.copy(STUDENTS, tmp_path / "town.csv")
    shutil.copy(ROOT / "tests/data/formats/pack-1.zip", tmp_path / "week-3.zip")
    shutil.make_archive("downloads", "zip", ROOT / "tests/data/formats", "hand-in-1.json")
    out, err = run(*shlex.split(re.split(r" [|>] ", line)[0], comments=True))
    assert out or windows or "Wrote" in err
    for town, options, *_ in windows:
        assert town in (None, LECTURE) or load(town, options).level


def test_the_documented_transcripts_are_what_the_commands_print(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    transcripts = re.findall(r"```console\n\$ grayville (.*?)\n(.*?)```", page, re.S)
    assert transcripts
    for line, printed in transcripts:
        assert run(*shlex.split(line)).out == printed
