"""Endless puzzles: a numbered series for each kind and difficulty."""

from functools import partial

from game.rules.daily import next_in_series
from game.rules.generator.codes import DIFFICULTIES, KINDS, PuzzleCode, read_code
from game.ui.dialogs.dialog import Dialog
from game.ui.onward import open_next_puzzle
from game.ui.scene import Context
from game.ui.theme import BODY, BUTTON
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Button, Ui

_SETTING = "endless series"


class EndlessDialog(Dialog):
    width = 600

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "Endless puzzles")
        self._take(read_code(ctx.saves.setting(_SETTING, str, "")) or PuzzleCode("bays", "easy"))

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        series, difficulties = self._series, {name: name.capitalize() for name in DIFFICULTIES}
        for field, options, keys in (
            ("kind", KINDS, ("left", "right")),
            ("difficulty", difficulties, ("up", "down")),
        ):
            chosen, names = getattr(series, field), list(options)
            ui.choice(rows.take(BUTTON), field, options, chosen, partial(self._choose, field))
            for key, step in zip(keys, (-1, 1), strict=True):
                neighbour = names[(names.index(chosen) + step) % len(names)]
                ui.shortcut(partial(self._choose, field, neighbour), key)
        ui.write(
            rows, f"Solved so far: {self._solved:,}. Next is {self._next}.", BODY, ui.theme.muted
        )

    def buttons(self) -> list[Button]:
        play = partial(open_next_puzzle, self.ctx, self._series)
        return [Button("accept", "Play", play, ("return",), look="primary")]

    def _choose(self, field: str, value: str) -> None:
        kind, difficulty = self._series.kind, self._series.difficulty
        self._take(PuzzleCode(value, difficulty) if field == "kind" else PuzzleCode(kind, value))
        self.ctx.saves.set_setting(_SETTING, str(self._series))

    def _take(self, series: PuzzleCode) -> None:
        efforts = self.ctx.saves.efforts(series.series)
        self._series, self._next = series, next_in_series(efforts, series)
        self._solved = sum(e.solved and not e.answer_shown for e in efforts.values())
