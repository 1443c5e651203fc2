"""A pack's own screen: its levels with their stars, whose they are, and Hand in."""

import math
from functools import partial
from pathlib import Path

from game.engine.tasks import Stream, stage
from game.files.homework.inbox import inbox
from game.files.homework.kept import KeptPack, enrol, put_away
from game.files.homework.pack_file import PackFile
from game.rules.homework.variants import rolling
from game.rules.level import Level
from game.rules.wording import printable
from game.ui import homework, opening
from game.ui.dialogs.message import Message
from game.ui.dialogs.picker import OpenPicker
from game.ui.map.thumbnail import Album
from game.ui.panels.header import draw_header, menu_buttons
from game.ui.platform.geometry import FRect
from game.ui.platform.sprites import Sprite
from game.ui.scene import Context, Scene
from game.ui.scenes.pack.hand_in_dialog import hand_in
from game.ui.scenes.pack.name_dialog import NameDialog
from game.ui.session import Bookmark
from game.ui.theme import (
    BODY,
    BUTTON,
    GAP,
    HEADING,
    PAD,
    ROUNDER,
    SMALL,
    SMALL_BOLD,
    TIGHT,
)
from game.ui.widgets.controls import Action, Control
from game.ui.widgets.layout import Column, cut_left, cut_right, inset
from game.ui.widgets.scroll import Scroll
from game.ui.widgets.ui import Button, Ui

_LEAST_CARD, _TALLEST_CARD = (270, 88), 200
_PANEL, _AWNING = 320, 14
_HAND_INS = (".zip", ".json", ".txt", ".csv", ".xlsx", ".html")


