import pytest
from threadpoolctl import threadpool_limits

from game.engine.search import multistart


@pytest.fixture
def hurried(monkeypatch):
    """A twentieth of the search's usual effort."""
    monkeypatch.setattr(multistart, "SECOND", multistart.SECOND / 20)


@pytest.fixture
def one_thread():
    """scikit-learn's threads wait for each other, which takes seconds on a busy machine."""
    with threadpool_limits(1):
        yield
