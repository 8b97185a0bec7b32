"""More clicks than the bot can serve, and clicks that reach it too late."""

import asyncio
import time

import pytest

from bot.app import MOST_CONNECTIONS
from bot.runtime.admission import BUSY_FOR, MOST_WAITING
from tests.bad_days.day import A_MOMENT
from tests.wire.crowd import shows

YEAR = 365 * 24 * 3600


def delayed(day, seconds):
    """Make the gateway deliver everything this late."""
    dispatch, loop = day.wire.gateway.dispatch, asyncio.get_running_loop()
    day.wire.gateway.dispatch = lambda *event: loop.call_later(seconds, dispatch, *event)
    return lambda: setattr(day.wire.gateway, "dispatch", dispatch)


async def flood(day, table):
    """A stranger's clicks, all at once and far more than can wait."""
    stranger = day.wire.person("Stranger")
    day.clock.lateness = 0.01
    clicks = [stranger.click(table.message, "Rules") for _ in range(4 * MOST_WAITING)]
    await asyncio.sleep(A_MOMENT)
    day.clock.lateness = 0
    return clicks


@pytest.mark.parametrize("host_is_ahead_by", [0, 10, -10, 3 * YEAR, -3 * YEAR])
@pytest.mark.parametrize(("age", "moves"), [(2, 1), (4, 0)])
async def test_a_click_is_played_only_if_it_can_be_answered(day, monkeypatch, host_is_ahead_by, age, moves):
    monkeypatch.setattr(time, "time", lambda: day.clock.now() + host_is_ahead_by)
    await day.restart()
    table = await day.deal()
    before = day.requests
    delayed(day, age)
    click = await table.press(table.ann, "3♥", wait=10)
    assert (await table.moves_made(), click.acknowledged, day.requests > before) == (moves, moves, moves)


async def test_a_turn_whose_click_was_dropped_gets_its_time_again_and_other_tables_do_not(day):
    heard, unheard = await day.deal(), await day.deal()
    await asyncio.sleep(45)
    restore = delayed(day, 4)
    await unheard.press(unheard.ann, "3♥", wait=30)
    restore()
    assert await heard.moves_made() > 0
    assert await unheard.moves_made() == 0
    await asyncio.sleep(60)
    assert await unheard.moves_made() > 0


async def test_nobody_elses_dropped_clicks_hold_up_a_turn(day):
    table = await day.deal()
    delayed(day, 4)
    for person in (table.bob, day.wire.person("Stranger")):
        await table.press(person, "Rules", table.message, wait=30)
    assert await table.moves_made() > 0


async def test_a_process_that_was_frozen_gives_the_turn_its_time_again(day):
    table = await day.deal()
    day.clock.stand_still(400)
    await asyncio.sleep(50)
    assert await table.moves_made() == 0


async def test_a_click_made_in_time_beats_a_deadline_that_passed_while_the_bot_stood_still(day):
    table = await day.deal()
    await asyncio.sleep(56)
    delayed(day, 2.3)
    table.ann.click(table.hand(table.ann), "5♥")
    day.clock.stand_still(2.2)
    await asyncio.sleep(10)
    assert "Ann played `5♥`" in table.message.text
    assert not (await table.game()).table.player(0).missed_turns


@pytest.mark.parametrize(
    ("flooded", "age", "served"), [(True, 0.7, True), (True, 0.8, False), (False, 0.8, True)]
)
async def test_only_a_swamped_bot_drops_a_click_that_is_over_three_quarters_of_a_second_old(
    day, flooded, age, served
):
    table = await day.deal()
    if flooded:
        await flood(day, table)
    delayed(day, age)
    click = await table.press(table.ann, "3♥")
    assert (click.acknowledged, await table.moves_made()) == (served, served)


async def test_a_turn_whose_click_a_swamped_bot_dropped_gets_its_time_again_and_other_tables_do_not(day):
    heard, unheard = await day.deal(), await day.deal()
    await asyncio.sleep(40)
    await flood(day, heard)
    restore = delayed(day, 1)
    await unheard.press(unheard.ann, "3♥", wait=50)
    restore()
    assert await heard.moves_made() > 0
    assert await unheard.moves_made() == 0
    await unheard.press(unheard.ann, "3♥")
    assert "Ann played `3♥`" in unheard.message.text
    assert not (await unheard.game()).table.player(0).missed_turns


async def test_a_flood_is_shed_in_silence_and_new_tables_wait_until_it_is_over(day):
    table, channel = await day.deal(), day.wire.channel()
    clicks = await flood(day, table)
    assert MOST_WAITING <= sum(click.acknowledged for click in clicks) < len(clicks)
    assert not day.wire.traffic.error_codes
    assert "too busy" in (await table.bob.command(channel, "crazy8 start").private_reply()).text
    assert "too busy" in (await table.bob.command(channel, "crazy8 daily").private_reply()).text
    await table.press(table.ann, "3♥", wait=BUSY_FOR)
    assert await table.moves_made() == 1
    assert shows(await table.bob.command(channel, "crazy8 start").reply(), "Join")
    reading = day.bot.services.meters.read()
    assert reading.clicks_dropped == sum(not click.acknowledged for click in clicks)
    assert (reading.tables_turned_away, reading.turns_a_minute) == (2, 1)


async def test_one_id_from_the_future_silences_the_bot_only_for_seconds(day):
    table = await day.deal(people=1)
    day.bot.services.clock.observe(day.clock.now() + 600)
    clicks = [await table.press(table.ann, "Hint", wait=4) for _ in range(6)]
    assert [click.acknowledged for click in clicks] == [False] * 3 + [True] * 3


async def test_a_discord_that_hangs_uses_up_no_more_than_the_bounded_connections(day):
    table, stranger = await day.deal(), day.wire.person("Stranger")
    hanging = day.wire.faults.add("POST", "/interactions/*", delay=60, times=10_000)
    for _ in range(MOST_CONNECTIONS // 50 + 2):
        for _ in range(50):
            stranger.click(table.message, "Rules")
        await asyncio.sleep(0.1)
    await asyncio.sleep(A_MOMENT)
    assert MOST_CONNECTIONS / 2 < 10_000 - hanging.times <= MOST_CONNECTIONS
    day.wire.faults.clear()
