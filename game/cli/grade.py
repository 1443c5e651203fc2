"""`grayville grade`: replay a class's hand-ins, and write the sheet."""

from argparse import Namespace
from collections.abc import Iterator

from game.cli.results import Answer, print_answer
from game.cli.tables import LONGEST_NAME, table
from game.cli.terminal import progress, remark
from game.engine.errors import BadInput
from game.engine.tasks import finish
from game.files.atomic import check_destinations
from game.files.homework.inbox import inbox
from game.files.homework.pack_file import reading_pack
from game.files.homework.sheet import figures, refuse_to_lose_hand_ins, totals, writing_sheet
from game.rules.homework.grading import Gradebook, grading
from game.rules.wording import counted, shortened


def run(args: Namespace) -> None:
    if args.out:
        check_destinations(None, args.out)
        refuse_to_lose_hand_ins(args.out)
    with progress("Grading") as report:
        pack = finish(reading_pack(args.pack), report).pack
        book = finish(grading(pack, inbox(args.hand_ins)), report)
    if not (book.students or book.rejected):
        raise BadInput(f"There are no files in {args.hand_ins[0]}.")
    if args.out:
        finish(writing_sheet(args.out, book))
    answer = _about(book)
    print_answer(args, answer, _lines(answer))
    if args.out:
        remark(f"Wrote {args.out}.")


def _about(book: Gradebook) -> Answer:
    names = [exercise.name for exercise in book.pack.exercises]
    students = []
    for student in book.students:
        results = zip(names, student.results, strict=True)
        levels = [{"name": name, **figures(result)} for name, result in results]
        students.append(totals(book, student) | {"levels": levels})
    return {
        "pack": book.pack.title,
        "version": book.pack.version,
        "students": students,
        "rejected": [rejection._asdict() for rejection in book.rejected],
    }


def _lines(answer: Answer) -> Iterator[str]:
    students, rejected = answer["students"], answer["rejected"]
    tally = f"{counted(len(students), 'student')}, {counted(len(rejected), 'file')} rejected"
    yield f"{answer['pack']}: {tally}"
    rows = [
        (
            shortened(one["student"], LONGEST_NAME),
            f"{one['stars']} of {one['out_of']}",
            " ".join("-" if at["runs"] is None else str(at["stars"]) for at in one["levels"]),
            str(one["hints"]),
            str(one["answers_shown"]),
            "; ".join(one["flags"]),
        )
        for one in students
    ]
    if rows:
        yield ""
        head = ("Student", "Stars", "By level", "Hints", "Answers shown", "Flags")
        yield from table(head, rows, words=None)
    if rejected:
        yield ""
        yield from (f"Rejected {one['file']}: {one['why']}" for one in rejected)
