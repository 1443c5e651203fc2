"""Put a town file into the campaign: `python -m tests.tools.add_level FILE BEFORE`.

It takes the place and the chapter of the level whose id is BEFORE, and later levels move up.
"""

import sys
from dataclasses import replace
from pathlib import Path

from msgspec.structs import replace as with_fields

from game.files.campaign import campaign, campaign_level
from game.files.paths import LEVELS
from game.files.town_file import decode_town, save_town
from tests.tools.retune import retuned


def with_level(new, before):
    """The levels whose files change."""

    def numbered(level, number, chapter):
        return replace(level, story=with_fields(level.story, number=number, chapter=chapter))

    yield retuned(numbered(new, before.story.number, before.story.chapter))
    for later in campaign()[before.story.number - 1 :]:
        yield numbered(later, later.story.number + 1, later.story.chapter)


if __name__ == "__main__":
    file, before = Path(sys.argv[1]), campaign_level(sys.argv[2])
    if (LEVELS / file.name).exists():
        sys.exit(f"There is a level called {file.stem} already.")
    for level in list(with_level(decode_town(file.read_bytes(), file.name, file.stem), before)):
        save_town(level, LEVELS / f"{level.id}.json")
