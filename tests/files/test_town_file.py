import json
import re
from dataclasses import replace
from typing import get_args

import jsonschema
import pytest

from game.engine.plan import same_plan
from game.files.campaign import campaign, level_ids
from game.files.load import load
from game.files.paths import LEVELS
from game.files.readers import json_text
from game.files.readers.options import ReadOptions
from game.files.town_file import decode_town, encode_town, save_town
from game.files.town_format import TownFile, schema
from game.rules.goals.cut import CutTheBill
from game.rules.tools import Tool
from tests.files.helpers import DATA, ROOT, read, refusal

HOUSE = '{"x": 0, "y": 0}'


def test_only_houses_are_required(tmp_path):
    text = json.dumps({"houses": [{"x": x, "y": x * x} for x in range(9)]})
    level = read(tmp_path, text, "Elm.json").level
    assert (level.town.name, level.truck_names) == ("Elm", ("red", "green", "blue"))
    assert same_plan(level.start, read(tmp_path, text).level.start)
    assert not same_plan(level.start, read(tmp_path, text, seed=1).level.start)


def test_only_a_town_file_says_that_it_is_one(tmp_path):
    assert read(tmp_path, f'{{"houses": [{HOUSE}]}}', "town.csv").is_town_file
    assert not read(tmp_path, '{"type": "Point", "coordinates": [9, 48]}', "town.json").is_town_file


def test_a_house_without_a_truck_starts_with_the_nearest(tmp_path):
    trucks = [{"x": 0, "y": 0}, {"name": "red", "x": 9, "y": 0}]
    houses = [{"x": 1, "y": 0, "truck": "red"}, {"x": 1, "y": 0}, {"x": 8, "y": 0}]
    level = read(tmp_path, json.dumps({"trucks": trucks, "houses": houses})).level
    assert level.truck_names == ("green", "red")
    assert level.start.assignment.tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('{"hoses": [], "houses": [HOUSE]}', "Unknown key `hoses`"),
        ('{"houses": [HOUSE, {"x": 0, "y": 0, "z": 0}]}', "`z` at houses[1] (house 2)"),
        ('{"houses": [{"x": 0}]}', "Missing key `y` at houses[0]"),
        ('{"houses": [{"x": "left", "y": 0}]}', "at houses[0].x"),
        ('{"houses": [{"x": 1e200, "y": 0}]}', "at houses[0].x"),
        ('{"houses": [{"x": 0, "y": 0, "orders": -1}]}', "at houses[0].orders"),
        ('{"houses": [{"x": 0, "y": 0, "truck": "mauve"}]}', "House 1 names the truck 'mauve'"),
        ('{"format": 3, "moat": 1, "houses": [HOUSE]}', '"format" is 3'),
        ('{"houses": []}', "no houses"),
        ("{}", "Missing key `houses`"),
        ("[[0, 0]]", "must hold records"),
        ('{"houses": [HOUSE],\n"houses": [HOUSE]}', 'second list of "houses"'),
        ('{"houses": [\nHOUSE,\nHOUSE\nHOUSE]}', "Line 4 is not valid JSON"),
        ('{"houses": [\nHOUSE,\nHOUSE,\n]}', "Line 4 is not valid JSON"),
        ('{"houses": [\n,HOUSE]}', "Line 2 is not valid JSON"),
        ('{"houses": [\nHOUSE\n],\n"name": Elm}', "Line 4 is not valid JSON"),
        ('{"houses": [\nHOUSE,\n{"x": 1, "y: 2},\nHOUSE]}', "is not valid JSON"),
        ('{"houses": [\nHOUSE', "Line 2 is not valid JSON: it ends too soon"),
        ('// mine\n{"houses": [HOUSE]}', "Line 1 is not valid JSON"),
        ('{"geographic": true, "houses": [{"x": 0, "y": 99}]}', "house 1"),
        (
            '{"trucks": [{"name": "a", "x": 0, "y": 0}, {"name": "a", "x": 0, "y": 0}],'
            '"houses": [HOUSE]}',
            "Two trucks are called 'a'",
        ),
    ],
)
def test_refusals_name_the_file_and_the_place(tmp_path, text, says):
    message = refusal(tmp_path, text.replace("HOUSE", HOUSE), "mine.json")
    assert says in message
    assert "mine.json" in message


