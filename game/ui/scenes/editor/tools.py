"""What a click on the editor's map can do."""

from typing import Literal, NamedTuple, get_args

from game.rules.level import Site

TownTool = Literal["place", "spray", "move", "erase", "orders", "assign", "truck", "rename"]
WishTool = Literal["together", "apart", "gets", "parks", "serves"]
EditorTool = Literal[TownTool, Site, WishTool]


class Tool(NamedTuple):
    label: str
    how: str
    key: str
    then: str = ""  # after the first of two clicks


TOOLS: dict[EditorTool, Tool] = {
    "place": Tool("Place", "Click to build a house.", "1"),
    "spray": Tool("Spray", "Click or drag to scatter houses.", "2"),
    "move": Tool("Move", "Drag anything, or click to pick it up.", "3"),
    "erase": Tool("Erase", "Click anything to erase it, or sweep over houses.", "4"),
    "orders": Tool("Set orders", "Click or sweep to give houses the chosen orders.", "5"),
    "assign": Tool("Assign", "Click a house to start it with the next truck.", "6"),
    "truck": Tool("Add truck", "Click to park another truck.", "7"),
    "rename": Tool("Rename", "Click a house to name it.", "8"),
    "bays": Tool("Bay", "Click to mark a bay on which a truck may start.", "b"),
    "plots": Tool("Plot", "Click to mark a plot on which the player may build.", "l"),
    "together": Tool(
        "Together", "Click two houses that must share a truck.", "t", "Now the other house."
    ),
    "apart": Tool(
        "Apart", "Click two houses that must not share a truck.", "a", "Now the other house."
    ),
    "gets": Tool("Gets", "Click a house, then the truck that it must get.", "e", "Now its truck."),
    "parks": Tool(
        "Parks", "Click the middle of a circle in which a truck must end.", "k", "Now its rim."
    ),
    "serves": Tool("Serves", "Click a truck, or a house, to say how many its truck serves.", "v"),
}
TOWN: tuple[TownTool, ...] = get_args(TownTool)
SITES: tuple[Site, ...] = get_args(Site)
WISHES: tuple[WishTool, ...] = get_args(WishTool)
