import csv
import errno
import os
import sys

import pytest

from game.engine.consultant import consult
from game.engine.errors import BadInput
from game.engine.plan import nearest_plan
from game.engine.tasks import finish
from game.engine.town import Town
from game.files.atomic import refuse_to_overwrite, write_atomically, writing
from game.files.exports.csv_files import writing_steps
from game.files.exports.formats import HOUSES
from game.files.exports.subject import Subject
from game.files.load import load
from tests.files.helpers import DATA
from tests.tools.kills import kill_often


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_last_save_opens_after_a_kill():
    kill_often(4)


@pytest.mark.parametrize(
    ("trouble", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), BadInput), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_write_that_fails_midway_leaves_the_old_file_and_no_litter(tmp_path, trouble, raised):
    def chunks():
        yield b"half", 0.5
        raise trouble

    path = tmp_path / "town.json"
    path.write_bytes(b"old")
    with pytest.raises(raised):
        finish(writing(path, chunks()))
    assert [(left, left.read_bytes()) for left in tmp_path.iterdir()] == [(path, b"old")]


def test_a_write_that_is_dropped_midway_leaves_nothing(tmp_path):
    task = writing(tmp_path / "town.json", [(b"half", 0.5), (b"rest", 1.0)])
    assert next(task) == 0.5
    assert list(tmp_path.iterdir())
    del task
    assert not list(tmp_path.iterdir())


def test_a_place_that_takes_no_file_is_named(tmp_path):
    for path in (tmp_path / "missing" / "town.json", tmp_path):
        with pytest.raises(BadInput, match=f"Cannot write .*{path.name}"):
            write_atomically(path, b"new")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and file modes")
def test_links_and_permissions_survive_and_hide_no_source(tmp_path):
    real, link, twin = (tmp_path / name for name in ("real", "link", "twin"))
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"new",
        0o600,
    )
    os.link(real, twin)
    for alias in (link, twin):
        with pytest.raises(BadInput, match="own file"):
            refuse_to_overwrite(real, alias)


def test_houses_keep_their_names_and_coordinates_and_formulas_stay_text(tmp_path):
    names = ["=1+1", "@x", " -2", "Zoë, Jr.", ""]
    town = Town([[-3, 4], [0.1, 0], [0, 0], [0, 0], [0, 0]], house_names=names, axes=("=a", "b"))
    finish(
        HOUSES.writing(tmp_path / "out.csv", Subject(town, nearest_plan(town, [[0, 0]]), ["+van"]))
    )
    rows = cells(tmp_path / "out.csv")
    assert [row[:6] for row in rows[:3]] == [
        ["name", "'=a", "b", "orders", "truck", "distance"],
        ["'=1+1", "-3", "4", "1", "'+van", "5"],
        ["'@x", "0.1", "0", "1", "'+van", "0.1"],
    ]
    assert [row[0] for row in rows[3:]] == ["' -2", "Zoë, Jr.", "5"]


def test_houses_on_earth_are_exported_in_degrees(tmp_path):
    level = load(DATA / "cases/far_north.csv").level.standardized()
    finish(
        HOUSES.writing(tmp_path / "out.csv", Subject(level.town, level.start, level.truck_names))
    )
    header, _, second, *_ = cells(tmp_path / "out.csv")
    assert (header[1:3], header[5], second[1:3]) == (
        ["lat", "lon"],
        "distance_sd",
        ["70", "25.02"],
    )


def test_steps(tmp_path):
    level = load("grayville").level
    finish(writing_steps(tmp_path / "steps.csv", consult(level.town, level.start)))
    header, *rows = cells(tmp_path / "steps.csv")
    assert header == ["step", "action", "switched", "gas", "inertia"]
    assert [round(float(row[3]), 2) for row in rows] == [181.49, 146.29, 117.08, 116.73, 116.73]