@pytest.mark.parametrize("block", [1, 2, 3, 7, 64])
def test_json_reads_the_same_wherever_it_is_cut(tmp_path, monkeypatch, block):
    names = ['"houses": [', "\\", '\\"]},', "},{", "\\\\"]
    houses = [{"name": name, "x": x, "y": 0} for x, name in enumerate(names)]
    text = json.dumps({"axes": names[:2], "houses": houses, "name": names[0]})
    monkeypatch.setattr(json_text, "_BATCH", block)
    town = read(tmp_path, text).level.town
    assert (list(town.house_names), town.name, town.axes) == (names, names[0], tuple(names[:2]))
    broken = json.dumps({"houses": [*houses, {"x": 0}]})
    assert "houses[5]" in refusal(tmp_path, broken)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_may_come_from_notepad(tmp_path, encoding):
    data = f'{{"name": "Zoë", "houses": [{HOUSE}]}}'.encode(encoding)
    assert read(tmp_path, data).level.town.name == "Zoë"


def test_the_file_has_one_house_a_line():
    original = (DATA / "towns/grayville.json").read_bytes()
    assert encode_town(decode_town(original, "grayville.json")).split() == original.split()
    assert b'\n    {"name": "A", "x": 3, "y": 28, "truck": "red"},\n' in encode_town(
        decode_town(original, "grayville.json")
    )


def test_every_level_survives_saving():
    assert sorted(level.id for level in campaign()) == level_ids()
    for level in campaign():
        again = decode_town(encode_town(level), "again", level.id)
        assert same_plan(again.start, level.start)
        for part in ("fingerprint", "tools", "later_tools", "story", "scenery", "par", "solution"):
            assert getattr(again, part) == getattr(level, part)


def test_par_and_solution_are_trusted_only_in_the_campaign(tmp_path):
    level = load("grayville").level
    assert level.par
    assert level.solution
    save_town(level, tmp_path / "grayville.json")
    copy = load(tmp_path / "grayville.json").level
    assert (copy.par, copy.solution, copy.id) == (None, (), None)
    for options in (ReadOptions(trucks=4), ReadOptions(standardize=True)):
        changed = load("grayville", options).level
        assert (changed.par, changed.id) == (None, None)
    assert load("grayville", ReadOptions(trucks=3)).level is level


def test_a_truck_parked_at_a_house_on_earth_is_still_there_after_saving():
    level = load(DATA / "cases/far_north.csv").level
    level = replace(level, goal=CutTheBill(driveways=True))
    assert same_plan(decode_town(encode_town(level), "again").start, level.start)


def test_a_file_in_format_1_still_opens():
    level = load(DATA / "formats/town-1.json").level
    town = level.town
    assert (town.name, town.axes, town.house_name(1)) == ("Ulm", ("east", "north"), "Münster")
    assert town.surveyed.tolist() == [[9.987, 48.401], [9.995, 48.396], [9.979, 48.408]]
    assert town.orders.tolist() == [1, 2.5, 0]
    assert town.units.geographic
    assert town.is_standardized
    assert (level.truck_names, level.start.assignment.tolist()) == (("red", "van"), [1, 1, 0])
    assert level.goal == CutTheBill(cost="inertia", budget=4, rent=0.5)
    assert (level.tools, level.later_tools) == ({"drag", "hire"}, {"best"})
    assert (level.story.prompts[0].until, level.scenery[0].text) == ("drag", "Danube")


@pytest.mark.parametrize(
    ("name", "key"), [("", "20c75d3e"), ("-cards", "886906bb"), ("-duel", "044e2961")]
)
def test_a_puzzle_in_format_2_still_opens_with_the_key_of_its_progress(name, key):
    """The key is a hash of the houses, the trucks and the goal."""
    assert load(DATA / f"formats/town-2{name}.json").level.fingerprint[:8] == key


def test_the_published_schema_is_current():
    """Renew it with: python -m game.files.town_format > docs/town.schema.json"""

    def parsed(text):  # versions of msgspec list the alternatives in different orders
        return json.loads(text, object_hook=lambda keys: keys | sorted_alternatives(keys))

    def sorted_alternatives(keys):
        return {"anyOf": sorted(keys["anyOf"], key=str)} if "anyOf" in keys else {}

    assert parsed((ROOT / "docs/town.schema.json").read_bytes()) == parsed(json.dumps(schema()))


def test_the_schema_accepts_our_files_and_not_a_stray_key():
    validator = jsonschema.Draft202012Validator(schema())
    for path in (*LEVELS.glob("*.json"), *DATA.glob("towns/*.json"), *DATA.glob("formats/town-*")):
        validator.validate(json.loads(path.read_bytes()))
    assert not validator.is_valid({"houses": [{"x": 0, "y": 0, "z": 0}]})


def test_the_examples_in_the_docs_load(tmp_path):
    page = (ROOT / "docs/towns.md").read_text("utf-8")
    examples = re.findall(r"```(?:csv|json)\n(.*?)```", page, re.S)
    orders = [read(tmp_path, example).level.town.orders.tolist() for example in examples]
    assert orders == [[12, 30], [3, 1, 1, 1]]
    keys = (*TownFile.__struct_fields__, *get_args(Tool))
    assert [key for key in keys if f"`{key}`" not in page] == []
