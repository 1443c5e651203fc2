"""The daily puzzle's calendar, with the streak."""

import calendar
import datetime
from functools import partial

from game.rules import daily
from game.rules.effort import Effort
from game.rules.generator import codes
from game.rules.generator.codes import DAILY, PuzzleCode
from game.rules.wording import counted
from game.ui.dialogs.dialog import Dialog
from game.ui.onward import copy_button
from game.ui.opening import open_file
from game.ui.platform.geometry import FRect
from game.ui.scene import Context
from game.ui.theme import BODY, BOLD, BUTTON, GAP, SMALL, SMALL_BOLD, TARGET, TIGHT
from game.ui.widgets.controls import Control
from game.ui.widgets.layout import Column, cut_left, cut_right, split
from game.ui.widgets.ui import Button, Ui

_MOVES = {"left": -1, "right": 1, "up": -7, "down": 7}  # in days
_MARKS = {"won": "check", "lost": "close"}
_WEEKS = 6  # the most that a month touches, so that the dialog keeps its size


class DailyDialog(Dialog):
    width = 520

    def __init__(self, ctx: Context, day: datetime.date | None = None) -> None:
        super().__init__(ctx, "Daily puzzle")
        self._today, self._efforts = codes.today(), ctx.saves.efforts(DAILY)
        self._day = day or self._today
        if streak := daily.streak(self._efforts, self._today):
            self.title += f": a streak of {counted(streak, 'day')}"

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        day, effort = self._day, self._effort(self._day)
        code, news = PuzzleCode.daily(day), f"Solve it in {daily.RUNS} runs to win the day"
        if daily.verdict(effort) != "open":
            news = daily.outcome(code, effort)
        elif effort.runs:
            news = f"{counted(daily.RUNS - len(effort.runs), 'run')} left"
        line = column.take_bottom(BODY.line, 0)
        ui.text(f"{code.description}. {news}.", line, BODY, ui.theme.muted, smallest=11)
        if not ui.cramped:
            ui.text(f"{day:%A} {day.day} {day:%B %Y}", column.take_bottom(BOLD.line), BOLD)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        first = self._day.replace(day=1)
        self._draw_month(ui, rows.take(TARGET, TIGHT), first)
        for cell, name in zip(
            split(rows.take(SMALL.line, 2), [1] * 7, 2), calendar.day_abbr, strict=True
        ):
            ui.text(name, cell, SMALL_BOLD, ui.theme.muted, "center")
        blanks, days = calendar.monthrange(first.year, first.month)
        cells = rows.grid(TARGET if ui.cramped else BUTTON, 7, 7 * _WEEKS, 2)
        for number, cell in enumerate(cells[blanks : blanks + days], 1):
            self._draw_day(ui, cell, first.replace(day=number))
        for key, step in _MOVES.items():
            ui.shortcut(partial(self._go_by, step), key)

    def buttons(self) -> list[Button]:
        code, effort = PuzzleCode.daily(self._day), self._effort(self._day)
        play = Button(
            "accept", "Play", partial(open_file, self.ctx, str(code)), ("return",), look="primary"
        )
        return [copy_button(self.ctx, code, effort)] * daily.can_be_shared(code, effort) + [play]

    def _draw_month(self, ui: Ui, row: FRect, first: datetime.date) -> None:
        earlier, rest = cut_left(row, BUTTON)
        name, later = cut_right(rest, BUTTON)
        left = calendar.monthrange(first.year, first.month)[1] - self._day.day
        back, on = partial(self._go_by, -self._day.day), partial(self._go_by, left + 1)
        is_past = first < self._today.replace(day=1)
        ui.button(earlier, Button("earlier", "Last month", back, ("pageup",), icon="back"))
        ui.text(f"{first:%B %Y}", name, BOLD, align="center")
        ui.button(
            later, Button("later", "Next month", on, ("pagedown",), icon="forward", enabled=is_past)
        )

    def _draw_day(self, ui: Ui, cell: FRect, day: datetime.date) -> None:
        pick = partial(self._go_by, (day - self._day).days)
        control = Control(f"day.{day}", cell, pick, enabled=day <= self._today, focusable=False)
        ink = ui.plate(control, "primary" if day == self._day else "plain")
        if day == self._today:
            ui.outline(cell, ui.theme.consultant)
        if mark := _MARKS.get(daily.verdict(self._effort(day))):
            cell, corner = cut_right(cell.inflate(-GAP, 0), cell.w / 2 - GAP, 0)
            color = ui.theme.good if mark == "check" else ui.theme.bad
            ui.icon(mark, corner.center, 18, ink if day == self._day else color)
        ui.text(str(day.day), cell, BOLD, ink, "center")

    def _effort(self, day: datetime.date) -> Effort:
        return self._efforts.get(str(PuzzleCode.daily(day)), Effort())

    def _go_by(self, days: int) -> None:
        ordinal = min(max(self._day.toordinal() + days, 1), self._today.toordinal())
        self._day = datetime.date.fromordinal(ordinal)
