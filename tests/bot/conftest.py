import asyncio
import time

import pytest
import simcord

from bot.app import CrazyEights
from bot.demo.simulation import simulated
from bot.runtime.settings import Settings
from tests.bad_days.clock import Clock
from tests.bot.harness import Croupier, Room
from tests.wire import StandIn


@pytest.fixture
def pictures():
    return False


@pytest.fixture
async def simcord_clock():
    """simcord gives the bot five real seconds to go quiet, and fires its timers in real time too."""
    with pytest.MonkeyPatch.context() as patch:
        Clock(patch, tells_the_date=False)
        patch.setattr(simcord._dpy_internals, "_REAL_MONOTONIC", time.monotonic)
        # By default it waits 50 ms after every action to see if the bot has gone quiet.
        patch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
        yield


@pytest.fixture
async def room(simcord_clock, pictures, database, quick_start, caplog):
    opened, done = asyncio.Future(), asyncio.Event()

    # simcord must be entered and left in one task, and a fixture's two halves are not.
    async def host():
        croupier = Croupier(1)
        async with simulated(database, ("Ann", "Bob", "Cat", "Dan"), croupier, pictures=pictures) as world:
            opened.set_result(Room(world, croupier))
            await done.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    room = (opened if opened.done() else hosting).result()
    yield room
    done.set()
    await hosting
    faults = [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert bool(faults) == room.faults_expected, faults


@pytest.fixture
async def wire(clock):
    async with StandIn(clock=clock.now, rate_limits=False) as wire:
        yield wire
    assert wire.violations == []


@pytest.fixture
async def running(wire, database):
    """The real bot against the wire-level stand-in, which can send what simcord cannot."""
    async with wire.running(CrazyEights(Settings(database, pictures=False), Croupier(1), spacing=0)) as bot:
        yield bot
