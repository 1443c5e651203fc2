"""A pytest plugin for Pyodide, which has no SciPy, scikit-learn, threads or processes.

A test is skipped at the moment that it uses one, so the others in its file still run.
"""

import subprocess
import sys
import types
from concurrent import futures

import pytest

from game.engine import limits

PEERS = (
    "scipy scipy.optimize sklearn sklearn.cluster sklearn.datasets sklearn.metrics threadpoolctl"
)


def missing(what):
    return lambda *_, **__: pytest.skip(f"Pyodide has no {what}")


class Peer(types.ModuleType):
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return Peer(self.__name__)

    def __call__(self, *_, **__):
        pytest.skip(f"Pyodide has no {self.__name__}")


sys.modules.update({name: Peer(name) for name in PEERS.split()})
subprocess.Popen = missing("processes")
futures.ThreadPoolExecutor.map = missing("threads")
# Above the browser's own limit, so that the tests of large towns try 32-bit indices too.
limits.MAX_HOUSES = 2_000_000
