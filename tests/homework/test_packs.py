"""Packs as people make and send them, through `levels` and `check`."""

import json
import shutil
import unicodedata
import zipfile

import pytest

from game.engine.tasks import finish
from game.files.homework import bundles, pack_file
from tests.homework.conftest import FORMATS, PACK

NAMES = ["Two Hamlets", "Moving Day", "Yeastham", "Plots, easy"]
TOWN = {"houses": [{"x": x, "y": x * x % 7} for x in range(8)], "trucks": [{"x": 0, "y": 0}]}


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(PACK) as archive:
        archive.extractall(tmp_path / "week")
    return tmp_path / "week"


def change(file, **keys):
    file.write_text(json.dumps(json.loads(file.read_text("utf-8")) | keys))


def names(ask, pack):
    return [level["name"] for level in ask("levels", pack)["levels"]]


def version(pack):
    return finish(pack_file.reading_pack(pack)).pack.version


def test_a_folder_its_zip_and_its_manifest_are_one_pack(ask, folder):
    for pack in (PACK, folder, folder / "pack.json"):
        assert names(ask, pack) == NAMES
        assert version(pack) == version(PACK)


@pytest.mark.parametrize("system", ["Windows", "macOS"])
def test_zips_of_other_systems(system, ask, folder, tmp_path):
    (folder / "bays.json").rename(folder / "Café.JSON")
    change(folder / "pack.json", levels=["two-hamlets.json", "moving-day.json", "café.json"])
    with zipfile.ZipFile(tmp_path / "sent.zip", "w") as archive:
        for file in folder.iterdir():
            name, text = (
                file.name.replace("é", "??" if system == "macOS" else "?"),
                file.read_text(),
            )
            if system == "Windows":
                archive.writestr(f"week\\{name}", text.replace("\n", "\r\n").encode("utf-16"))
            else:
                archive.writestr(f"week/{name.replace('??', '???')}", text)
                archive.writestr(f"__MACOSX/week/._{name}", b"\0\5\26\7")
        archive.writestr("week/.DS_Store", b"\0")
    # Neither system says in which encoding it wrote the names.
    accent = (
        "é".encode("cp437") if system == "Windows" else unicodedata.normalize("NFD", "é").encode()
    )
    sent = (
        (tmp_path / "sent.zip").read_bytes().replace(b"Caf" + b"?" * len(accent), b"Caf" + accent)
    )
    (tmp_path / "sent.zip").write_bytes(sent)
    assert names(ask, tmp_path / "sent.zip") == NAMES[:3]


def test_with_no_manifest_the_files_are_in_the_order_of_their_names(ask, tmp_path):
    for number in (10, 2, 1):
        (tmp_path / f"town {number}.json").write_text(json.dumps(TOWN))
    (tmp_path / "README.txt").write_text("Enjoy")
    shutil.copy(FORMATS / "hand-in-1.json", tmp_path)
    found = ask("levels", tmp_path)["levels"]
    assert [level["id"] for level in found] == ["town 1", "town 2", "town 10"]
    assert found[0]["chapter"] == tmp_path.name


def test_only_what_a_replay_depends_on_makes_another_version(folder):
    first = version(folder)
    manifest = json.loads((folder / "pack.json").read_text())
    change(folder / "pack.json", title="Other", answers=True, levels=manifest["levels"][::-1])
    change(folder / "two-hamlets.json", name="Renamed", story={"text": "New words."})
    assert version(folder) == first
    versions = {first}
    for file, keys in (
        ("two-hamlets.json", {"tools": ["drag"]}),
        ("two-hamlets.json", {"goal": {"kind": "cut", "budget": 2}}),
        ("two-hamlets.json", {"trucks": [{"x": 1, "y": 1}, {"x": 9, "y": 9}]}),
        ("two-hamlets.json", {"story": {"text": "Mind house C."}}),
        ("pack.json", {"variants": False}),
    ):
        change(folder / file, **keys)
        versions.add(version(folder))
    assert len(versions) == 6


def test_check_doubts_each_town_and_says_what_variants_cannot_do(ask, folder):
    (folder / "spare.json").write_text(json.dumps(TOWN))
    done = {"houses": [{"x": 0, "y": 0}], "trucks": [{"x": 0, "y": 0}]}
    (folder / "done.json").write_text(json.dumps(done))
    levels = ["bays.json", "back-and-forth", ["two-hamlets.json", "moving-day.json"], "done.json"]
    (folder / "many.json").write_text(json.dumps(TOWN | {"houses": TOWN["houses"] * 3}))
    change(folder / "pack.json", levels=[*levels, ["many.json", "two-hamlets.json"]])
    found = ask("check", folder)
    assert (found["levels"][0]["answers"], found["levels"][0]["winning"]) == (20, 1)
    assert [one["number"] for one in found["levels"]] == [1, 2, 3, 3, 4, 5, 5]
    for words in (
        "bays.json: Its story names a direction",
        "back-and-forth: Every student gets this very town",
        "another kind of goal",
        "two-hamlets.json: Its buttons do the same",
        "many.json: Its towns are uneven: they have 8 to 24 houses",
        "done.json: Its start cannot be bettered",
        "spare.json is not among",
    ):
        assert any(words in remark for remark in found["remarks"]), words


def test_the_ready_pack_is_fair_and_its_hand_ins_stay_valid(ask):
    found = ask("check", "first-homework")
    assert found["remarks"] == []
    assert found["version"] == "dd55e9643b24"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"levels": ["../outside.json"]}, "no .json file in the pack"),
        ({"levels": ["bays.json"] * 51}, "limit of 50"),
        ({"levels": [["bays.json"] * 21]}, "length <= 20"),
        ({"levels": ["DAILY-2999-01-01"]}, "still in the oven"),
        ({"format": 2, "new": 1}, "reads up to 1"),
        ({"hint": False}, "Unknown key `hint`"),
        ({"hints": "no"}, "Expected `bool`"),
    ],
)
def test_a_bad_manifest_is_refused_with_its_cause(keys, words, ask, folder):
    shutil.copy(folder / "bays.json", folder.parent / "outside.json")
    change(folder / "pack.json", **keys)
    assert words in ask("levels", folder, refused=True)


def test_bad_files_are_refused_by_name(ask, folder, tmp_path, monkeypatch):
    def refusal(pack=folder):
        return ask("levels", pack, refused=True)

    (tmp_path / "cut.zip").write_bytes(PACK.read_bytes()[:900])
    assert "damaged or cut short" in refusal(tmp_path / "cut.zip")
    assert "no such file" in refusal(tmp_path / "nowhere")
    (tmp_path / "empty").mkdir()
    assert "no levels" in refusal(tmp_path / "empty")
    change(folder / "two-hamlets.json", houses=[{"x": x, "y": 0} for x in range(5001)])
    assert "two-hamlets.json: A level in a pack takes up to 5,000 houses" in refusal()
    (folder / "two-hamlets.json").write_bytes(b" " * 2**21)
    assert "two-hamlets.json: It is over the limit of 1 MB" in refusal()
    (folder / "two-hamlets.json").write_text('{"houses": [')
    assert "two-hamlets.json: Line 1 is not valid JSON" in refusal()
    monkeypatch.setattr(bundles, "MOST_FILES", 3)
    assert "more files than the limit" in refusal()


def test_a_folder_does_not_hide_a_level_of_its_name(ask, folder, monkeypatch):
    monkeypatch.chdir(folder.rename(folder.with_name("farm")).parent)
    assert ask("check", "farm")["name"] == "The Farm"
    assert ask("check", "./farm")["name"] == "Week 3"
