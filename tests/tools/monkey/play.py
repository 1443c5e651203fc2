"""One game: a new player, who mixes errands with random input and now and then starts again."""

import os
import random
from contextlib import chdir
from unittest.mock import patch

import pygame

from tests.tools.monkey.antics import Antics
from tests.tools.monkey.checked_player import CheckedPlayer
from tests.tools.monkey.checks import Checks, check_undo, is_playing
from tests.tools.monkey.errands import Errands
from tests.tools.monkey.steady import steady
from tests.tools.monkey.tally import Tally
from tests.tools.monkey.things import Things

_CENSUS_WORK = 40_000  # in full, a random puzzle can take a minute to count
_ANTICS = (5, 200)  # between two errands


class Monkey:
    def __init__(self, seed, folder):
        """It reads and writes only in `folder`, which should be empty."""
        self._seed, self.dice, self.folder = seed, random.Random(seed), folder.resolve()
        self.events, self.tally = 0, Tally()
        self.trace = 0  # a checksum of all the controls that were shown
        self.things, self.checks, self.antics = Things(self.folder), Checks(), Antics(self)
        self.errands = Errands(self)
        self.player = None

    def play(self, events, threads=False):
        homes = dict.fromkeys(("GRAYVILLE_HOME", "HOME", "USERPROFILE"), str(self.folder))
        with (
            chdir(self.folder),
            patch.dict(os.environ, homes),
            patch("game.rules.goals.wishes._MOST_WORK", _CENSUS_WORK),
            steady(self._seed, threads),
        ):
            self.player = CheckedPlayer(self, first_time=True)
            pygame.scrap.put_text("")
            try:
                self._wander()
                while self.events < events:
                    self.errands.run_one()
                    self._wander()
            finally:
                self.player.quit()

    def start_again(self, town=None):
        self.player.quit()
        self.player = CheckedPlayer(self, town)
        return self.player

    def _wander(self):
        for _ in range(self.dice.randint(*_ANTICS)):
            if not self.player.app.running:
                self.start_again()
            self.player.wandering = True
            self.antics.act()
            self.player.wandering = False
            if self.dice.random() < 0.02 and is_playing(self.player):
                check_undo(self.player)
