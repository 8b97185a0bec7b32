"""The gateway dropping and the bot restarting."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT


@pytest.mark.parametrize("how", ["disconnect", "cut"])
async def test_a_click_made_while_the_gateway_resumes_is_played_once(day, how):
    table = await day.deal()
    getattr(day.wire.gateway, how)()
    click = await table.press(table.ann, "3♥")
    assert (day.wire.gateway.resumes, day.wire.gateway.identifies) == (1, 1)
    assert click.acknowledged
    assert await table.moves_made() == 1
    assert "Top card 3♥" in table.message.text


@pytest.mark.parametrize("seconds", [40, 900], ids=["resumed", "identified anew"])
async def test_a_gateway_outage_costs_nobody_a_turn(day, seconds):
    table, gateway = await day.deal(), day.wire.gateway
    await asyncio.sleep(40)
    gateway.reachable.clear()
    gateway.cut()
    await asyncio.sleep(seconds)
    gateway.reachable.set()
    while not day.bot.connected:
        await asyncio.sleep(1)
    await asyncio.sleep(55)
    assert (await table.moves_made(), await table.status()) == (0, "playing")
    await asyncio.sleep(20)
    assert await table.moves_made() > 0


@pytest.mark.parametrize("down_for", [1, 2 * 3600])
async def test_after_a_restart_the_cards_and_buttons_stand_and_the_turn_has_its_full_time(day, down_for):
    table = await day.deal()
    await table.press(table.ann, "3♥", wait=50)
    before, [nudge] = (await table.game()).match, table.nudges
    await day.restart(down_for)
    await asyncio.sleep(50)
    assert list(day.wire.pings) == [(table.bob.id, nudge)]
    assert (await table.game()).match == before
    await table.press(table.bob, "4♥")
    assert "Top card 4♥" in table.message.text
    assert nudge.deleted


async def test_a_move_that_the_table_never_showed_is_shown_after_a_restart(day):
    table = await day.deal()
    day.wire.faults.add("PATCH", "*", drop=True, times=100)
    await table.press(table.ann, "3♥", wait=A_MOMENT)
    await day.stop()
    day.wire.faults.clear()
    assert "Top card K♥" in table.message.text
    await day.restart()
    assert "Top card 3♥" in table.message.text
