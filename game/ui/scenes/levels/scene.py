"""The level screen: the campaign by chapter, and the ways to a town of your own."""

import datetime
from functools import lru_cache, partial
from itertools import groupby

from game.files.campaign import campaign
from game.rules.generator import daily_code
from game.rules.level import Level
from game.ui import opening
from game.ui.clock import Clock
from game.ui.map.view import MapView
from game.ui.panels.header import draw_header, menu_buttons
from game.ui.platform.canvas import Picture, blank_picture
from game.ui.platform.geometry import FRect
from game.ui.scene import Context, Scene
from game.ui.scenes.levels.code_dialog import CodeDialog
from game.ui.theme import BOLD, BUTTON, GAP, HEADING, PAD, ROUND, SMALL, SMALL_BOLD, TIGHT, Theme
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.layout import Column, cut_left, cut_right, inset
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui

_LEAST_CARD = (218, 88)


class LevelsScene(Scene):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._scroll = Scroll()
        self._stars = {level.id: ctx.saves.stars(level.id or "") for level in campaign()}
        self._next = next((level for level in campaign() if not self._stars[level.id]), None)

    def draw(self, ui: Ui) -> None:
        ctx, page = self.ctx, Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - PAD))
        back = Button("back", "Back", self.close, ("escape", "l"), icon="back")
        tally = f"{sum(self._stars.values())} of {3 * len(self._stars)} stars"
        draw_header(
            ui,
            page,
            None if ctx.go.scenes[0] is self else back,
            "Levels",
            tally,
            menu_buttons(ctx.go),
        )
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
                cells = rows.grid(min(height, 130), across, len(levels))
                for cell, level in zip(cells, levels, strict=True):
                    self._draw_card(ui, cell, level)
        ui.row(footer, self._other_towns())

    def _other_towns(self) -> list[Button]:
        ctx, formats = self.ctx, "A table, GeoJSON or a town. You can also drop or paste one"
        today = partial(opening.open_code, ctx, daily_code(datetime.date.today()))
        return [
            Button("open", "Open a file", partial(opening.browse, ctx), ("ctrl+o",), formats),
            Button("draw", "Draw a town", ctx.go.editor, ("e",), "Open the editor"),
            Button(
                "code", "Surprise me", self._ask_for_code, ("s",), "A new town from a short code"
            ),
            Button("daily", "Daily town", today, ("d",), "The same for everyone today"),
        ]

    def _ask_for_code(self) -> None:
        self.ctx.go.push(CodeDialog(self.ctx))

    def _draw_card(self, ui: Ui, card: FRect, level: Level) -> None:
        theme, name = ui.theme, level.town.name
        play = partial(opening.open_file, self.ctx, level.id or "")
        ui.plate(Control(f"level.{level.id}", card, play, tip=level.goal.summary), "quiet")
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
def _thumbnail(level: Level, size: tuple[int, int], scale: float, theme: Theme) -> Picture:
    ui = Ui(blank_picture(size), scale, theme, Clock(), Controls())
    view = MapView(level.town, level.start.trucks, level.scenery)
    view.draw_small(ui, ui.area, level.start, level.truck_names)
    ui.round_off(ui.area, theme.card, ROUND - 3)
    return ui.surface
