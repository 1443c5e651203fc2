"""`grayville grade`, on honest hand-ins, doctored ones, and downloads as platforms make them."""

import base64
import csv
import html
import json
import math
import shutil
import textwrap
import zipfile
import zlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace as with_fields

from game.engine.tasks import finish
from game.files.homework import inbox as finding
from game.files.homework.hand_in_file import as_file, as_line
from game.files.homework.inbox import in_text
from game.files.homework.pack_file import reading_pack
from game.files.homework.sorting import kind_of
from game.rules.homework.grading import grading
from game.rules.homework.hand_in import Work
from game.rules.homework.variants import LAST_ROLL, rolling
from tests.homework.conftest import FORMATS, PACK
from tests.support.classes import Class

BILL, PREDICTION, BAYS, PLOTS = range(4)


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.fixture
def graded(pupils):
    """Ada's perfect hand-in with one level's keys changed: her result there, or the rejection."""

    def graded(level, **keys):
        hand_in = json.loads(as_file(pupils.hand_in("Ada")))
        hand_in["levels"][level] |= keys
        book = finish(grading(pupils.pack, in_text("ada.json", json.dumps(hand_in))))
        return book.students[0].results[level] if book.students else book.rejected[0].why

    return graded


def drag(x, y, truck=0):
    return {"move": "drag", "truck": truck, "x": x, "y": y}


def test_hand_ins_of_format_1_keep_their_grades(ask):
    found = ask("grade", PACK, FORMATS / "hand-in-1.json", FORMATS / "hand-in-1.txt")
    rows = {
        one["student"]: [(at["stars"], at["runs"]) for at in one["levels"]]
        for one in found["students"]
    }
    assert rows == {
        "20270104": [(3, 0), (3, 0), (3, 1), (3, 1)],
        "Zoë Ngata": [(1, 0), (1, 0), (3, 2), (2, 4)],
    }
    assert found["students"][0]["levels"][BILL]["score"] == 77.794001


def test_a_hand_in_tells_nothing_else(pupils):
    hand_in = json.loads(as_file(pupils.hand_in("Ada", 0.5)))
    assert list(hand_in) == ["grayville", "format", "student", "pack", "version", "levels"]
    assert {key for level in hand_in["levels"] for key in level} == {"level", "moves", "runs"}


