"""The tools that have a button. The panel, the More menu, the shortcuts and the help read this."""

from typing import Literal, NamedTuple

from game.rules.moves import Dispatch, Drive, Move
from game.rules.tools import Tool

STARTS = 200


class ToolButton(NamedTuple):
    id: str
    tool: Tool  # the level must offer this
    kind: Literal["press", "brush", "aid"]  # makes `move`; arms the next click; opens a screen
    label: str
    key: str
    tip: str = ""
    move: Move | None = None


def _press(move: Dispatch | Drive, key: str, tip: str) -> ToolButton:
    (tool,) = move.tools
    return ToolButton(tool, tool, "press", move.label, key, tip, move)


TOOL_BUTTONS = (
    _press(Dispatch(), "d", "Send every house to its nearest truck"),
    _press(Drive("mean"), "v", "Move every truck to the middle of its houses"),
    _press(Drive("median"), "e", "Move every truck to the spot with the least gas"),
    _press(Drive("medoid"), "w", "Park every truck at the best of its own houses"),
    ToolButton("hire", "hire", "brush", "Hire", "a", "Add a truck"),
    ToolButton("fire", "hire", "brush", "Fire", "x", "Remove a truck"),
    ToolButton("best", "best", "aid", "Show best plan", "b"),
    ToolButton("starts", "starts", "aid", f"Try {STARTS} starts", "s"),
    ToolButton("elbow", "elbow", "aid", "How many trucks?", "k"),
    ToolButton("newcomer", "newcomer", "aid", "New house", "n"),
)
