"""Which of a table's columns of numbers the map shows: one pair after another, or all at once."""

from collections.abc import Callable

from game.files.readers.options import ReadOptions
from game.files.readers.preview import Preview
from game.rules.level import Level


class Plotted:
    def __init__(
        self, preview: Preview, options: ReadOptions, reread: Callable[[Level, ReadOptions], object]
    ) -> None:
        self._preview, self._options, self._reread = preview, options, reread
        self.pairs, self.all_columns = preview.pairs, preview.all_columns
        pair = tuple(sorted(preview.roles.get(axis, -1) for axis in ("x", "y")))
        self.at = next((at for at, other in enumerate(self.pairs) if other == pair), None)

    @staticmethod
    def is_offered(preview: Preview) -> bool:
        """A table in degrees is a map already."""
        return len(preview.measures) > 2 and "lat" not in preview.roles

    def turn(self, level: Level, by: int) -> None:
        """`level` is the one in play."""
        at = min(0, by) if self.at is None else self.at + by
        self._reread(level, self._preview.plotting(self.pairs[at % len(self.pairs)], self._options))

    def plot_all(self, level: Level) -> None:
        self._reread(level, self._preview.plotting(None, self._options))
