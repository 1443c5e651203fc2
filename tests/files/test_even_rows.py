"""A block of even rows is cut up in one go, and must give what cutting each line would."""

import random

from game.engine.errors import BadInput
from game.files.load import load_pasted
from game.files.readers import delimited

ODD_CELLS = ["", " ", " 4", "NA", "1,234", "$5", '"', '"a\nb"', "\f", "North total", "# note", "é"]


def messy_table(seed):
    dice = random.Random(seed)
    rows = [[f"House {n}", *(f"{dice.uniform(0, 90):.2f}" for _ in "xy")] for n in range(40)]
    for row in dice.sample(rows, dice.randrange(5)):
        # A cell is spoilt, added or lost, or the whole row is.
        at = dice.randrange(3)
        row[at : at + dice.choice([0, 1, 1, 3])] = dice.sample(ODD_CELLS, dice.choice([0, 1, 1]))
    header = ["name", *dice.choice([["x", "y"], ["lat", "lon"]])]
    return "\n".join(map(dice.choice(",;\t|").join, [header, *rows]))


def outcome(text):
    try:
        loaded = load_pasted(text)
    except BadInput as refusal:
        return str(refusal)
    town, rows = loaded.level.town, loaded.original.numbers.tolist()
    return loaded.summary, loaded.notes, town.surveyed.tolist(), town.house_names.tolist(), rows


def test_even_rows_give_what_single_lines_do(monkeypatch):
    assert list(delimited._even_rows("a b,1\n,2\n", ",")) == [["a b", "1"], ["", "2"]]
    monkeypatch.setattr(delimited, "_BLOCK", 80)
    tables = [messy_table(seed) for seed in range(60)]
    quick = list(map(outcome, tables))
    monkeypatch.setattr(delimited, "_even_rows", lambda *_: None)
    assert list(map(outcome, tables)) == quick
    assert {type(found) for found in quick} == {str, tuple}


def test_a_long_row_and_a_short_one_do_not_pass_for_two_even_ones():
    assert delimited._even_rows("1,2\n3,4,5\n6\n", ",") is None
