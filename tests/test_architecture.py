"""What `lint-imports` cannot say. Late imports and those for types alone count too."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import get_args

import pytest

from game.rules.goals.kinds import AnyGoal
from game.rules.goals.puzzle import Puzzle

ROOT = Path(__file__).parents[1]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for path in ROOT.glob("game/**/*.py")
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (part if part in TREES else node.module for part in parts)


GRAPH = {module: set(imports(tree)) for module, tree in TREES.items()}


def test_no_modules_import_each_other_in_a_circle():
    TopologicalSorter(GRAPH).prepare()
    late = ast.parse("def draw():\n    from game.ui import app")
    with pytest.raises(CycleError):
        TopologicalSorter(GRAPH | {"game.ui.scene": set(imports(late))}).prepare()


def test_only_the_desktop_back_end_uses_pygame():
    users = {m for m, needs in GRAPH.items() if any(n.split(".")[0] == "pygame" for n in needs)}
    assert users
    assert [module for module in users if not module.startswith("game.ui.platform.desktop")] == []


def test_nothing_asks_which_kind_a_goal_is():
    kinds = {kind.__name__ for kind in (*get_args(AnyGoal), Puzzle)}
    questions = [
        ast.unparse(node)
        for tree in TREES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.MatchClass)
        or (isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance")
    ]
    assert "Predict" in kinds
    assert [question for question in questions if any(kind in question for kind in kinds)] == []
