"""`grayville worksheet`: exercises to print, and their key."""

from argparse import Namespace
from itertools import islice

from game.cli.commands import load_town, read_options
from game.cli.terminal import progress, remark
from game.engine.errors import BadInput
from game.engine.limits import check_seed
from game.files.atomic import check_destinations, write_atomically
from game.files.drawing.worksheet import Worksheet, document
from game.files.readers.options import ReadOptions
from game.rules.exercises import MOST_VARIANTS, from_level, made_up
from game.rules.wording import counted, shortened


def run(args: Namespace) -> None:
    _check(args)
    loaded = load_town(args) if args.town else None
    check_destinations(loaded.source if loaded else None, *filter(None, (args.page, args.key)))
    if loaded:
        coming, name = from_level(loaded.level, args.seed), f"{shortened(loaded.level.town.name)}, "
    else:
        coming, name = made_up(2 if args.trucks is None else args.trucks, args.seed), ""
    exercises = []
    with progress("Setting exercises") as report:
        for exercise in islice(coming, args.variants):
            exercises.append(exercise)
            report(len(exercises) / args.variants)
    seed = f", seed {args.seed}" * bool(args.seed)
    sheets = [Worksheet(e, f"{name}variant {n}{seed}") for n, e in enumerate(exercises, 1)]
    questions, keys = [sheet.question() for sheet in sheets], [sheet.key() for sheet in sheets]
    if args.key:
        write_atomically(args.key, document("k-means by hand: key", keys).encode())
    pages = questions if args.key else questions + keys
    write_atomically(args.page, document("k-means by hand", pages).encode())

    where = f"in {args.key}" if args.key else "on the last pages"
    remark(f"Wrote {args.page}: {counted(len(sheets), 'variant')}, with the key {where}.")
    if ties := sum(exercise.has_tie for exercise in exercises):
        remark(f"There is a tie in {counted(ties, 'variant')}. The sheet gives the rule for it.")
    if (distinct := len({exercise.fingerprint for exercise in exercises})) < len(exercises):
        remark(f"The town has few fair starts, so only {distinct} of the variants differ.")


def _check(args: Namespace) -> None:
    check_seed(args.seed)
    if not 1 <= args.variants <= MOST_VARIANTS:
        raise BadInput(f"A worksheet has 1 to {MOST_VARIANTS:,} variants, not {args.variants}.")
    for out in filter(None, (args.page, args.key)):
        if out.suffix.lower() not in (".html", ".htm"):
            raise BadInput(f"End {out} with .html. A browser prints that, or saves it as PDF.")
    if not args.town and read_options(args) != ReadOptions(trucks=args.trucks, seed=args.seed):
        raise BadInput("Those flags are for reading a town. Name one with --town.")
