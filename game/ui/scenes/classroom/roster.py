"""What the class view calls each student. Nobody is named until the lecturer asks."""

from functools import partial

from game.rules.homework.grading import Gradebook, Student
from game.ui.theme import TARGET
from game.ui.widgets.layout import Column
from game.ui.widgets.ui import Ui


class Roster:
    def __init__(self, book: Gradebook) -> None:
        self.shows_names = False
        shuffled = sorted(book.students, key=lambda student: student.lot)
        self._numbers = {student: number for number, student in enumerate(shuffled, 1)}

    def name(self, student: Student) -> str:
        return student.name if self.shows_names else f"Student {self._numbers[student]}"

    def draw_switch(self, ui: Ui, column: Column) -> None:
        flip = partial(setattr, self, "shows_names")
        ui.switch(column.take(TARGET, 0), "names", "Show names", self.shows_names, flip, ("n",))
