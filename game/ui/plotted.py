"""Which of a table's columns of numbers the map shows: one pair after another, or all at once."""

from game.files.readers.preview import Preview


class Plotted:
    def __init__(self, preview: Preview) -> None:
        self.pairs, self.all_columns = preview.pairs, preview.all_columns
        pair = tuple(sorted(preview.roles.get(axis, -1) for axis in ("x", "y")))
        self.at = next((at for at, other in enumerate(self.pairs) if other == pair), None)

    @staticmethod
    def is_offered(preview: Preview) -> bool:
        """A table in degrees is a map already."""
        return len(preview.measures) > 2 and "lat" not in preview.roles

    def pair_after(self, by: int) -> tuple[int, int]:
        at = min(0, by) if self.at is None else self.at + by
        return self.pairs[at % len(self.pairs)]
