import asyncio
import logging

import pytest

from bot.store.keyring import Keyring
from tests.bad_days.clock import Clock
from tests.scenarios.club import Club
from tests.wire import StandIn
from tests.wire.shortcut import take_shortcut


@pytest.fixture
async def club(database, quick_start, caplog):
    """After every test: no limit of Discord's was broken, and nothing crashed."""
    with pytest.MonkeyPatch.context() as patch:
        # Months on, a float can no longer tell the loop's usual nanosecond from nothing.
        patch.setattr(asyncio.get_running_loop(), "_clock_resolution", 1e-6)
        # Every database has its own secret, which would deal other daily cards in every run.
        patch.setattr(Keyring, "daily_seed", lambda keyring, day: f"day {day}")
        async with StandIn(clock=Clock(patch).now, rate_limits=False) as wire:
            take_shortcut(wire, patch)
            club = Club(wire, database)
            await club.start()
            yield club
            await club.stop()
    assert wire.violations == []
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == club.errors_expected, [record.getMessage() for record in errors]
