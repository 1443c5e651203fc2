"""Hand-ins of a made-up class, for tests and the benchmark. Each is played through the rules."""

import numpy as np
from msgspec.structs import replace as with_fields

from game.engine.tasks import finish
from game.files.homework.hand_in_file import as_file
from game.rules.attempt import Attempt
from game.rules.goals.routes import route
from game.rules.homework.grading import Gradebook
from game.rules.homework.hand_in import FORMAT, HandIn, work_in
from game.rules.homework.variants import dealing
from game.rules.moves import Choose, Drag, IllegalMove, Mark
from game.rules.playthrough import Playthrough


class Class:
    def __init__(self, pack):
        self.pack, self._book = pack, Gradebook(pack)

    def answer(self, variant):
        """Moves that earn three stars in this variant."""
        level, known = variant.original, finish(self._book.solving(variant.original))
        moves = known.moves or [move for move, _ in route(level, level.opening, known.best)]
        if "mark" in level.tools:
            moves = [
                Mark((house,)) for house in finish(level.goal.answer(level.town, level.opening))
            ]
        return [variant.turn.move(move) if variant.turn else move for move in moves]

    def hand_in(self, name, sloppiness=0.0):
        """With no sloppiness, it earns every star."""
        random, works = np.random.default_rng(list(name.encode())), []
        for exercise in self.pack.exercises:
            variant = finish(dealing(self.pack, exercise, name))
            game = Playthrough(Attempt(variant.level), terms=self.pack.terms)
            for move in self.answer(variant):
                _play(game, move, random, sloppiness)
            game.commit()
            works.append(work_in(game, exercise.key, variant.roll))
        done = tuple(filter(None, works))
        return HandIn("hand-in", FORMAT, name, self.pack.title, self.pack.version, done)

    def write(self, folder, students):
        folder.mkdir(exist_ok=True)
        for number in range(students):
            hand_in = self.hand_in(f"Pupil {number}", sloppiness=number % 10 / 12)
            (folder / f"{number}.json").write_bytes(as_file(hand_in))
        return folder


def _play(game, move, random, sloppiness):
    if isinstance(move, Drag):
        x, y = random.normal((move.x, move.y), 6 * sloppiness).tolist()
        game.make(with_fields(move, x=x, y=y))
    elif isinstance(move, Choose):
        while random.random() < sloppiness and len(move.picks):
            try:
                game.make(
                    Choose(move.part, tuple(random.permutation(6)[: len(move.picks)].tolist()))
                )
            except IllegalMove:
                continue
            if not game.goal.still_to_do(game.position):
                game.commit()
        game.make(move)
    elif random.random() >= sloppiness / 2:
        game.make(move)
