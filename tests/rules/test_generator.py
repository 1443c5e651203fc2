import datetime

import numpy as np
import pytest

from game.engine.errors import BadInput
from game.rules.baselines import final_baselines
from game.rules.generator import daily_code, new_code, surprise


def test_a_code_always_gives_the_same_town():
    level = surprise("PIZZA")
    assert level.town.name == "Basilbury (PIZZA)"
    assert level.start.trucks.tolist() == [[86, 34], [44, 65], [24, 68], [64, 43], [107, 72]]
    assert level.fingerprint == "0556b8959684a3091d0b68f230e31110"
    assert new_code(1) == "4JQ53"


def test_case_and_spaces_do_not_matter_but_the_day_does():
    assert surprise(" pizza ").fingerprint == surprise("PIZZA").fingerprint
    days = [datetime.date(2027, 1, day) for day in range(1, 11)]
    assert len({surprise(daily_code(day)).fingerprint for day in days}) == 10


@pytest.mark.parametrize("seed", range(5))
def test_the_consultant_improves_on_the_start_and_can_be_clearly_beaten(seed):
    level = surprise(new_code(seed))
    par = final_baselines(level).par
    assert 1.05 * par.best < par.consultant < par.start
    gaps = np.linalg.norm(level.town.houses[:, None] - level.town.houses, axis=2)
    assert np.sort(gaps)[:, 1].min() >= 10


@pytest.mark.parametrize("code", ["", "  ", "x" * 25, "a\nb", "\ud800"])
def test_a_code_that_cannot_be_shared_is_refused(code):
    with pytest.raises(BadInput, match="1 to 24"):
        surprise(code)
