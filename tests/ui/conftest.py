from pathlib import Path

import numpy as np
import pytest

from tests.support.player import Player

CITY_HOUSES = 3000  # enough to be drawn as dust


@pytest.fixture
def play():
    """Start the game; a second call is a second start, on the same data folder."""
    players = []

    def start(*arguments, **options):
        players.append(Player(*arguments, **options))
        return players[-1]

    yield start
    for player in players:
        player.quit()


@pytest.fixture
def data():
    return Path(__file__).parents[1] / "data"


@pytest.fixture
def city(tmp_path):
    """Each house is named after its x."""
    houses = np.random.default_rng(0).permuted(np.tile(np.arange(CITY_HOUSES), (2, 1)), axis=1)
    rows = np.column_stack([houses[0], *houses])
    np.savetxt(tmp_path / "city.csv", rows, "No. %d,%d,%d", header="name,x,y", comments="")
    return tmp_path / "city.csv"
