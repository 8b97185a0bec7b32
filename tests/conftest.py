import os
import socket

import hypothesis
import pytest
from hypothesis.internal.conjecture import providers

from tests.bad_days.clock import Clock
from tests.luck import SEED, seeded
from tests.wire.loopback import only_loopback

# The order of sets, in the workers that `make test` starts and in every bot process.
os.environ.setdefault("PYTHONHASHSEED", SEED)
hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _stay_on_this_machine(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback(socket.getaddrinfo))


@pytest.fixture(autouse=True)
def _leave_nothing_to_luck(monkeypatch):
    # hypothesis would draw constants from whichever modules the tests before this one had imported.
    if hasattr(providers, "_get_local_constants"):
        monkeypatch.setattr(providers, "_get_local_constants", lambda: providers._local_constants)
    with seeded(SEED):
        yield


@pytest.fixture
async def clock():
    """Time that passes only while nothing has work to do, so that no machine is too slow."""
    with pytest.MonkeyPatch.context() as patch:
        yield Clock(patch)
