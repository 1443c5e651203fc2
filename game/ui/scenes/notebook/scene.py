"""Each lesson that the player has won, with a picture from their own run."""

from functools import partial

from game.files.campaign import campaign
from game.rules.level import Level
from game.ui import opening
from game.ui.map.thumbnail import Album
from game.ui.panels.header import draw_header, menu_buttons
from game.ui.panels.waiting import draw_waiting_consultant
from game.ui.places import PLACES
from game.ui.platform.geometry import FRect
from game.ui.scene import Context, Scene
from game.ui.scenes.notebook.keepsake import Keepsake, keepsakes
from game.ui.theme import BODY, BUTTON, GAP, HEADING, PAD, ROUND, ROUNDER, SMALL, TIGHT
from game.ui.widgets.layout import Column, cut_left, cut_right, inset
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui

_PICTURE = 190, 150
_CHAPTERS = list(PLACES)


class NotebookScene(Scene):
    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._album = Album()
        self._won = [level for level in campaign() if ctx.saves.stars(level.id or "")]
        self._keepsakes: dict[Level, Keepsake] = {}
        ctx.jobs.stream(
            self,
            keepsakes(ctx, reversed(self._won)),
            lambda keepsake: self._keepsakes.setdefault(keepsake.level, keepsake),
        )
        self._turn_to(_CHAPTERS.index(self._won[-1].story.chapter) if self._won else 0)

    def draw(self, ui: Ui) -> None:
        page = Column(FRect(PAD, 0, ui.area.w - 2 * PAD, ui.area.h - PAD))
        back = Button("back", "Back", self.close, ("escape", "b"), icon="back")
        tally = f"{len(self._won)} of {len(campaign())} lessons"
        draw_header(ui, page, back, "Notebook", tally, menu_buttons(self.ctx.go))
        self._draw_tabs(ui, page.take(BUTTON))
        levels = [level for level in campaign() if level.story.chapter == _CHAPTERS[self._chapter]]
        across = 2 if page.width > 1100 else 1
        with self._scroll.rows(ui, page) as rows:
            won = [level for level in levels if level in self._won]
            cells = rows.grid(_PICTURE[1] + 2 * GAP + PAD * ui.cramped, across, len(won))
            for cell, level in zip(cells, won, strict=True):
                self._draw_entry(ui, cell, level)
            if blank := [level for level in levels if level not in won]:
                rows.take(GAP, 0)
                ui.write(rows, "Earn a star in these, and their lessons are written in.", BODY)
                for cell, level in zip(rows.grid(BUTTON, 3, len(blank)), blank, strict=True):
                    play = partial(opening.open_file, self.ctx, level.id or "")
                    ui.button(cell, Button(f"level.{level.id}", _name(level), play, look="outline"))
            draw_waiting_consultant(ui, rows)

    def _turn_to(self, chapter: int) -> None:
        self._chapter, self._scroll = chapter % len(_CHAPTERS), Scroll()
        self.place = PLACES[_CHAPTERS[self._chapter]]

    def _draw_tabs(self, ui: Ui, row: FRect) -> None:
        tabs = [
            Button(
                f"chapter.{at + 1}",
                name if at == self._chapter or row.w > 1200 else str(at + 1),
                partial(self._turn_to, at),
                (str(at + 1),),
                name,
                "primary" if at == self._chapter else "plain",
            )
            for at, name in enumerate(_CHAPTERS)
        ]
        ui.row(row, tabs, TIGHT)
        for key, way in (("pageup", -1), ("pagedown", 1)):
            ui.shortcut(partial(self._turn_to, self._chapter + way), key)

    def _draw_entry(self, ui: Ui, cell: FRect, level: Level) -> None:
        theme, story = ui.theme, level.story
        if not self._scroll.near_view(cell):
            return
        ui.box(cell, theme.card, ROUNDER)
        picture, words = cut_left(inset(cell, GAP), _PICTURE[0], PAD)
        column, name = Column(words), _name(level)
        if keepsake := self._keepsakes.get(level):
            self._album.show(ui, picture, name, theme.outdoors, keepsake.draw)
        ui.round_off(picture, theme.card, ROUND)
        title, source = cut_right(column.take(28, 0), ui.width(name, SMALL) + GAP)
        ui.text(story.term, title, HEADING, theme.consultant, smallest=12)
        ui.text(name, source, SMALL, theme.muted)
        roomy = ui.height(story.lesson, column.width) <= column.rest.h
        ui.write(column, story.lesson, BODY if roomy else SMALL)


def _name(level: Level) -> str:
    return f"{level.story.number}  {level.town.name}"
