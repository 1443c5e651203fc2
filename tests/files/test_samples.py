"""Small files of the kinds that people really have, each with its right answer."""

import json
import re

import numpy as np
import pytest

from game.engine.errors import BadInput
from game.files.load import load
from game.files.readers.options import ReadOptions
from tests.files.helpers import DATA

EXPECTED = json.loads((DATA / "tables/expected.json").read_text("utf-8"))
# These have a right reading, but the reader cannot prove it or does not know the format.
REFUSED = {"stray_quotes.tsv", "thousands_points.csv", "points.arff", "points.txt.gz"}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_right_or_refused_by_its_cause(name):
    case, path = EXPECTED[name], DATA / "tables" / name
    flags = case.get("flags", [])
    options = ReadOptions(**{k[2:]: v for k, v in zip(flags[::2], flags[1::2], strict=True)})
    if name in REFUSED or "houses" not in case:
        with pytest.raises(BadInput) as caught:
            load(path, options)
        assert re.search(case["refusal"], str(caught.value).removeprefix(str(path)))
        assert "--" not in caught.value.text
        return
    loaded = load(path, options)
    town = loaded.level.town
    assert town.surveyed == pytest.approx(np.array(case["houses"]), abs=1e-6)
    assert (town.orders.tolist(), town.units.geographic) == (case["orders"], case["degrees"])
    assert town.house_name(0) == case.get("first_name", town.house_name(0))
    assert "--" not in "".join([loaded.summary, *loaded.remarks])
