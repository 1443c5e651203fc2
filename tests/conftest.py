import json
import os
import threading

import pytest
from hypothesis import settings

from game.cli import commands

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-threads", action="store_true", help="refuse threads, as a browser does")


@pytest.fixture(autouse=True)
def threads(request, monkeypatch):
    """Whether there are any."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    if request.config.getoption("--no-threads"):
        monkeypatch.setattr(threading.Thread, "start", refuse)
    return threading.Thread.start is not refuse


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own, never the user's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GRAYVILLE_HOME", str(folder))
    return folder


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder, checks its exit code, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, code=0):
        try:
            ended = commands.main([str(word) for word in words])
        except SystemExit as stop:
            ended = stop.code
        printed = capsys.readouterr()
        assert ended == code, printed.err
        return printed

    return run


@pytest.fixture
def ask(run):
    return lambda *words, code=0: json.loads(run(*words, "--json", code=code).out)
