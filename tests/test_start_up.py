"""What a quick start rests on: no door imports what is behind it until it is used."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOLVE = "from game.cli.commands import main; main(['solve', 'iris'])"
LAUNCH = "import game.ui.launch"


@pytest.mark.parametrize(
    ("program", "needed", "spared"),
    [
        (SOLVE, "files.table_town", "ui cli.explaining files.town_file rules.goals.kinds"),
        (LAUNCH, "ui.scenes.play.scene", "files.table_town files.exports ui.scenes.puzzle"),
    ],
    ids=["solve", "launch"],
)
def test_a_start_imports_only_its_own_part(program, needed, spared):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    printed = subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    imported = {name.removeprefix("game.") for name in printed.decode(errors="replace").split()}
    assert needed in imported
    assert imported.isdisjoint(spared.split())
