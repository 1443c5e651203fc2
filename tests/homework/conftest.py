import json
from pathlib import Path

import pytest

from game.cli import commands
from game.engine.tasks import finish
from game.files.homework.pack_file import reading_pack
from tests.support.classes import Class

FORMATS = Path(__file__).parents[1] / "data/formats"
PACK = FORMATS / "pack-1.zip"  # a bill to cut, a prediction, and two puzzles; with variants


@pytest.fixture(scope="session")
def pupils():
    return Class(finish(reading_pack(PACK)).pack)


@pytest.fixture
def ask(capsys):
    """A command's JSON; or its refusal, if it is `refused`."""

    def ask(*words, refused=False):
        code = commands.main([*map(str, words), "--json"])
        printed = capsys.readouterr()
        assert code == 2 * refused, printed.err
        return printed.err if refused else json.loads(printed.out)

    return ask
