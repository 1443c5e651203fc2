from pathlib import Path

import pytest

from tests.ui.player import Player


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
