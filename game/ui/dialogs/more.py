"""The tools that do not need to be on the panel."""

from functools import partial

from game.engine.limits import MAX_TRUCKS
from game.rules.wording import counted
from game.ui import opening, reading
from game.ui.dialogs.dialog import Dialog
from game.ui.scene import Context
from game.ui.session import Session
from game.ui.theme import BUTTON, SMALL, SMALL_BOLD, TARGET, TIGHT
from game.ui.tools import TOOL_BUTTONS
from game.ui.widgets.layout import Column, split
from game.ui.widgets.ui import Button, Ui


class MoreDialog(Dialog):
    def __init__(self, ctx: Context, session: Session) -> None:
        super().__init__(ctx, "More")
        self._session = session
        self._trucks = len(session.level.truck_names)

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        ctx, session, tools = self.ctx, self._session, self._session.game.tools
        aids = [
            Button(id, label, partial(ctx.go.aid, tool, session), (key,), enabled=tool in tools)
            for id, tool, kind, label, key, *_ in TOOL_BUTTONS
            if kind == "aid" and tool in session.level.tools | session.level.later_tools
        ]
        self._section(ui, rows, "Look deeper", aids)
        if not all(aid.enabled for aid in aids):
            why = "The grey ones would give the answer away, so finish a try first."
            ui.write(rows, why, SMALL, ui.theme.muted)
        if "sandbox" in tools:
            self._draw_sandbox(ui, rows)
        files = [
            Button("export", "Export", partial(ctx.go.export, session), ("ctrl+e",)),
            Button("open", "Open a file", partial(opening.browse, ctx), ("ctrl+o",)),
        ]
        is_set_by_another = session.assignment and not session.assignment.kept.is_own
        if not (session.is_test_play or is_set_by_another):
            files.append(Button("edit", "Edit this town", partial(ctx.go.editor, session), ("e",)))
        if table := session.table:
            columns = partial(reading.show_columns, ctx, table.reader, table.preview)
            files.append(Button("columns", "Columns", columns, ("c",)))
        self._section(ui, rows, "Files", files, 3 if len(files) == 3 else 2)

    def _section(
        self, ui: Ui, rows: Column, heading: str, buttons: list[Button], across: int = 2
    ) -> None:
        if buttons:
            ui.text(heading, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
        for cell, button in zip(rows.grid(BUTTON, across, len(buttons)), buttons, strict=True):
            ui.button(cell, self.closing(button))

    def _draw_sandbox(self, ui: Ui, rows: Column) -> None:
        level, vary = self._session.level, partial(reading.vary, self.ctx, self._session)
        trucks, standardized = len(level.truck_names), level.town.is_standardized
        ui.text("Change the town", rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
        label, flip = "Standardise the axes", partial(vary, trucks)
        if not level.town.components:  # whose columns have been standardised already
            ui.switch(rows.take(TARGET), "standardize", label, standardized, flip, ("x",))
        stepper, cell = split(rows.take(BUTTON), (1, 1))
        choose, show = partial(setattr, self, "_trucks"), partial(counted, noun="truck")
        ui.stepper(stepper, "trucks", self._trucks, range(1, MAX_TRUCKS + 1), choose, show)
        play, changed = partial(vary, self._trucks, standardized), self._trucks != trucks
        ui.button(cell, Button("vary", "Play with that many", play, enabled=changed))
