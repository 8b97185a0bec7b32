"""A wrong or jumping clock destroys nothing."""

import asyncio
import time
from datetime import UTC, datetime

import discord
import pytest

from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.reading import cards, turn_ends

YEAR = 365 * DAY
WRONG_BY = pytest.mark.parametrize("error", [-3 * YEAR, -HOUR, HOUR, 3 * YEAR])


def set_hosts_clock(patch, club, error):
    patch.setattr(time, "time", lambda: club.wire.now() + error)
    patch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(time.time(), UTC))


@WRONG_BY
async def test_deadlines_keep_their_time_when_the_hosts_clock_steps(club, monkeypatch, error):
    with monkeypatch.context() as patch:
        set_hosts_clock(patch, club, 0)
        alone, table = await club.dealt([club.cat]), await club.dealt()
        set_hosts_clock(patch, club, error)
        await asyncio.sleep(50)
        assert table.on_turn is club.ann
        await asyncio.sleep(10)
        assert table.on_turn is club.bob
        assert turn_ends(table.message) == pytest.approx(club.wire.now() + 57, abs=2)
        await asyncio.sleep(8 * MINUTE)
        assert "parked" not in alone.text
        await asyncio.sleep(MINUTE)
        assert "parked" in alone.text


@WRONG_BY
async def test_one_start_with_a_wrong_clock_deletes_nothing(club, monkeypatch, error):
    table, parked = await club.finished(), await club.dealt(1)
    await parked.leave(club.ann)
    daily = cards(await club.at().type(club.ann, "crazy8 daily"))
    before = await table.record(club.ann), await table.ranking(), await table.told(club.bob, "score")
    with monkeypatch.context() as patch:
        set_hosts_clock(patch, club, error)
        await club.restart()
        await asyncio.sleep(HOUR)
        assert cards(await club.at().type(club.ann, "crazy8 daily")) == daily
    await club.restart()
    assert (
        await table.record(club.ann),
        await table.ranking(),
        await table.told(club.bob, "score"),
    ) == before
    assert cards(await parked.press(club.ann, "Resume"))


@pytest.mark.parametrize("asleep_for", [2 * MINUTE, DAY])
async def test_a_host_that_was_suspended_costs_nobody_a_turn(club, asleep_for):
    table = await club.dealt()
    before = (await table.game()).match
    club.wire.advance(asleep_for)
    await table.press(club.bob, "My hand")
    await asyncio.sleep(50)
    assert (await table.game()).match == before
    await asyncio.sleep(10)
    assert "Bob's turn" in table.text
