"""The level screen: the campaign a chapter at a time, and the ways to other towns."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby

from game.files.campaign import campaign
from game.rules.level import Level
from game.ui import opening
from game.ui.clock import Clock
from game.ui.dialogs.daily import DailyDialog
from game.ui.map.view import MapView
from game.ui.onward import LESSON_PATH
from game.ui.panels.header import draw_header, menu_buttons
from game.ui.platform.canvas import Picture, blank_picture
from game.ui.platform.geometry import FRect
from game.ui.scene import Context, Scene
from game.ui.scenes.levels.code_dialog import CodeDialog
from game.ui.scenes.levels.endless_dialog import EndlessDialog
from game.ui.session import Bookmark
from game.ui.theme import (
    BOLD,
    BUTTON,
    GAP,
    HEADING,
    PAD,
    ROUND,
    SMALL,
    SMALL_BOLD,
    TARGET,
    TIGHT,
    Theme,
)
from game.ui.widgets.controls import Action, Control, Controls
from game.ui.widgets.layout import Column, cut_left, cut_right, inset
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui

_LEAST_CARD, _TALLEST_CARD = (218, 88), 130
_CHAPTERS_WIDTH = 250


class LevelsScene(Scene):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._scroll = Scroll()
        self._stars = {level.id: ctx.saves.stars(level.id or "") for level in campaign()}
        self._lesson_path = ctx.saves.setting(LESSON_PATH, bool, False)
        self._lay_out()

    def update(self) -> None:
        """A card can be scrolled to only once a frame has said where it is."""
        if self._frames_to_reveal:
            self._frames_to_reveal -= 1
            for card in self.ctx.controls.all:
                if card.id == _id(self._selected):
                    self._scroll.reveal(card.rect)
            self.ctx.clock.wake()

    def draw(self, ui: Ui) -> None:
        ctx, page = self.ctx, Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - PAD))
        back = Button("back", "Back", self.close, ("escape", "l"), icon="back")
        is_first, tally = ctx.go.scenes[0] is self, f"{self._tally(self._levels)} stars"
        draw_header(ui, page, None if is_first else back, "Levels", tally, menu_buttons(ctx.go))
        footer = page.take_bottom(BUTTON)
        side, cards = cut_left(page.rest, min(_CHAPTERS_WIDTH, page.width * 0.3), PAD)
        self._draw_chapters(ui, Column(side))
        self._draw_cards(ui, Column(cards))
        ui.row(footer, self._other_towns())

    def _lay_out(self) -> None:
        """The lesson path fits one page. It opens on the first unwon level from the last played."""
        self._levels = [level for level in campaign() if level.story.core or not self._lesson_path]
        chapters = groupby(self._levels, lambda level: level.story.chapter)
        self._chapters = [list(levels) for _, levels in chapters]
        last = self.ctx.saves.setting("last town", Bookmark, Bookmark("")).source
        played = next((level for level in campaign() if level.id == last), None)
        unwon = [level for level in self._levels if not self._stars[level.id]]
        ahead = [level for level in unwon if played and level.story.number >= played.story.number]
        self._next = (ahead or unwon or self._levels[-1:])[0]
        self._select(self._next)

    def _select(self, level: Level) -> None:
        self._selected, self._frames_to_reveal = level, 2
        self.focus = _id(level)
        if self.ctx.go.scenes[-1:] == [self]:
            self.ctx.controls.focus = self.focus

    def _select_in(self, chapter: list[Level]) -> None:
        self._select(next((level for level in chapter if not self._stars[level.id]), chapter[0]))

    def _move(self, step: int) -> None:
        """From the card that has the focus. A step off the page lands on the nearest beyond it."""
        page, focus = self._page, self.ctx.controls.focus
        here = next((level for level in page if _id(level) == focus), self._selected)
        at = min(max(page.index(here) + step, -1), len(page)) + self._levels.index(page[0])
        self._select(self._levels[min(max(at, 0), len(self._levels) - 1)])

    def _follow_lesson_path(self, on: bool) -> None:
        self._lesson_path = on
        self.ctx.saves.set_setting(LESSON_PATH, on)
        self._lay_out()

    @property
    def _chapter(self) -> list[Level]:
        return next(chapter for chapter in self._chapters if self._selected in chapter)

    @property
    def _page(self) -> list[Level]:
        return self._levels if self._lesson_path else self._chapter

    def _tally(self, levels: list[Level]) -> str:
        return f"{sum(self._stars[level.id] for level in levels)} of {3 * len(levels)}"

    def _draw_chapters(self, ui: Ui, column: Column) -> None:
        tip = "Only the levels for a lesson, here and after Next level"
        row, on = column.take_bottom(TARGET if ui.cramped else BUTTON, TIGHT), self._lesson_path
        ui.box(row, ui.theme.card)
        row = row.inflate(-PAD, 0)
        ui.switch(row, "lesson path", "Lesson path", on, self._follow_lesson_path, ("p",), tip)
        height, current = min(56, column.rest.h / len(self._chapters) - 2), self._chapter
        for at, chapter in enumerate(self._chapters):
            row, choose = column.take(height, 2), partial(self._select_in, chapter)
            control = Control(f"chapter.{at + 1}", row, choose, keys=(str(at + 1),))
            ink = ui.plate(control, "primary" if chapter is current else "quiet")
            name, tally = cut_right(row.inflate(-PAD, 0), 0 if ui.cramped else 54, 0)
            ui.text(f"{at + 1}  {chapter[0].story.chapter}", name, BOLD, ink, smallest=11)
            if not ui.cramped:
                ui.text(self._tally(chapter), tally, SMALL, ink, "right", smallest=11)
            if step := {-1: "pageup", 1: "pagedown"}.get(at - self._chapters.index(current)):
                ui.shortcut(choose, step)

    def _draw_cards(self, ui: Ui, column: Column) -> None:
        levels, across = self._page, min(4, max(1, int(column.width // _LEAST_CARD[0])))
        across = min(across, 4 if self._lesson_path else 3)
        height = column.rest.h / math.ceil(len(levels) / across) - GAP
        with self._scroll.rows(ui, column) as rows:
            cells = rows.grid(min(max(height, _LEAST_CARD[1]), _TALLEST_CARD), across, len(levels))
            for cell, level in zip(cells, levels, strict=True):
                self._draw_card(ui, cell, level)
        for key, step in {"left": -1, "right": 1, "up": -across, "down": across}.items():
            ui.shortcut(partial(self._move, step), key)

    def _other_towns(self) -> list[Button]:
        ctx, formats = self.ctx, "A table, GeoJSON or a town. You can also drop or paste one"

        def ask(dialog: Callable[[Context], Scene]) -> Action:
            return lambda: ctx.go.push(dialog(ctx))

        return [
            Button("daily", "Daily puzzle", ask(DailyDialog), ("d",), "The same for everyone"),
            Button("endless", "Endless", ask(EndlessDialog), ("n",), "By kind and difficulty"),
            Button("code", "Surprise me", ask(CodeDialog), ("s",), "A town or puzzle from a code"),
            Button("open", "Open a file", partial(opening.browse, ctx), ("ctrl+o",), formats),
            Button("draw", "Draw a town", ctx.go.editor, ("e",), "Open the editor"),
        ]

    def _draw_card(self, ui: Ui, card: FRect, level: Level) -> None:
        theme, name = ui.theme, level.town.name
        play = partial(opening.open_file, self.ctx, level.id or "")
        ui.plate(Control(_id(level), card, play, tip=level.goal.summary), "quiet")
        if level is self._selected:
            ui.shortcut(play, "return")
        if not self._scroll.near_view(card):
            return
        inner = inset(card, GAP - 2)
        picture, words = cut_left(inner, min(inner.h * 1.3, inner.w * 0.42), GAP + 2)
        ui.stamp(_thumbnail(level, ui.pixels(picture).size, ui.scale, theme), picture.center)
        column = Column(words.inflate(0, 66 - words.h))
        number, tag = cut_right(column.take(SMALL.line, 0), 44)
        ui.text(str(level.story.number), number, SMALL, theme.muted)
        ui.text(name, column.take(26, 0), HEADING, smallest=SMALL.size)
        ui.stars(column.rest.midleft, 18, self._stars[level.id])
        if level is self._next:
            ui.box(tag, theme.consultant)
            ui.text("Next", tag, SMALL_BOLD, theme.card, "center")
        elif level.story.core and not self._lesson_path:
            ui.text("Lesson", tag, SMALL, theme.muted, "right")


def _id(level: Level) -> str:
    return f"level.{level.id}"


@lru_cache(maxsize=128)
def _thumbnail(level: Level, size: tuple[int, int], scale: float, theme: Theme) -> Picture:
    ui = Ui(blank_picture(size), scale, theme, Clock(), Controls())
    view = MapView(level.town, level.start.trucks, level.scenery)
    view.draw_small(ui, ui.area, level.opening.plan, level.opening.truck_names)
    ui.round_off(ui.area, theme.card, ROUND - 3)
    return ui.surface
