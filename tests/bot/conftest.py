import asyncio

import pytest
import simcord

from bot.simulation import simulated
from tests.bot.harness import Croupier, Room


@pytest.fixture
async def room(tmp_path, monkeypatch, caplog):
    # By default simcord waits 50 ms after every action to see if the bot has gone quiet.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.001)
    opened, done = asyncio.Future(), asyncio.Event()

    # simcord must be entered and left in one task, and a fixture's two halves are not.
    async def host():
        croupier = Croupier(1)
        async with simulated(tmp_path / "crazy8.db", ("Ann", "Bob", "Cat", "Dan"), croupier) as world:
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
