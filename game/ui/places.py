"""The place in which each chapter is set: its colours, buildings, scenery and tune."""

from typing import Literal, NamedTuple

from game.rules.level import Level


class Prop(NamedTuple):
    name: str  # in assets/props
    size: float = 1.0  # beside a tree
    paint: Literal["tree", "stone", "litter", "relief", "foam", "straw"] = "tree"


class Tune(NamedTuple):
    """Eight bars in the pentatonic scale of the game's other sounds."""

    bass: tuple[int, ...]  # a degree of the scale for each bar
    melody: str  # a degree or a dot for each beat, with a space between bars
    beat: float  # seconds
    overtone: int = 2  # the harmonic that gives the instrument its voice


class Place(NamedTuple):
    name: str
    ground: int
    tree: int
    accent: int  # never a truck's colour, and never on the map
    house: str = "house"
    props: tuple[Prop, ...] = (Prop("tree", 0.8), Prop("pine", 1.1), Prop("tree"), Prop("pine"))
    litter: str = ""  # small, and strewn everywhere
    relief: str = ""  # large and faint
    landmark: str = ""
    coast: bool = False
    night: bool = False
    tune: Tune = Tune((0, 4, 2, 3), "5.7. 8... 7.5. 4... 5.7. 9.8. 7... ....", 0.8)


NOWHERE = Place("", 0xE7E3D9, 0xC5C7B3, 0xB8623A)  # for the player's own towns

PLACES = {
    "Learn the trade": Place(
        "The Old Town",
        0xE6E8CD,
        0xAFC08F,
        0xB8623A,
        props=(Prop("tree", 1.15), Prop("bush", 0.8), Prop("tree"), Prop("tree", 1.3)),
        litter="flower",
        relief="patch",
        landmark="windmill",
    ),
    "Where to start": Place(
        "The Harbour",
        0xF1E5C6,
        0xA9BC92,
        0x2F7F8C,
        "houses/boathouse",
        (
            Prop("palm", 1.3),
            Prop("rock", 0.6, "stone"),
            Prop("palm"),
            Prop("bush", 0.7),
        ),
        "pebbles",
        "patch",
        "lighthouse",
        coast=True,
        tune=Tune((0, 3, 4, 3), "5.6 7.. 8.7 6.. 7.8 9.8 6.. 5..", 0.72, 3),
    ),
    "The odd one out": Place(
        "The Hills",
        0xD9E4CB,
        0x93B08E,
        0x5C7F4A,
        "houses/chalet",
        (Prop("pine", 1.3), Prop("pine"), Prop("sheep", 0.9, "stone"), Prop("pine", 1.5)),
        "tuft",
        "hill",
        "peak",
        tune=Tune((0, 0, 4, 3), "8... 9.8. 7... .... 5.7. 8... 6.5. ....", 0.9),
    ),
    "Heavy orders": Place(
        "Downtown",
        0xE0DFE2,
        0xA5B5A3,
        0x5D6B85,
        "houses/townhouse",
        (Prop("planter", 1.1), Prop("lamp", 1.1, "stone"), Prop("planter"), Prop("bench", 0.8)),
        "paving",
        "block",
        "fountain",
        tune=Tune((4, 1, 3, 0), "7.89 .7.. 6.78 .6.. 8.9. 8.6. 5... ..4.", 0.6, 4),
    ),
    "Stretching the truth": Place(
        "The Dunes",
        0xF2DCC0,
        0xB4B583,
        0xB5742B,
        "houses/dome",
        (Prop("cactus", 1.2), Prop("rock", 0.7, "stone"), Prop("tuft"), Prop("cactus", 0.9)),
        "pebbles",
        "dune",
        "arch",
        tune=Tune((1, 1, 0, 1), "6... ..7. 6.4. .... 8... 9.8. 6... ....", 0.95, 3),
    ),
    "How many trucks?": Place(
        "The College",
        0xE9E4C8,
        0xDDB877,
        0x8E4A55,
        "houses/hall",
        (Prop("poplar", 1.3), Prop("tree", 1.2), Prop("bush", 0.8), Prop("poplar", 1.1)),
        "tuft",
        "patch",
        "observatory",
        tune=Tune((0, 2, 3, 0), "567 8.. 789 8.. 987 6.7 5.. ...", 0.68),
    ),
    "Write the consultant": Place(
        "The Pass",
        0xE6EDF1,
        0x9DB8B6,
        0x4A7896,
        "houses/cabin",
        (Prop("fir", 1.4), Prop("fir"), Prop("fir", 1.2), Prop("snowman", 0.9, "stone")),
        "pebbles",
        "hill",
        "peak",
        tune=Tune((4, 2, 0, 3), "9... 7... 9.8. 7... 5... 7... 8... ....", 0.85, 5),
    ),
    "The grand opening": Place(
        "The Night Market",
        0x2E3352,
        0x42516F,
        0x4B5399,
        "houses/stall",
        (
            Prop("tree", 1.2),
            Prop("lantern", 1.0, "stone"),
            Prop("poplar", 1.3),
            Prop("bush", 0.8),
            Prop("tree"),
            Prop("poplar"),
        ),
        "firefly",
        "",
        "big-wheel",
        night=True,
        tune=Tune((4, 0, 3, 4), "4.5. 7... 5.7. 9... 8.7. 6.7. 4... ....", 0.75, 4),
    ),
}


def place_of(level: Level) -> Place:
    """Any town may move in, by naming the chapter. Generated puzzles take turns."""
    if level.id and not level.story.chapter:
        return list(PLACES.values())[sum(level.id.encode()) % len(PLACES)]
    return PLACES.get(level.story.chapter, NOWHERE)
