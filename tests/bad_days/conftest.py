import logging

import pytest

from tests.bad_days.day import Day
from tests.wire import StandIn
from tests.wire.interaction import TOKEN_PREFIX
from tests.wire.shortcut import take_shortcut

_ONLY_ON_A_HAND = ("Draw", "Pass", "Hint", "More")


@pytest.fixture
async def day(clock, database, quick_start, caplog):
    """After every test: no hand was public, no limit was broken, and no log holds a token or a crash."""
    for package in ("bot", "cogs"):
        caplog.set_level(logging.DEBUG, package)
    async with StandIn(clock=clock.now, keep_log=True) as wire:
        day = Day(wire, clock, database)
        await day.start()
        yield day
        await day.stop()
    assert wire.violations == []
    public = [write.message for write in day.writes if not write.message.ephemeral]
    assert [m.text for m in public if any(b.label.startswith(_ONLY_ON_A_HAND) for b in m.buttons)] == []
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    log = "\n".join(map(logging.Formatter().format, records))
    assert wire.token not in log
    assert TOKEN_PREFIX not in log
    assert [r.getMessage() for r in records if r.levelno >= logging.ERROR and r.name != "discord.shard"] == []


@pytest.fixture
def shortcut(day, monkeypatch):
    take_shortcut(day.wire, monkeypatch)
