"""The pages of the editor's panel: the town, the goal, the story and the tools."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, Protocol

from game.engine.errors import BadInput
from game.rules.level import Mark
from game.rules.tools import Tool
from game.rules.town_editor import Draft, Offer
from game.rules.wording import quantity
from game.ui.map.wishes import ICONS
from game.ui.panels.conditions import draw_lamp
from game.ui.scene import Context
from game.ui.scenes.editor.input import Editor, EditorInput
from game.ui.scenes.editor.tools import SITES, TOOLS, TOWN, WISHES, EditorTool
from game.ui.theme import BUTTON, GAP, PAD, SMALL, SMALL_BOLD, TARGET, TIGHT
from game.ui.tools import TOOL_BUTTONS
from game.ui.widgets.field import Field
from game.ui.widgets.layout import Column, cut_left, cut_right
from game.ui.widgets.text_area import TextArea
from game.ui.widgets.ui import Button, Look, Ui

Page = Literal["town", "goal", "story", "tools"]
PAGES: dict[Page, str] = {"town": "Town", "goal": "Goal", "story": "Story", "tools": "Tools"}

_ORDERS = (0, 1, 2, 3, 4, 5, 8, 10, 15, 20, 50, 100)
_STORY = {
    "text": "The story, beside the map",
    "nudge": "The nudge, which is the first hint",
    "term": "The textbook term, on the closing card",
    "lesson": "The lesson, on the closing card",
}
_OFFERS: dict[Offer, str] = {"now": "Now", "later": "Later", "never": "No"}
_TOOL_NAMES: dict[Tool, str] = {
    "choose": "Set it up",
    "mark": "Mark houses",
    "drag": "Drag trucks",
    "auto": "Houses follow",
    "snap": "Snap to houses",
    "reassign": "Reassign",
    "consultant": "Consultant",
    **{button.tool: button.label for button in TOOL_BUTTONS},
    "hire": "Hire and fire",
    "elbow": "Elbow",
    "sandbox": "Sandbox",
}


class PagedEditor(Editor, Protocol):
    def keep_typed(self, field: str, draft: Draft) -> None: ...
    def choose_goal(self) -> None: ...
    def wish_for_steps(self) -> None: ...


class Pages:
    def __init__(self, ctx: Context, editor: PagedEditor, pointer: EditorInput) -> None:
        self._ctx, self._editor, self._input = ctx, editor, pointer
        self._name = Field("name", changed=self._rename)
        self._story = {part: TextArea(part, "", partial(self._tell, part)) for part in _STORY}
        self.follow()

    @property
    def _draft(self) -> Draft:
        return self._input.draft

    def follow(self) -> None:
        """Bring the fields up to the draft, as after an undo."""
        texts = [(field, getattr(self._draft.story, part)) for part, field in self._story.items()]
        for field, text in [(self._name, self._draft.name), *texts]:
            if field.text != text:
                field.reset(text)

    def draw(self, ui: Ui, rows: Column, page: Page, marks: Sequence[Mark]) -> None:
        match page:
            case "town":
                self._draw_town(ui, rows)
            case "goal":
                self._draw_goal(ui, rows, marks)
            case "story":
                for part, label in _STORY.items():
                    _heading(ui, rows, label)
                    self._story[part].draw_in(ui, rows)
            case "tools":
                self._draw_offers(ui, rows)

    def tool_button(self, tool: EditorTool) -> Button:
        label, how, key, _ = TOOLS[tool]
        look: Look = "primary" if tool == self._input.tool else "plain"
        pick = partial(setattr, self._input, "tool", tool)
        return Button(tool, label, pick, (key,), how[:-1], look)

    def _draw_town(self, ui: Ui, rows: Column) -> None:
        self._name.draw(ui, rows.take(BUTTON, PAD), "The town's name")
        for tools in (TOWN[:4], TOWN[4:6], TOWN[6:]):
            _draw_grid(ui, rows, [*map(self.tool_button, tools)], len(tools), BUTTON)
        rect, choose = (
            ui.labelled(rows, "Orders a house", 0.5),
            partial(setattr, self._input, "orders"),
        )
        ui.stepper(rect, "orders", self._input.orders, _ORDERS, choose, quantity)

    def _draw_goal(self, ui: Ui, rows: Column, marks: Sequence[Mark]) -> None:
        editor, draft = self._editor, self._draft
        choose = Button("goal", "Choose the goal and its rules", editor.choose_goal, ("g",))
        ui.button(rows.take(TARGET + TIGHT, TIGHT), choose)
        ui.write(rows, draft.goal.summary, SMALL, ui.theme.muted)
        if not marks:
            return
        tools: list[EditorTool] = [*(site for site in SITES if site in marks), "move", "erase"]
        _draw_grid(ui, rows, [*map(self.tool_button, tools)], len(tools), TARGET)
        if "wishes" in marks:
            _heading(ui, rows, "Add a wish")
            tip = "The consultant bills at least, or at most, so many steps"
            steps = Button("steps", "Steps", editor.wish_for_steps, ("s",), tip)
            _draw_grid(ui, rows, [*map(self.tool_button, WISHES), steps], 3, TARGET)
            self._draw_wishes(ui, rows)

    def _draw_wishes(self, ui: Ui, rows: Column) -> None:
        editor, draft = self._editor, self._draft
        for number, wish in enumerate(draft.wishes):
            width = rows.width - 3 * TARGET - 2 * TIGHT
            row = rows.take(max(TARGET, ui.height(wish.text, width, SMALL_BOLD)), TIGHT)
            lamp, rest = cut_left(row, TARGET, TIGHT)
            words, cells = cut_right(rest, 2 * TARGET, TIGHT)
            has_houses = len(draft.houses) > 0
            draw_lamp(
                ui, lamp.center, ICONS[type(wish)], has_houses and wish.granted(draft.outcome)[0]
            )
            ui.paragraph(wish.text, words, SMALL_BOLD)
            change, erase = partial(editor.change_wish, number), partial(self._erase_wish, number)
            buttons = [
                Button(
                    f"change.{number}",
                    "Change it",
                    change,
                    look="quiet",
                    icon="pencil",
                    enabled=has_houses,
                ),
                Button(f"erase.{number}", "Erase it", erase, look="quiet", icon="close"),
            ]
            ui.row(cells.inflate(0, TARGET - cells.h), buttons, 0)

    def _draw_offers(self, ui: Ui, rows: Column) -> None:
        draft = self._draft
        ui.write(
            rows,
            "Later means after the player's first try.",
            SMALL,
            ui.theme.muted,
        )
        tools = draft.goal.tools | draft.tools | draft.later_tools
        if "drag" in tools:
            tools |= {"auto", "snap"}
        for tool, name in _TOOL_NAMES.items():
            if tool in tools:
                words, rect = cut_right(rows.take(TARGET, TIGHT), 146, TIGHT)
                ui.text(name, words, smallest=12)
                ui.choice(rect, tool, _OFFERS, draft.offer(tool), partial(self._offer, tool))

    def _rename(self, name: str) -> None:
        self._editor.keep_typed("name", replace(self._draft, name=name))

    def _tell(self, part: str, text: str) -> None:
        self._editor.keep_typed(part, self._draft.with_story(part, text))

    def _erase_wish(self, number: int) -> None:
        self._editor.keep(self._draft.erase_mark("wishes", number))

    def _offer(self, tool: Tool, offer: Offer) -> None:
        try:
            self._editor.keep(self._draft.with_offer(tool, offer))
        except BadInput as refusal:
            self._ctx.refuse(refusal)


def _heading(ui: Ui, rows: Column, text: str) -> None:
    ui.text(text, rows.take(SMALL.line, TIGHT), SMALL_BOLD, ui.theme.muted, smallest=12)


def _draw_grid(ui: Ui, rows: Column, buttons: list[Button], across: int, height: float) -> None:
    for cell, button in zip(rows.grid(height, across, len(buttons), GAP - 2), buttons, strict=True):
        ui.button(cell, button)
