"""The command line's grammar. It imports nothing heavy, so that --help is instant."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from game import __version__

COMMANDS = {
    "play": ("open the window", "play", "play grayville"),
    "lecture": ("open the window on a lecture, for a clicker", "lecture --fullscreen --mute"),
    "solve": (
        "print the consultant's table (k-means)",
        "solve grayville",
        "solve town.csv --trucks 5 --restarts 10 --out houses.csv",
    ),
    "best": (
        "print the cheapest plan that can be found",
        "best grayville",
        "best town.csv --cost inertia --standardize --new-house 3,7",
    ),
    "elbow": ("compare numbers of trucks", "elbow town.csv --max-trucks 5"),
    "render": ("draw the consultant's result or run", "render grayville run.gif"),
    "worksheet": (
        "write exercises to do by hand, with their key",
        "worksheet exercises.html --variants 3",
    ),
    "check": ("count a puzzle's answers, and say if it is fair", "check ring-road"),
    "levels": ("list the levels, with your stars", "levels", "levels first-homework"),
    "grade": ("replay a class's hand-ins", "grade week-3.zip downloads.zip --out grades.csv"),
    "site": ("build the browser version, for any web host", "site public --pack week-3.zip"),
}
_TOWN = "a level's id, a puzzle's code, iris, penguins, or a file such as a table or a map"

_PACK = "a folder or zip of levels, or first-homework"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")


def parse(words: Sequence[str]) -> argparse.Namespace:
    words = list(words)
    if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
        if len(words) > 1 and not any(word.startswith("-") for word in words[:2]):
            _parser().error(f"there is no command {words[0]!r}; choose from {', '.join(COMMANDS)}")
        words.insert(0, "play")
    if "--new-house" in words[:-1]:  # argparse would take -3,4 for a flag
        at = words.index("--new-house")
        words[at : at + 2] = ["=".join(words[at : at + 2])]
    return _parser().parse_args(words)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="grayville",
        description="A pizza-truck puzzle game that teaches k-means.\n"
        "With no command, or with only a TOWN, it opens the window.",
        epilog=_examples([example for _, *some in COMMANDS.values() for example in some]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"grayville {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    play, lecture, solve, best, elbow, render, worksheet, check, levels, grade, site = (
        commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            epilog=_examples(examples),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        for name, (purpose, *examples) in COMMANDS.items()
    )

    play.add_argument(
        "town",
        nargs="?",
        metavar="TOWN",
        help=f"{_TOWN}; or a pack (default: the last one)",
    )
    for command in (play, lecture):
        command.add_argument("--fullscreen", action="store_true", help="fill the screen")
        command.add_argument("--mute", action="store_true", help="play without sound")
    for command in (solve, best, elbow, render):
        command.add_argument("town", metavar="TOWN", help=_TOWN)
    check.add_argument("town", metavar="TOWN", help=f"{_TOWN}; or a pack")
    levels.add_argument("pack", nargs="?", metavar="PACK", help=f"{_PACK} (default: the campaign)")
    _add_grading(grade)
    render.add_argument("picture", type=Path, metavar="OUT", help="a .png or a .gif file")
    for command in (play, solve, best, render):
        command.add_argument(
            "--trucks", type=int, metavar="K", help="how many (default: the town's own, or 3)"
        )
    elbow.add_argument("--max-trucks", type=int, default=8, metavar="K", help="(default: 8)")
    elbow.set_defaults(trucks=1)
    _add_search(best)
    for command in (solve, render):
        _add_consultant(command)
    _add_worksheet(worksheet)
    for command in (play, solve, best, elbow, render, worksheet):
        _add_reading(command)
    for command in (solve, best):
        _add_results(command)
    solve.add_argument("--explain", action="store_true", help="show every distance and every sum")
    solve.add_argument("--steps-out", type=_csv_file, metavar="FILE.csv", help="write the table")
    for command in (solve, best, elbow, check, levels, grade):
        command.add_argument("--json", action="store_true", help="print one JSON object")
    site.add_argument("folder", type=Path, metavar="FOLDER", help="new, or an earlier build's")
    site.add_argument(
        "--pack", action="append", default=[], help="one that a link can open; give any number"
    )
    return parser


def _examples(examples: Sequence[str]) -> str:
    return "examples:" + "".join(f"\n  grayville {example}" for example in examples)


def _add_reading(command: argparse.ArgumentParser) -> None:
    command.add_argument("--seed", type=int, default=0, metavar="N", help="(default: 0)")
    command.add_argument(
        "--standardize", action="store_true", help="bring both axes to mean 0 and deviation 1"
    )
    add = command.add_argument_group("reading a table (COL is a heading, or a number from 1)")
    add.add_argument("--x", metavar="COL", help="with --y: plain coordinates")
    add.add_argument("--y", metavar="COL", help="or none, for houses on one street")
    add.add_argument(
        "--all-columns",
        action="store_true",
        help="standardise every column of numbers, and map their first two principal components",
    )
    add.add_argument(
        "--without", action="append", metavar="COL", help="a column of numbers to leave out"
    )
    add.add_argument("--lat", metavar="COL", help="with --lon: degrees; costs are then in km")
    add.add_argument("--lon", metavar="COL")
    add.add_argument("--orders", metavar="COL", help="each house's orders, or none for one each")
    add.add_argument("--name", metavar="COL", help="each house's name, or none")
    add.add_argument(
        "--class", "--label", dest="label", metavar="COL", help="each house's class, or none"
    )
    add.add_argument("--served-by", metavar="COL", help="each house's truck at the start, or none")
    add.add_argument(
        "--lon-first", action="store_true", default=None, help="in a cell that holds both degrees"
    )
    add.add_argument("--sheet", metavar="NAME", help="a workbook's sheet, or its number from 1")
    add.add_argument("--encoding", metavar="NAME", help="such as cp1250, if it is taken wrongly")
    add.add_argument("--decimal", choices=("point", "comma"), help="settles numbers like 1,234")


def _add_consultant(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("the consultant").add_argument
    add("--start", choices=("kmeans++", "random"), help="(default: the town's own plan)")
    add("--restarts", type=int, default=1, metavar="N", help="show the lowest of N runs")
    add("--center", choices=("mean", "median", "medoid"), default="mean", help="(default: mean)")
    add("--max-steps", type=int, default=300, metavar="N", help="(default: 300)")
    add("--tolerance", type=float, default=0.0, metavar="T", help="stop once no truck moves more")


def _add_search(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("the search").add_argument
    add("--cost", choices=("gas", "inertia"), default="gas", help="(default: gas)")
    add("--driveways", action="store_true", help="trucks may park only at a house")
    add("--seconds", type=float, metavar="S", help="search this long; Ctrl-C stops it sooner")


def _add_worksheet(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("page", type=Path, metavar="OUT.html", help="open it in a browser to print it")
    add("--town", metavar="TOWN", help="a small level or file (default: a new town for each)")
    add("--variants", type=int, default=1, metavar="N", help="different exercises (default: 1)")
    add("--trucks", type=int, metavar="K", help="how many (default: the town's own, or 2)")
    add("--key", type=Path, metavar="FILE.html", help="write the key there, not after them")


def _add_results(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--new-house", type=_spot, metavar="X,Y", help="say which truck would serve it")
    add(
        "--out",
        type=Path,
        metavar="FILE",
        help="write the houses as .csv, or the plan as .geojson, .svg or .png",
    )
    add("--trucks-out", type=_csv_file, metavar="FILE.csv", help="write each truck with its rides")


def _add_grading(command: argparse.ArgumentParser) -> None:
    add, handed_in = command.add_argument, "a folder or zip of hand-ins, or the files themselves"
    add("pack", metavar="PACK", help=_PACK)
    add("hand_ins", nargs="+", type=Path, metavar="FOLDER", help=handed_in)
    add("--out", type=_csv_file, metavar="FILE.csv", help="write a row for each student")


def _spot(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not two numbers such as 3,7") from None
    return x, y


def _csv_file(text: str) -> Path:
    if Path(text).suffix.lower() not in (".csv", ".txt", ""):
        raise argparse.ArgumentTypeError(f"the export is CSV, so end {text!r} with .csv")
    return Path(text)
