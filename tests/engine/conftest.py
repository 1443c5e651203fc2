import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture
def one_thread():
    """scikit-learn's threads wait for each other, which takes seconds on a busy machine."""
    with threadpool_limits(1):
        yield
