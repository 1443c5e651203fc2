"""The sheet of grades: a row for each student, with the totals first."""

import csv
import io
from contextlib import suppress
from pathlib import Path

from game.engine.errors import BadInput
from game.engine.tasks import Task
from game.files.atomic import writing
from game.files.homework.hand_in_file import holds_hand_in
from game.files.readers.cells import as_cell, as_text
from game.rules.homework.grading import Gradebook, Result, Student
from game.rules.homework.pack import tidied

_FOR_EACH = ("stars", "score", "runs", "hints", "answer_shown")


def totals(book: Gradebook, student: Student) -> dict[str, object]:
    most, tried = book.pack.most_stars, student.tried
    return {
        "student": student.name,
        "stars": student.stars,
        "out_of": most,
        "percent": round(100 * student.stars / most, 1),
        "levels_tried": len(tried),
        "hints": sum(result.work.hints for result in tried),
        "answers_shown": sum(result.work.answer_shown for result in tried),
        "flags": student.flags,
        "file": student.file,
    }


def figures(result: Result | None) -> dict[str, float | None]:
    """A level that was not tried has no stars, and nothing else."""
    if result is None:
        return dict.fromkeys(_FOR_EACH) | {"stars": 0}
    found = (result.stars, result.score, result.runs, result.work.hints, result.work.answer_shown)
    return dict(zip(_FOR_EACH, found, strict=True))


def writing_sheet(path: Path, book: Gradebook) -> Task[None]:
    def cell(value: object) -> str:
        if isinstance(value, list | str):
            return as_text(value if isinstance(value, str) else "; ".join(value))
        return as_cell(int(value) if isinstance(value, bool) else value)

    text = io.StringIO()
    sheet = csv.writer(text)
    names = (f"{at} {tidied(one.name)}" for at, one in enumerate(book.pack.exercises, 1))
    each = (f"{name}: {figure}" for name in names for figure in _FOR_EACH)
    sheet.writerow([*totals(book, Student("", "", ())), *each])
    for done, student in enumerate(book.students):
        values = (value for result in student.results for value in figures(result).values())
        sheet.writerow(map(cell, [*totals(book, student).values(), *values]))
        yield done / len(book.students)
    yield from writing(path, [(text.getvalue().encode("utf-8-sig", "replace"), 1.0)])


def refuse_to_lose_hand_ins(sheet: Path) -> None:
    """A form's responses are a CSV file too."""
    with suppress(OSError):
        if sheet.is_file() and holds_hand_in(sheet.read_bytes()):
            raise BadInput(f"{sheet} holds hand-ins. Choose another name for the sheet.")
