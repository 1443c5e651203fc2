"""The tools that do not need to be on the panel."""

from dataclasses import replace
from functools import partial

from game.engine.limits import MAX_TRUCKS
from game.rules.level import Tool
from game.rules.wording import counted
from game.ui.dialogs.dialog import Dialog
from game.ui.dialogs.export import export_position
from game.ui.kit.controls import Action
from game.ui.kit.layout import Column, split
from game.ui.kit.ui import Button, Ui
from game.ui.scenes.best import BestScene
from game.ui.scenes.editor import open_editor
from game.ui.scenes.elbow import ElbowScene
from game.ui.scenes.newcomer import NewcomerScene
from game.ui.scenes.starts import STARTS, StartsScene
from game.ui.theme import BUTTON, SMALL, SMALL_BOLD, TARGET, TIGHT
from game.ui.visit import Visit


class MoreMenu(Dialog):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app, "More")
        self._visit = visit
        self._trucks = len(visit.level.truck_names)
        self._standardize = visit.level.town.is_standardized

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        app, visit, level = self.app, self._visit, self._visit.level
        plan, names = visit.position.plan, visit.position.truck_names
        aids: dict[Tool, Button] = {
            "best": Button("Show best plan", lambda: app.push(BestScene(visit)), ("b",)),
            "starts": Button(f"Try {STARTS} starts", lambda: app.push(StartsScene(visit)), ("s",)),
            "elbow": Button("How many trucks?", lambda: app.push(ElbowScene(visit)), ("k",)),
            "newcomer": Button(
                "New house",
                lambda: app.push(NewcomerScene(app, level.town, visit.view, plan, names)),
                ("n",),
            ),
        }
        offered = level.tools | level.later_tools
        self._section(
            ui,
            rows,
            "Look deeper",
            [
                replace(b, enabled=tool in visit.tools)
                for tool, b in aids.items()
                if tool in offered
            ],
        )
        if aids.keys() & offered - visit.tools:
            ui.write(
                rows,
                "The grey ones would give the answer away, so finish a try first.",
                SMALL,
                ui.theme.muted,
            )
        if "sandbox" in visit.tools:
            self._draw_sandbox(ui, rows)
        files = [
            Button("Export", partial(export_position, visit), ("ctrl+e",)),
            Button("Open a file", app.opener.browse, ("ctrl+o",)),
        ]
        if visit.place:
            files.append(
                Button("Edit this town", partial(open_editor, app, level, visit.source), ("e",))
            )
        self._section(ui, rows, "Files", files, len(files))

    def _section(
        self, ui: Ui, rows: Column, heading: str, buttons: list[Button], across: int = 2
    ) -> None:
        if buttons:
            ui.text(heading, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
        for first in range(0, len(buttons), across):
            for cell, button in zip(
                split(rows.take(BUTTON), [1] * across), buttons[first:], strict=False
            ):
                ui.button(cell, replace(button, action=partial(self._leave_for, button.action)))

    def _draw_sandbox(self, ui: Ui, rows: Column) -> None:
        visit = self._visit
        vary = partial(self.app.opener.vary, visit)
        ui.text("Change the town", rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted)
        ui.switch(
            rows.take(TARGET),
            "Standardise the axes",
            self._standardize,
            partial(vary, len(visit.level.truck_names)),
            ("x",),
        )
        stepper, cell = split(rows.take(BUTTON), (1, 1))
        ui.stepper(
            stepper,
            "Trucks",
            self._trucks,
            range(1, MAX_TRUCKS + 1),
            partial(setattr, self, "_trucks"),
            partial(counted, noun="truck"),
        )
        changed = self._trucks != len(visit.level.truck_names)
        ui.button(
            cell,
            Button(
                "Play with that many",
                partial(vary, self._trucks, self._standardize),
                enabled=changed,
            ),
        )

    def _leave_for(self, action: Action) -> None:
        self.close()
        action()