def test_the_sheet_has_a_row_for_each_student_and_names_stay_text(ask, pupils, inbox):
    for number, name in enumerate(['=HYPERLINK("x")', "Łucja, B", "@home"]):
        (inbox / f"-{number}.json").write_bytes(as_file(pupils.hand_in(name)))
    for _ in range(2):  # the first sheet is then among the hand-ins
        assert ask("grade", PACK, inbox, "--out", inbox / "grades.csv")["rejected"] == []
    rows = list(csv.DictReader((inbox / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert [row["student"] for row in rows] == ['\'=HYPERLINK("x")', "'@home", "Łucja, B"]
    assert rows[0]["file"] == "'-0.json"
    assert {(row["stars"], row["out_of"], row["percent"]) for row in rows} == {("12", "12", "100")}
    assert (rows[2]["1 Two Hamlets: score"], rows[2]["3 Yeastham: runs"]) == ("77.794001", "1")


def test_the_sheet_never_replaces_hand_ins(ask, pupils, inbox):
    (inbox / "form.csv").write_text(line := as_line(pupils.hand_in("Ada")))
    assert "holds hand-ins" in ask("grade", PACK, inbox, "--out", inbox / "form.csv", refused=True)
    assert (inbox / "form.csv").read_text() == line


def test_a_platforms_download(ask, pupils, tmp_path):
    file, line = (lambda name, to=to: to(pupils.hand_in(name)) for to in (as_file, as_line))
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as own:
        own.writestr("work/cy.json", file("Cy"))
    form = pytest.importorskip("openpyxl").Workbook()
    for name in ("Flo", "Gus"):
        form.active.append([name, line(name)])
    form.save(tmp_path / "form.xlsx")
    page = "<wbr>".join(textwrap.wrap(line("Di"), 70, break_on_hyphens=False))
    mail = "\r\n> ".join(textwrap.wrap(line("Ed"), 70, break_on_hyphens=False))
    with zipfile.ZipFile(tmp_path / "download.zip", "w", zipfile.ZIP_DEFLATED) as download:
        download.writestr("Ada_11_assignsubmission_file_/hand-in.json", file("Ada"))
        download.writestr("bob_late_22_hand-in (1).json.txt", file("Bob").decode().encode("utf-16"))
        download.write(tmp_path / "own.zip", "Cy_33/own.zip")
        download.writestr("Di_44_onlinetext/onlinetext.html", f"<body><p>Here:&nbsp;{page}</p>")
        download.writestr("ed.eml", f"Dear Dr X,\r\n> <{mail}>\r\nThanks")
        download.writestr("Hal.html", f"<pre>{html.escape(file('Hal').decode())}</pre>")
        download.write(tmp_path / "form.xlsx", "form.xlsx")
        download.writestr("__MACOSX/._ed.eml", b"\0")
    found = ask("grade", PACK, tmp_path / "download.zip")
    stars = {one["student"]: one["stars"] for one in found["students"]}
    assert stars == dict.fromkeys(["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], 12)
    assert found["rejected"] == []
    assert len(ask("grade", PACK, tmp_path / "form.xlsx")["students"]) == 2


def test_each_bad_file_is_listed_and_the_rest_are_graded(ask, pupils, inbox):
    good, line = as_file(ada := pupils.hand_in("Ada")), as_line(ada)
    endless = base64.urlsafe_b64encode(zlib.compress(b" " * 2**22)).decode()
    bad = {
        "cut.json": (good[:300], "not valid JSON"),
        "cut.txt": (line[:-40].encode(), "cut short"),
        "changed.txt": (f"{line[:60]}AAAA{line[64:]}".encode(), "cut short or changed"),
        "empty.json": (b"", "no hand-in"),
        "essay.pdf": (b"%PDF-1.7\xff\xfe", "no hand-in"),
        "broken.zip": (PACK.read_bytes()[:200], "damaged"),
        "large.json": (good.replace(b"{", b"{" + b" " * 2**21, 1), "limit of 2 MB"),
        "large.txt": (f"grayville-hand-in:{endless}:end".encode(), "limit of 2 MB"),
        "later.json": (good.replace(b'"format": 1', b'"format": 2, "x": 1'), "reads up to 1"),
        "nobody.json": (good.replace(b'"Ada"', b'" "'), "names no student"),
        "old.json": (good.replace(ada.version.encode(), b"0123"), "another version of the pack"),
        "scored.json": (good.replace(b'"pack"', b'"stars": 99, "pack"'), "Unknown key `stars`"),
        "twice.json": (good.replace(*(work.level.encode() for work in ada.levels[:2])), "twice"),
    }
    (inbox / "good.json").write_bytes(good)
    for name, (data, _) in bad.items():
        (inbox / name).write_bytes(data)
    found = ask("grade", PACK, inbox)
    assert [one["student"] for one in found["students"]] == ["Ada"]
    assert sorted(one["file"] for one in found["rejected"]) == sorted(bad)
    for one in found["rejected"]:
        assert bad[one["file"]][1] in one["why"], one


@pytest.mark.parametrize(
    ("level", "keys", "words"),
    [
        (BILL, {"moves": [drag(1, 1, truck=2)]}, "no such house or truck"),
        (BILL, {"moves": [drag(1e300, 0)]}, "off the map"),
        (BILL, {"moves": [{"move": "hire", "x": 0, "y": 0}]}, "not allowed"),
        (BILL, {"moves": [{"move": "adopt", "trucks": []}]}, "solver's plan"),
        (BILL, {"moves": [drag(1, 1)] * 2001}, "length <= 2000"),
        (BILL, {"runs": [{}]}, "not a whole answer"),
        (PREDICTION, {"moves": [drag(1, 1)]}, "not allowed"),
        (BAYS, {"runs": [{"bays": [0, 0, 1]}]}, "no such choice"),
        (PLOTS, {"runs": [{"plots": []}]}, "not a whole answer"),
        (PLOTS, {"hints": -1}, ">= 0"),
    ],
)
def test_illegal_work_is_rejected(level, keys, words, graded):
    assert words in graded(level, **keys)


def test_help_and_runs_cost_what_they_do_in_the_window(graded):
    assert graded(BAYS).stars == 3
    assert graded(BAYS, hints=1).stars == 2
    assert graded(BAYS, answer_shown=True).stars == 0
    assert (graded(BAYS, runs=[]).stars, graded(BAYS, runs=[]).runs) == (3, 1)
    assert graded(BAYS, moves=None).stars == 0
    won = graded(PLOTS).work.runs[0]["plots"]
    lost = [{"plots": [plot]} for plot in range(4) if (plot,) != won][:3]
    assert graded(PLOTS, runs=lost).stars == 2


def test_last_digits_change_no_grade(graded):
    exact = graded(BILL)
    for way in (-math.inf, math.inf):
        moves = json.loads(msgspec.json.encode(exact.work.moves))
        moves = [move | {key: math.nextafter(move[key], way) for key in "xy"} for move in moves]
        assert (graded(BILL, moves=moves).stars, graded(BILL, moves=moves).score) == (
            3,
            exact.score,
        )


def test_flags(ask, pupils, inbox):
    for name in ("Ada", "Bob", "Cy", "Di"):
        (inbox / f"{name}.json").write_bytes(as_file(pupils.hand_in(name, 0.4)))
    shutil.copy(inbox / "Di.json", inbox / "Di again.json")
    (inbox / "Cy again.json").write_bytes(as_file(pupils.hand_in("CY")))
    (inbox / "Eve.json").write_bytes((inbox / "Ada.json").read_bytes().replace(b"Ada", b"Eve"))
    partly = json.loads((inbox / "Bob.json").read_bytes())
    (inbox / "Fay.json").write_text(
        json.dumps(partly | {"student": "Fay", "levels": partly["levels"][:1]})
    )
    (inbox / "Gus.json").write_bytes(as_file(pupils.hand_in("Gus", 0.4)))
    assert {one["student"]: one["flags"] for one in ask("grade", PACK, inbox)["students"]} == {
        "Ada": ["identical moves in every level: Eve"],
        "Bob": ["identical moves in Two Hamlets: Fay"],
        "CY": ["repeated name: 2 different hand-ins"],
        "Cy": ["repeated name: 2 different hand-ins"],
        "Di": ["repeated name: the same hand-in came 2 times"],
        "Eve": ["identical moves in every level: Ada"],
        "Fay": ["identical moves in Two Hamlets: Bob"],
        "Gus": [],
    }


INDEX = st.integers(-1, 15) | st.just(2**70)
INDICES, PLACE = st.lists(INDEX, max_size=4), st.floats(allow_nan=False, allow_infinity=False)
PARTS = st.sampled_from(["bays", "plots", "extras", "notch", "cards"])
MOVES = st.one_of(
    st.fixed_dictionaries({"move": st.just(move), **keys})
    for move, keys in {
        "drag": {"truck": INDEX, "x": PLACE, "y": PLACE, "dispatch": st.booleans()},
        "reassign": {"houses": INDICES, "truck": INDEX},
        "drive": {"center": st.sampled_from(["mean", "median", "medoid"])},
        "mark": {"houses": INDICES},
        "choose": {"part": PARTS, "picks": INDICES},
        "restart": {},
    }.items()
)


@given(
    st.integers(0, 3),
    st.lists(MOVES, max_size=3),
    st.lists(st.dictionaries(PARTS, INDICES), max_size=1),
)
def test_any_moves_are_graded_or_rejected(pupils, level, moves, runs):
    hand_in = json.loads((FORMATS / "hand-in-1.json").read_bytes())
    hand_in["levels"] = [hand_in["levels"][level] | {"moves": moves, "runs": runs}]
    book = finish(grading(pupils.pack, in_text("", json.dumps(hand_in))))
    assert len(book.students) + len(book.rejected) == 1
    assert all(math.isfinite(one.results[level].score) for one in book.students)


def test_the_unturned_town_cannot_be_claimed(pupils):
    hand_in, exercise = pupils.hand_in("Ada"), pupils.pack.exercises[BAYS]
    for roll in (1, LAST_ROLL):
        moves = tuple(pupils.answer(finish(rolling(pupils.pack, exercise, "Ada", roll))))
        forged = with_fields(hand_in, levels=(Work(exercise.key, roll, moves),))
        book = finish(grading(pupils.pack, in_text("", as_line(forged))))
        assert "not dealt to that name" in book.rejected[0].why


def test_a_duel_that_needed_a_later_roll_is_graded(tmp_path):
    (tmp_path / "pack.json").write_text('{"variants": true, "levels": ["pistols-at-dawn"]}')
    pupils = Class(finish(reading_pack(tmp_path)).pack)
    hand_ins = [pupils.hand_in(name) for name in "ABCD"]
    assert any(hand_in.levels[0].roll for hand_in in hand_ins)
    book = finish(grading(pupils.pack, in_text("", " ".join(map(as_line, hand_ins)))))
    assert [student.stars for student in book.students] == [3] * 4


def test_lines_and_pasted_files_may_be_mixed(ask, pupils, inbox):
    def answers(names):
        line, *files, cut = map(pupils.hand_in, names)
        return [
            as_line(line),
            *(as_file(one).decode() for one in files),
            as_file(cut).decode()[:300],
        ]

    with (inbox / "form.csv").open("w", newline="") as form:
        csv.writer(form).writerows(enumerate(answers("ABCD")))
    (inbox / "notes.txt").write_text("\nNext: {sic}\n".join(answers("EFGH")[::-1]))
    found = ask("grade", PACK, inbox)
    assert [one["student"] for one in found["students"]] == list("ABCEFG")
    assert [one["file"] for one in found["rejected"]] == [
        "form.csv, hand-in 4",
        "notes.txt, hand-in 1",
    ]


def test_a_damaged_file_in_a_students_zip_spoils_no_other(ask, pupils, inbox):
    with zipfile.ZipFile(inbox / "ada.zip", "w") as own:
        own.writestr("a.zip", PACK.read_bytes()[:200])
        own.writestr("work.json", as_file(pupils.hand_in("Ada")))
    found = ask("grade", PACK, inbox)
    assert (len(found["students"]), found["rejected"][0]["file"]) == (1, "ada.zip/a.zip")


def test_small_files_cannot_fill_the_memory(ask, inbox, monkeypatch):
    monkeypatch.setattr(finding, "_HAND_IN_MEGABYTES", (2, 5))
    line = f"grayville-hand-in:{base64.urlsafe_b64encode(zlib.compress(b' ' * 2**20)).decode()}:end"
    (inbox / "1.txt").write_text(line * 100)
    assert "2 MB for one file" in ask("grade", PACK, inbox)["rejected"][0]["why"]
    (inbox / "2.txt").write_text(line * 100)
    assert "With 2.txt, the download is over the limit" in ask("grade", PACK, inbox, refused=True)


def test_hand_ins_are_told_from_packs_and_towns(pupils, inbox, tmp_path):
    for name in "AB":
        (inbox / f"{name}.json").write_bytes(as_file(pupils.hand_in(name)))
    (inbox / "pack.json").write_text("{}")
    assert (kind_of(inbox), kind_of(inbox / "pack.json")) == ("hand-ins", "pack")
    form = pytest.importorskip("openpyxl").Workbook()
    for cell, kind in ((1, "town"), (as_line(pupils.hand_in("A")), "hand-ins")):
        form.active.append([cell])
        form.save(tmp_path / "form.xlsx")
        assert kind_of(tmp_path / "form.xlsx") == kind