class PackScene(Scene):
    def __init__(self, ctx: Context, kept: KeptPack, file: PackFile) -> None:
        super().__init__(ctx)
        self._file, self._pack = file, file.pack
        self._cards, self._panel = Scroll(), Scroll()
        self._take(kept)

    def ask_name(self, then: Action | None = None) -> None:
        def named(name: str) -> None:
            self._take(enrol(self.ctx.saves, self._kept, name))
            if then:
                then()

        self.ctx.go.push(NameDialog(self.ctx, self._kept.student, self._pack.is_personal, named))

    @property
    def needs_name(self) -> bool:
        return self._pack.is_personal and not self._kept.student

    def draw(self, ui: Ui) -> None:
        go, margin = self.ctx.go, GAP if ui.cramped else PAD
        page = Column(FRect(margin, 0, ui.area.w - 2 * margin, ui.area.h - margin))
        back = Button("levels", "Levels", go.levels, ("l", "escape"), icon="levels")
        tally = f"{sum(self._stars)} of {self._pack.most_stars} stars"
        draw_header(ui, page, back, self._pack.title, tally, menu_buttons(go))
        cards, panel = cut_right(page.rest, min(_PANEL, page.width * 0.42), margin)
        self._draw_cards(ui, Column(cards))
        ui.box(panel, ui.theme.card, ROUNDER)
        column = Column(panel.inflate(-2 * PAD, -2 * margin))
        if not ui.cramped:
            ui.awning(panel, _AWNING, ui.theme.page, ROUNDER)
            column.take(GAP, 0)
        self._draw_panel(ui, column)

    def _take(self, kept: KeptPack) -> None:
        self._kept, self._stars = kept, kept.stars(self.ctx.saves)
        self._next = next((at for at, stars in enumerate(self._stars) if not stars), None)
        self._levels: list[Level] = []  # as they are dealt
        self._album = Album()
        self.ctx.jobs.cancel(self)
        self.ctx.jobs.stream(self, self._dealing(), self._levels.append)

    def _dealing(self) -> Stream[Level]:
        for exercise in self._pack.exercises:
            variant = yield from stage(rolling(self._pack, exercise, self._kept.student), 0, 0)
            yield variant.for_play(self._pack, self._kept.level_id(exercise.key))

    def _draw_cards(self, ui: Ui, column: Column) -> None:
        count, across = len(self._stars), max(1, min(3, int(column.width // _LEAST_CARD[0])))
        across = min(across, math.ceil(count / 4) + (count > 2))
        height = (column.rest.h + GAP) / math.ceil(count / across) - GAP
        with self._cards.rows(ui, column) as rows:
            cells = rows.grid(min(max(height, _LEAST_CARD[1]), _TALLEST_CARD), across, count)
            for number, cell in enumerate(cells):
                self._draw_card(ui, cell, number)

    def _draw_card(self, ui: Ui, card: FRect, number: int) -> None:
        theme, level = ui.theme, next(iter(self._levels[number:]), None)
        keys = (str(number + 1),) * (number < 9) + ("return",) * (number == self._next)
        tip = level.goal.summary if level else ""
        play = Control(f"level.{number + 1}", card, partial(self._play, number), keys=keys, tip=tip)
        ui.plate(play, "quiet")
        if not self._cards.near_view(card):
            return
        inner = inset(card, GAP - 2)
        picture, words = cut_left(inner, min(inner.h * 1.3, inner.w * 0.5), GAP + TIGHT)
        if level and not self.needs_name:
            self._album.show_level(ui, picture, level)
        else:
            ui.box(picture, theme.ground)
            ui.sprite(Sprite("plot", theme.muted), picture.center, min(picture.size) / 2)
        column = Column(words.inflate(0, 68 - words.h))
        place, tag = cut_right(column.take(SMALL.line, 0), 44)
        ui.text(str(number + 1), place, SMALL, theme.muted)
        name = level.town.name if level else self._pack.exercises[number].name
        ui.text(printable(name), column.take(28, 0), HEADING, elide=True, smallest=SMALL.size)
        ui.stars(column.rest.midleft, 18, self._stars[number])
        if number == self._next:
            ui.box(tag, theme.consultant)
            ui.text("Next", tag, SMALL_BOLD, theme.card, "center")

    def _draw_panel(self, ui: Ui, column: Column) -> None:
        muted, student = ui.theme.muted, self._kept.student
        tip = "Make the file for your lecturer. You can do that again later"
        finish = Button("hand in", "Hand in", self._hand_in, ("h",), tip, "primary")
        ui.button(column.take_bottom(BUTTON), finish)
        with self._panel.rows(ui, column) as rows:
            ui.text("Student", rows.take(SMALL.line, 0), SMALL_BOLD, muted)
            change = Button("name", "Change" if student else "Type it", self.ask_name, ("n",))
            name, cell = cut_right(rows.take(BUTTON, PAD), ui.button_width(change))
            color = None if student else muted
            ui.text(student or "No name yet", name, HEADING, color, elide=True, smallest=SMALL.size)
            ui.button(cell, change)
            for paragraph in filter(None, self._pack.text.splitlines()):
                ui.write(rows, printable(paragraph), SMALL if ui.cramped else BODY)
            ui.write(rows, self._terms(), SMALL, muted, PAD)
            ui.flow(rows, self._other_buttons())

    def _terms(self) -> str:
        terms = self._pack.terms
        hints = "Hints are offered, and counted." if terms.hints else "There are no hints."
        answers = " You may give up a level's stars to see its answer." * terms.answers
        own = " Your towns are your own: a friend's will differ." * self._pack.is_personal
        return hints + answers + own

    def _other_buttons(self) -> list[Button]:
        tip = "For the lecturer: show the hand-ins. You can also drop them on the window"
        save = partial(homework.save_pack, self.ctx, self._file)
        return [
            Button("class", "Show the class", self._choose_hand_ins, ("c",), tip),
            Button("copy", "Save as zip", save, tip="The pack, without anybody's moves"),
            Button("put away", "Put away", self._put_away, tip="Take it off the level screen"),
        ]

    def _play(self, number: int) -> None:
        play = partial(opening.open_town, self.ctx, Bookmark(self._kept.key, exercise=number))
        self.ask_name(play) if self.needs_name else play()

    def _hand_in(self) -> None:
        if self._kept.student:
            hand_in(self.ctx, self._kept, self._pack)
        else:
            self.ask_name(self._hand_in)

    def _choose_hand_ins(self) -> None:
        def show(path: Path) -> None:
            picker.close()
            homework.show_class(self.ctx, inbox([path]), self._pack)

        paste = Button("paste", "Paste lines", partial(opening.paste, self.ctx))
        picker = OpenPicker(
            self.ctx, _HAND_INS, show, {}, paste, "Open the hand-ins", takes_folders=True
        )
        self.ctx.go.push(picker)

    def _put_away(self) -> None:
        def leave() -> None:
            put_away(self.ctx.saves, self._kept)
            self.ctx.go.levels()
            self.close()

        text = "Your moves and stars are kept, and come back when you open its file again."
        text += (
            " You made it here, so its levels are lost unless you have saved its zip."
            * self._kept.is_own
        )
        choices = [Button("accept", "Put it away", leave)]
        self.ctx.go.push(Message(self.ctx, "Put this pack away?", text, choices))
