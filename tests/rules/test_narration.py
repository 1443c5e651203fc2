"""Who switched, in a few words."""

import pytest

from game.engine.consultant import HalfStep
from game.engine.plan import Plan
from game.engine.town import Town
from game.rules.narration import switchers

TOWN = Town([(x, 0) for x in range(5)], house_names=["A", "B", "Pip", "C", "Ada"])


@pytest.mark.parametrize(
    ("owners", "watched", "most", "words"),
    [
        ([0, 0, 0, 0, 0], {"Pip"}, 3, ""),
        ([1, 0, 1, 0, 0], {"Pip"}, 3, "A and Pip"),
        ([1, 0, 1, 0, 0], {"Pip"}, 1, "Pip and 1 more"),
        ([1, 1, 1, 1, 0], {"Pip", "Ada"}, 3, "Pip and 3 more"),
        ([1, 1, 1, 1, 1], {"Pip", "Ada"}, 3, "Pip, Ada and 3 more"),
        ([1, 1, 1, 1, 0], {"Ada"}, 3, "4 houses"),
    ],
)
def test_those_with_a_wish_are_named_first(owners, watched, most, words):
    before, now = (
        HalfStep(TOWN, 1, "reassign", Plan([(0, 0), (4, 0)], each)) for each in ([0] * 5, owners)
    )
    assert switchers(before, now, watched, most) == words
