"""Print the figures of docs/speed.md as Markdown, each beside its peer in the same run."""

import argparse
import os
import platform
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

RECORD_SECTIONS = ["records", "peers"]
SECTIONS = [
    *RECORD_SECTIONS,
    "consultant",
    "solve",
    "elbow",
    "stars",
    "puzzles",
    "scaling",
    "frames",
    "actions",
]
ON_REQUEST = ["fresh", "grading"]  # about three minutes each


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    known = SECTIONS + ON_REQUEST
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(known))
    parser.add_argument(
        "--records", type=Path, metavar="FOLDER", help="records.csv and its towns' x,y files"
    )
    args = parser.parse_args()
    if unknown := set(args.sections) - set(known):
        parser.error(f"there is no section {min(unknown)}; choose from {', '.join(known)}")
    if args.records and not (args.records / "records.csv").is_file():
        parser.error(f"{args.records} has no records.csv")
    if not args.records and set(args.sections) & set(RECORD_SECTIONS):
        parser.error(f"{' and '.join(RECORD_SECTIONS)} need --records FOLDER")

    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn"))
    print(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, ", end="")
    print(f"Python {platform.python_version()}, {libraries}")
    for name in args.sections or SECTIONS:
        if name not in RECORD_SECTIONS:
            import_module(f"tests.benchmarks.{name}").report()
        elif args.records:
            import_module(f"tests.benchmarks.{name}").report(args.records)


if __name__ == "__main__":
    main()
