"""Make the README's pictures by playing the game: python -m tests.tools.pictures"""

import os
import tempfile
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame
from pygame import Vector2

from game.engine.tasks import finish
from game.files.campaign import campaign
from game.ui.clock import eased
from game.ui.image_export import writing_gif
from tests.support.player import Player

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
FRAME_SECONDS = 0.08
ARROW = [(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)]


class Film:
    """Moves the mouse at a person's pace, and keeps every frame."""

    def __init__(self, player):
        self.player, self.frames, self.pointer = player, [], Vector2(420, 330)

    def roll(self, seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.player.finish_jobs()
            self.player.frame(FRAME_SECONDS)
            frame = self.player.ui.surface.copy()
            arrow = [self.pointer + corner for corner in ARROW]
            pygame.draw.polygon(frame, "black", arrow)
            pygame.draw.aalines(frame, "white", True, arrow)
            self.frames.append((frame, round(1000 * FRAME_SECONDS)))

    def glide(self, to, held=False):
        start, steps = self.pointer, 8 if held else 4
        for step in range(1, steps + 1):
            self.pointer = start.lerp(to, eased(step / steps))
            self.player.move(self.pointer, held)
            self.roll(FRAME_SECONDS)

    def stroke(self, start, end=None):
        self.glide(start)
        self.roll(0.25)
        self.player.down(start)
        if end:
            self.glide(end, held=True)
        self.player.up(self.pointer)
        self.roll(0.16)


def film_first_level():
    player = Player(size=(960, 600), first_time=True)
    film = Film(player)
    film.roll(0.6)
    for house in "OFFJLD":
        film.stroke(player.house(house))
    for truck, spot in ((2, (30.4, 8.3)), (1, (26.8, 25.5)), (0, (11.1, 17.6))):
        film.stroke(player.spot(*player.plan.trucks[truck]), player.spot(*spot))
    film.roll(1.6)
    film.stroke(Vector2(player.control("consultant").rect.center))
    player.strike("s")
    film.roll(10)
    samples = [film.frames[at][0] for at in (0, -1)]
    finish(writing_gif(FOLDER / "play.gif", film.frames, samples))
    player.quit()


def photograph():
    player = Player("the-feud")
    player.photograph(FOLDER / "puzzle.png")
    player.quit()
    player = Player("grayville")
    player.key("c", "right", "right", "right", "space")
    player.frame(0.1)
    player.photograph(FOLDER / "consultant.png")
    player.quit()
    for level in campaign()[1:18]:
        player = Player(level.id)
        for move in level.solution:
            player.perform(move)
        player.key("f")
        player.quit()
    player = Player("lake")
    player.key("l")
    player.photograph(FOLDER / "levels.png")
    player.quit()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRAYVILLE_HOME"] = home
        film_first_level()
        photograph()
