"""A town as it was loaded, and what the user should be told about it."""

from pathlib import Path

from msgspec import Struct

from game.files.original import Original
from game.files.readers.preview import Preview, Remark
from game.files.readers.skipped import NONE_SKIPPED, SkippedRows
from game.rules.level import Level


class Loaded(Struct, frozen=True):
    level: Level
    summary: str  # how many houses, from which columns, and how many rows were skipped
    skipped: SkippedRows = NONE_SKIPPED
    notes: tuple[Remark, ...] = ()  # the remarks, each with its flags for the command line
    source: Path | None = None
    is_town_file: bool = False  # only then may the editor save over the source
    preview: Preview | None = None  # a level or a town file has neither of these two
    original: Original | None = None
    credit: str = ""  # whose data it is, for a table that comes with the game
    assumes: bool = False  # whether the summary tells of a guess: an encoding, or blank orders

    @property
    def remarks(self) -> list[str]:
        """What to say besides the summary, beginning with the skipped rows. None names a flag."""
        return [note.text for note in self.notes]
