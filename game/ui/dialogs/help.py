"""The help screen: every shortcut, and the game's words beside the textbook's."""

from functools import partial

from game.ui.dialogs.dialog import Dialog
from game.ui.platform.sprites import Sprite
from game.ui.scene import Context
from game.ui.theme import (
    BOLD,
    BUTTON,
    GAP,
    GOLD,
    LIGHT,
    PAD,
    SMALL,
    SMALL_BOLD,
    TARGET,
    TIGHT,
    WIDE,
    liveries,
)
from game.ui.tools import TOOL_BUTTONS
from game.ui.widgets import keys
from game.ui.widgets.layout import Column, cut_left, split
from game.ui.widgets.ui import Ui


def _tool_rows(kind: str, menu: str = "") -> dict[str, str]:
    """Two tools to a row."""
    tools = [tool for tool in TOOL_BUTTONS if tool.kind == kind]
    pairs = (tools[first : first + 2] for first in range(0, len(tools), 2))
    return {
        menu + ", ".join(keys.label(tool.key) for tool in pair): ", ".join(t.label for t in pair)
        for pair in pairs
    }


_CTRL = keys.label("ctrl")
_RED, _BLUE = liveries(("red", "blue"))
_BASICS = {
    "Move a truck": (
        Sprite("truck", _RED.color, _RED.emblem),
        "Drag it. Or click it, then click where it should park. The dot is its true spot.",
    ),
    "Reassign a house": (
        Sprite("house", _BLUE.color, _BLUE.emblem),
        "Click it to pass it to the next truck. "
        "Or pick a truck in the panel, then click or sweep over houses.",
    ),
    "Cold pizza": (Sprite("cold"), "A shivering house has a long ride. Steam means a short one."),
    "Look around": (
        Sprite("props/tree", LIGHT.tree),
        "Turn the wheel or pinch to zoom, and drag the ground to pan.",
    ),
    "Solve a puzzle": (
        Sprite("consultant-calm"),
        "Set the consultant up, then press Hands off. "
        "Only the end of the run counts; its timeline shows where a wish broke.",
    ),
    "Earn stars": (
        Sprite("star", GOLD),
        "Click the bar to see what each star asks for. "
        "Undo is free; in a puzzle, a hint costs a star.",
    ),
    "Bring a town": (
        Sprite("slice"),
        "Drop a spreadsheet or a GeoJSON file on the window, or paste rows.",
    ),
}
_SHORTCUTS = {
    "Playing": {
        "Arrows": "Go to a house or truck; nudge",
        "Shift+Arrows": "Move freely; nudge finely",
        "Enter, Space": "Reassign, pick up, put down",
        "T": "Go to the next truck",
        "1 to 9": "Pick a truck to paint with",
        "Z, Y, R": "Undo, redo, restart",
        **_tool_rows("press"),
        "Shift+D, Q": "Dispatch while dragging; squares",
        **_tool_rows("brush"),
        "H, C, F": "Hint, consultant, finish",
        "L, O": "Levels, more tools",
        "Tables: P, A": "The next pair of columns; all",
        "Cards: D, V, E, I": "Lay one; Backspace takes it back",
    },
    "Watching": {
        "Space, S": "Play or pause; speed",
        "Left, Right, End": "Half a step (Page Up, Down); all",
        "I, P, O": "Complaints; other plan; options",
        "H, T, U": "A house, a truck, a silhouette",
        "W, A": "Show the working; use this plan",
    },
    "Drawing a town": {"1 to 7": "Pick a tool", f"G, P, {_CTRL}+S": "Goal, test play, save"},
    "Anywhere": {
        "Tab, Shift+Tab": "Move the focus",
        "Esc": "Cancel, or go back",
        "+, −, 0": "Zoom in, out, to fit",
        f"{_CTRL}+Arrows": "Pan",
        f"{_CTRL}+O, V, E": "Open, paste rows, export",
        "F1, F2": "Help, settings",
        "F5, F11": "Presenter mode, full screen",
        f"M, {_CTRL}+Q": "Mute, quit",
    },
    "In the menus": {
        **_tool_rows("aid", "More: "),
        "More: X, E, C": "Standardise, edit, columns",
        "How many: 1 to 9, U": "That many; up to 16; X, N as in More",
        "Levels: 1 to 8, P, B": "A place; lesson path; notebook",
        "Levels: D, N, S, E": "Daily, endless, surprise, draw",
        f"Result: S, N, {_CTRL}+C": "Show me; fresh town or next; copy",
        "Files: Alt+Up": "Up one folder",
    },
}
_GLOSSARY = {
    "Town": "Houses, each with a position and orders. Textbook: data points and their weights.",
    "Plan": "Where the trucks stand, and each house's truck. Textbook: centroids and labels.",
    "Gas": "Orders × distance to the truck, added up. Textbook: the Weber cost.",
    "Complaints": "Orders × distance², added up. Textbook: inertia, or SSE.",
    "Consultant": "Reassigns, moves trucks, repeats. Textbook: k-means, or Lloyd's algorithm.",
    "Best plan": "The cheapest there is (proven), or the cheapest that a search met (found).",
    "Median": "The spot with the least gas. The mean, or middle, has the fewest complaints.",
    "Driveway": "The house with the least gas to the others. Textbook: the medoid.",
    "Bay": "A marked spot that a truck may start from. Textbook: an initial centroid.",
    "Silhouette": "How much nearer a house is to its own group than to the next, from −1 to 1.",
    "Pack": "Levels that a lecturer has set. Your hand-in is a file of your moves in them.",
    "Assisted": "A solver had a hand in the attempt, so it sets no best score.",
}
_TABS = {"basics": "How to play", "keys": "Shortcuts", "words": "Glossary"}


