"""How a level was won, and what the consultant has to say about it."""

from typing import NamedTuple

from game.ui.panels.caption import Caption

_RATTLED_FROM, _WON_OVER_FROM = 22, 43  # level numbers
# For each act of his story: what he says to a loss, to a plain win, and to a fine one.
_REMARKS = (
    (
        ("smug", ("I shall be sending an invoice.", "Do not feel bad. I have a diploma.")),
        ("smug", ("Adequate, for an amateur.", "I would have done it in fewer steps.")),
        (
            "shocked",
            (
                "Beginner's luck.",
                "Head office need not hear of this.",
                "A fluke.",
                "That is not in my slides.",
                "Who told you?",
            ),
        ),
    ),
    (
        ("smug", ("Ha! I mean: what a pity.", "So you are not always right. Good.")),
        ("sulky", ("It hardly counts if you have to try.", "I was not really watching.")),
        (
            "sulky",
            (
                "Have you been reading my notes?",
                "I have not slept since the harbour.",
                "I drew that very plan on a napkin once.",
                "Stop looking at me like that.",
                "My rates are going up.",
            ),
        ),
    ),
    (
        ("calm", ("Look again. You have seen harder.", "Even I did not see that coming.")),
        ("calm", ("You kept at it. I like that.", "That will do. That will do nicely.")),
        ("warm", ("You know my mind better than I do.", "May I quote you in my report?", "Bravo.")),
    ),
)


class Honour(NamedTuple):
    title: str
    medal: str = ""  # its icon


BY_STARS = (
    Honour("Not there yet"),
    Honour("A good start"),
    Honour("Well delivered"),
    Honour("Perfetto!", "crown"),
)


def remark(level_number: int, stars: int) -> Caption:
    act = (level_number >= _RATTLED_FROM) + (level_number >= _WON_OVER_FROM)
    face, lines = _REMARKS[act][(stars > 0) + (stars == 3)]
    return Caption(f"“{lines[level_number % len(lines)]}”", face)
