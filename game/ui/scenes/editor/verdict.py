"""What `grayville check` would say of the draft, kept current as it is edited."""

from collections.abc import Callable
from functools import partial

from game.engine.arrays import Points
from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.rules.census import Census
from game.rules.moves import Move
from game.rules.town_editor import Draft
from game.rules.wording import counted
from game.ui.scheduler import Job, Scheduler
from game.ui.theme import BOLD, GAP, SMALL, TARGET, TIGHT
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.ui import Button, Ui

_MOST_TO_TRY_AGAIN = 10_000  # answers, once for each wish


class Verdict:
    def __init__(
        self, jobs: Scheduler, owner: object, show: Callable[[tuple[Move, ...]], object]
    ) -> None:
        self._jobs, self._owner, self._show = jobs, owner, show
        self._draft: Draft | None = None
        self._job: Job | None = None
        self.census: Census | None = None
        self.opening: Points | None = None  # where the player will find the trucks
        self._fault = ""
        self._hopeless: list[str] = []  # the wishes that no answer grants

    def follow(self, draft: Draft) -> None:
        old, self._draft = self._draft, draft
        parts = ("goal", "houses", "orders", "house_names", "plan")
        if old and all(getattr(old, part) is getattr(draft, part) for part in parts):
            return
        self._jobs.cancel(self._owner)
        self.census, self.opening, self._fault, self._hopeless = None, None, "", []
        self._job = self._jobs.run(self._owner, _checking(draft), self._take, self._refuse)

    def height(self, ui: Ui, width: float) -> float:
        rows = Column(ui.area.move_to(width=width))
        with ui.hidden():
            self.draw(ui, rows)
        return rows.top - rows.last_gap

    def draw(self, ui: Ui, rows: Column) -> None:
        census, theme = self.census, ui.theme
        ui.box(rows.take(1.5, TIGHT), theme.rule, 0)
        words, cell = cut_right(rows.take(TARGET, TIGHT), 76)
        if not census:
            ui.text(
                "Not finished" if self._fault else "Trying every answer…", words, BOLD, smallest=12
            )
            if self._job and not self._fault:
                ui.meter(cell, self._job.progress)
        elif census.solution is None:
            ui.text(census.verdict, words.union(cell), BOLD, elide=True, smallest=11)
        else:
            ui.text(census.verdict, words, BOLD, elide=True, smallest=11)
            show, tip = (
                partial(self._show, census.solution),
                "Test play, set up with a winning answer",
            )
            ui.button(cell, Button("answer", "Answer", show, ("w",), tip))
        for icon, text in self._remarks():
            height = ui.height(text, rows.width - 16 - GAP, SMALL)
            sign, words = cut_left(rows.take(height, TIGHT), 16)
            color = theme.good if icon == "check" else theme.bad
            ui.icon(icon, (sign.centerx, sign.top + SMALL.line / 2), 16, color)
            ui.paragraph(text, words, SMALL)

    def _remarks(self) -> list[tuple[str, str]]:
        census = self.census
        if not census:
            return [("close", self._fault)] if self._fault else []
        if census.doubts or not census.steps or census.share is None:
            return [("help", doubt) for doubt in census.doubts] + [
                ("close", f"No answer grants “{text}”.") for text in self._hopeless
            ]
        return [("check", f"No doubts. The best answer takes {counted(census.steps, 'step')}.")]

    def _take(self, found: tuple[Points, Census]) -> None:
        self.opening, self.census = found
        few = (self.census.answers or 0) <= _MOST_TO_TRY_AGAIN
        if self.census.winning == 0 and few and self._draft and len(self._draft.wishes) > 1:
            self._jobs.run(self._owner, _hopeless(self._draft), partial(setattr, self, "_hopeless"))

    def _refuse(self, fault: BadInput) -> None:
        self._fault = str(fault)


def _checking(draft: Draft) -> Task[tuple[Points, Census]]:
    level = draft.level()
    return level.opening.plan.trucks, (yield from level.goal.census(level))


def _hopeless(draft: Draft) -> Task[list[str]]:
    found = []
    for wish in draft.wishes:
        _, census = yield from _checking(draft.with_only(wish))
        if census.winning == 0:
            found.append(wish.text)
    return found