class HelpDialog(Dialog):
    width = 820
    unique = True

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx, "Help")
        self._tab = "basics"

    def draw_fixed(self, ui: Ui, column: Column) -> None:
        row = column.take(TARGET, GAP if ui.cramped else PAD)
        ui.choice(row, "page", _TABS, self._tab, partial(setattr, self, "_tab"))

    def draw_rows(self, ui: Ui, rows: Column) -> None:
        top = rows.top
        if self._tab == "keys":
            self._draw_shortcuts(ui, rows)
        elif self._tab == "basics":
            self._draw_basics(ui, rows)
        else:
            for word, meaning in _GLOSSARY.items():
                height = ui.height(meaning, rows.width - 140 - GAP)
                name, text = cut_left(rows.take(height, PAD - TIGHT), 140)
                ui.text(word, Column(name).take(BOLD.line), BOLD)
                ui.paragraph(meaning, text)
        if not ui.cramped:  # the tabs stay where they are from page to page
            rows.top = max(rows.top, min(top + 490, rows.bottom + rows.last_gap))

    def _draw_basics(self, ui: Ui, rows: Column) -> None:
        side = max(BUTTON, min(60, rows.rest.h // len(_BASICS) - GAP))
        for topic, (picture, advice) in _BASICS.items():
            height = ui.height(advice, rows.width - side - 140 - PAD - GAP)
            cell, words = cut_left(rows.take(max(side, height)), side, PAD)
            name, text = cut_left(words, 140)
            ui.sprite(picture, cell.center, side)
            ui.text(topic, name, BOLD)
            ui.paragraph(advice, text)

    def _draw_shortcuts(self, ui: Ui, rows: Column) -> None:
        halves = (
            [Column(half) for half in split(rows.rest, (1, 1), WIDE)]
            if rows.width > 680
            else [rows] * 2
        )
        for at, (heading, shortcuts) in enumerate(_SHORTCUTS.items()):
            column = halves[at // 3]
            ui.text(heading, column.take(BOLD.line, TIGHT), BOLD, ui.theme.consultant)
            for key, meaning in shortcuts.items():
                name, text = cut_left(column.take(SMALL.line, 2), 120)
                ui.text(key, name, SMALL_BOLD)
                ui.text(meaning, text, SMALL)
            column.take(0, PAD)
        rows.top = max(half.top for half in halves)
