"""What a level can offer its player, by the names that level files use."""

from typing import Literal, get_args

MoveTool = Literal[
    "drag",  # move a truck
    "reassign",  # pass houses to another truck
    "dispatch",  # send every house to its nearest truck, on a press or during a drag
    "mean",  # drive every truck to that centre of its houses
    "median",
    "medoid",
    "hire",  # hire and fire trucks
    "mark",  # predict
]
Modifier = Literal[
    "auto",  # houses always follow a drag to their nearest truck
    "snap",  # a dragged truck snaps to a house that it comes close to
]
Aid = Literal[
    "best",  # show the best plan
    "starts",  # try 200 starts
    "elbow",  # how many trucks?
    "newcomer",  # drop a new house on the map
    "sandbox",  # standardise the axes, or play with another number of trucks
]
Tool = Literal[MoveTool, Modifier, Aid, "consultant"]

AIDS: frozenset[Tool] = frozenset(get_args(Aid))
TRUCK_TOOLS: frozenset[Tool] = frozenset({"drag", "mean", "median", "medoid", "hire"})
