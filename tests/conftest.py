import asyncio
import gc
import os
import socket

import hypothesis
import pytest
from discord.app_commands import CommandTree
from hypothesis.internal.conjecture import providers

from bot.store.database import Database
from tests.bad_days.clock import Clock
from tests.luck import SEED, seeded
from tests.scratch import scratch_folder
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


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    # The soak and the tests of processes mostly wait, and the cores should not wait with them.
    return (os.cpu_count() or 1) + 2


def pytest_collection_modifyitems(items):
    # The longest test must not be the last to start.
    items.sort(key=lambda item: item.path.name != "test_short_soak.py")


def pytest_collection_finish():
    # Full collections would otherwise visit every module and test, again and again.
    gc.freeze()
    gc.set_threshold(50_000, 5, 20)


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


@pytest.fixture
def database():
    with scratch_folder() as folder:
        yield folder / "crazy8.db"


@pytest.fixture(scope="session")
def _new_database():
    async def create(path):
        await (database := Database(path)).open()
        await database.close()
        return path.read_bytes()

    with scratch_folder() as folder, seeded(SEED):
        return asyncio.run(create(folder / "crazy8.db"))


@pytest.fixture
def quick_start(database, _new_database, monkeypatch):
    """A bot finds its database made, and describes its commands in English alone. Other tests cover both."""

    async def no_translator(tree, translator):
        pass

    database.write_bytes(_new_database)
    monkeypatch.setattr(CommandTree, "set_translator", no_translator)
