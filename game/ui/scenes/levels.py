"""The level screen: the campaign by chapter, and the ways to a town of your own."""

import datetime
from functools import lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.files.campaign import campaign
from game.rules.generator import daily_code
from game.rules.level import Level
from game.ui.dialogs.code import CodeDialog
from game.ui.kit.clock import Clock
from game.ui.kit.controls import Control, Controls
from game.ui.kit.layout import Column, cut_left, cut_right, inset, split
from game.ui.kit.scroll import Scroll
from game.ui.kit.ui import Button, Ui
from game.ui.map.view import MapView
from game.ui.scene import Scene
from game.ui.scenes.frame import draw_header
from game.ui.settings import Bookmark
from game.ui.theme import BOLD, BUTTON, GAP, HEADING, PAD, ROUND, SMALL, SMALL_BOLD, TIGHT, Theme

if TYPE_CHECKING:
    from game.ui.app import App

_LEAST_CARD = (218, 88)


def next_level(after: Level) -> Level | None:
    later = (level for level in campaign() if level.story.number > after.story.number)
    return next(later, None) if after.id else None


class LevelsScene(Scene):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._scroll = Scroll()
        self._stars = {level.id: app.saves.stars(level.id or "") for level in campaign()}
        self._next = next((level for level in campaign() if not self._stars[level.id]), None)

    def draw(self, ui: Ui) -> None:
        app, page = self.app, Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - PAD))
        back = (
            Button("Back", self.close, ("escape", "l"), icon="back")
            if app.scenes[0] is not self
            else None
        )
        buttons = [
            Button("Help", app.show_help, ("f1",), icon="help"),
            Button("Settings", app.show_settings, ("f2",), icon="settings"),
        ]
        tally = f"{sum(self._stars.values())} of {3 * len(self._stars)} stars"
        draw_header(ui, page, back, "Levels", tally, buttons)
        footer = page.take_bottom(BUTTON)
        chapters = [
            (name, list(levels))
            for name, levels in groupby(campaign(), lambda level: level.story.chapter)
        ]
        height = max(_LEAST_CARD[1], page.rest.h / len(chapters) - BOLD.line - TIGHT - GAP - 1)
        with self._scroll.rows(ui, page) as rows:
            across = 4 if rows.width >= 4 * _LEAST_CARD[0] else 2
            for name, levels in chapters:
                ui.text(name, rows.take(BOLD.line, TIGHT), BOLD, ui.theme.muted)
                for first in range(0, len(levels), across):
                    cells = split(rows.take(min(height, 130)), [1] * across)
                    for cell, level in zip(cells, levels[first:], strict=False):
                        self._draw_card(ui, cell, level)
        today = partial(app.opener.open_code, daily_code(datetime.date.today()))
        ui.row(
            footer,
            [
                Button(
                    "Open a file",
                    app.opener.browse,
                    ("ctrl+o",),
                    "A table, GeoJSON or a town. You can also drop or paste one",
                ),
                Button("Draw a town", partial(_draw_a_town, app), ("e",), "Open the editor"),
                Button(
                    "Surprise me",
                    lambda: app.push(CodeDialog(app)),
                    ("s",),
                    "A new town from a short code",
                ),
                Button("Daily town", today, ("d",), "The same for everyone today"),
            ],
        )

    def _draw_card(self, ui: Ui, card: FRect, level: Level) -> None:
        theme, name = ui.theme, level.town.name
        play = partial(self.app.opener.open, Bookmark(level.id or ""))
        ui.plate(Control(name, card, play, tip=level.goal.summary), "quiet")
        inner = inset(card, GAP - 2)
        picture, words = cut_left(inner, min(inner.h * 1.3, inner.w * 0.42), GAP + 2)
        ui.stamp(_thumbnail(level, ui.pixels(picture).size, ui.scale, theme), picture.center)
        column = Column(words.inflate(0, 66 - words.h))
        number, tag = cut_right(column.take(SMALL.line, 0), 44)
        ui.text(f"Level {level.story.number}", number, SMALL, theme.muted)
        ui.text(name, column.take(26, 0), HEADING, smallest=SMALL.size)
        ui.stars(column.rest.midleft, 18, self._stars[level.id])
        if level is self._next:
            ui.outline(card, theme.consultant)
            ui.box(tag, theme.consultant)
            ui.text("Next", tag, SMALL_BOLD, theme.card, "center")
            ui.shortcut(play, "return")


@lru_cache(maxsize=32)
def _thumbnail(level: Level, size: tuple[int, int], scale: float, theme: Theme) -> pygame.Surface:
    ui = Ui(pygame.Surface(size), scale, theme, Clock(), Controls())
    view = MapView(level.town, level.start.trucks, level.scenery)
    view.draw_small(ui, ui.area, level.start, level.truck_names)
    ui.round_off(ui.area, theme.card, ROUND - 3)
    return ui.surface


def _draw_a_town(app: "App") -> None:
    from game.ui.scenes.editor import open_editor  # late, for a quicker launch

    open_editor(app)
