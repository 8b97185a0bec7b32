"""429s, 5xx replies and dropped connections, on every route."""

import asyncio
import math

import pytest

from tests.bad_days.day import BOT_EDIT, BOT_POST, FIRST_ANSWER, FOLLOW_UP, SOLO_LAG, TOKEN_EDIT

PASSING = {
    "429": {"status": 429, "retry_after": 1},
    "500": {"status": 500},
    "503": {"status": 503},
    "502 after taking effect": {"status": 502, "after": True},
    "dropped": {"drop": True},
    "dropped after taking effect": {"drop": True, "after": True},
}
any_passing_fault = pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)


@any_passing_fault
async def test_one_failure_on_any_route_costs_a_move_nothing(day, fault):
    table = await day.deal()
    for moves, (route, card) in enumerate([(FIRST_ANSWER, "3♥"), (TOKEN_EDIT, "4♥"), (BOT_EDIT, "5♥")], 1):
        if route is BOT_EDIT:
            await day.restart()
        player = table.ann if moves % 2 else table.bob
        struck = day.wire.faults.add(*route, times=2 if route is TOKEN_EDIT else 1, **fault)
        click = await table.press(player, card, wait=8)
        assert (struck.times, click.acknowledged, await table.moves_made()) == (0, True, moves)
        assert f"Top card {card}" in table.message.text
        assert f"Top card {card}" in table.hand(player).text
        assert route is BOT_EDIT or f"Top card {card}" in table.hand(table.ann).text


@any_passing_fault
async def test_a_start_and_a_join_survive_a_failed_answer(day, fault):
    table = day.table()
    day.wire.faults.add(*FIRST_ANSWER, **fault)
    table.ann.command(table.channel, "crazy8 start")
    await asyncio.sleep(8)
    day.wire.faults.add(*FOLLOW_UP, **fault)
    await table.press(table.bob, "Join", table.message, wait=8)
    await table.press(table.ann, "Deal", table.message)
    assert "Top card" in table.message.text
    assert "Top card" in table.hand(table.bob).text


@any_passing_fault
async def test_a_table_posted_by_bot_token_through_a_failure_appears_once(day, fault):
    table = await day.deal()
    await day.stop()
    day.wire.delete_message(table.message)
    struck = day.wire.faults.add(*BOT_POST, **fault)
    await day.start()
    await asyncio.sleep(10)
    assert struck.times == 0
    assert table.message.id == (await table.game()).table.message_id


@pytest.mark.parametrize("after", [False, True])
async def test_a_table_and_a_nudge_posted_through_a_dropped_connection_appear_once(day, after):
    table = await day.deal()
    day.wire.delete_message(table.message)
    day.wire.faults.add(*FOLLOW_UP, drop=True, after=after)
    await table.press(table.ann, "3♥", wait=8)
    assert "Top card 3♥" in table.message.text
    await table.press(table.bob, "Hint")
    day.wire.faults.add(*FOLLOW_UP, drop=True, after=after)
    await asyncio.sleep(20)
    assert len(table.nudges) == 1
    await table.press(table.bob, "4♥")
    assert table.nudges == []


async def test_a_nudge_that_discord_py_posts_twice_goes_when_it_is_pressed(day):
    table = await day.deal()
    day.wire.faults.add(*FOLLOW_UP, status=502, after=True)
    await asyncio.sleep(22)
    spare, nudge = table.nudges
    # Not by Ann, whose every press removes the nudge itself.
    await table.press(table.bob, "My hand", spare, wait=8)
    assert table.nudges == [nudge]
    assert spare.deleted


async def test_a_deferral_that_arrived_unconfirmed_does_not_turn_the_table_into_a_hand(day):
    table = await day.deal()
    await day.restart()
    day.wire.faults.add(*FIRST_ANSWER, drop=True, after=True, times=2)
    click = await table.press(table.bob, "My hand", table.message)
    await table.press(table.ann, "3♥")
    assert "Your turn" in click.private.text
    assert "👉 **Bob**" in table.message.text


async def test_an_answer_that_arrived_unconfirmed_is_not_mistaken_for_the_table(day):
    table = await day.deal()
    day.wire.delete_message(table.message)
    day.wire.faults.add(*FIRST_ANSWER, drop=True, after=True, times=2)
    await table.press(table.ann, "3♥", wait=8)
    assert "👉 **Bob**" in table.message.text
    assert "Bob's turn" in table.hand(table.ann).text


async def test_a_move_whose_answer_comes_too_late_stands_and_is_shown(day):
    table = await day.deal()
    day.wire.faults.add(*FIRST_ANSWER, delay=4)
    click = await table.press(table.ann, "3♥", wait=8)
    assert not click.acknowledged
    assert "Top card 3♥" in table.message.text
    assert "Top card 3♥" in table.hand(table.ann).text


@pytest.mark.parametrize("fault", [PASSING[name] for name in ("429", "500", "503", "dropped")], ids=str)
async def test_a_failure_that_lasts_is_not_retried_for_ever_and_the_next_click_repairs_it(day, fault):
    table = await day.deal()
    day.wire.faults.add("*", "*", times=math.inf, **fault)
    await table.press(table.ann, "3♥")
    assert await day.falls_silent()
    day.wire.faults.clear()
    await table.press(table.ann, "My hand", table.channel.messages[0], wait=8)
    assert "is parked" in table.message.text
    for person in table.people:
        await table.press(person, "Resume", table.message, wait=8)
    assert table.message.text.count(f"Top card {(await table.game()).public.top.label}") == 1
    assert await table.status() == "playing"


@pytest.mark.parametrize(
    "fault", [{"status": 429, "retry_after": 300}, {"status": 500}, {"drop": True}, {"delay": 200}], ids=str
)
async def test_a_channel_in_trouble_holds_up_neither_its_own_clicks_nor_another_table(day, fault):
    troubled, other = await day.deal(), await day.deal()
    await day.restart()
    day.wire.faults.add("*", f"/channels/{troubled.channel.id}*", times=math.inf, **fault)
    for who, card in enumerate(["3♥", "4♥", "5♥"]):
        for table in troubled, other:
            await table.ask_for_hand(table.people[who % 2], wait=0.1)
            click = await table.press(table.people[who % 2], card, wait=2)
            assert click.latency < 0.1
        assert f"Top card {card}" in other.message.text
    assert "Top card K♥" in troubled.message.text


async def test_tables_that_meet_the_global_rate_limit_all_catch_up(day):
    tables = [await day.deal(people=1) for _ in range(4)]
    await day.restart()
    day.wire.rates.overall = day.wire.rates.overall._replace(requests=1)
    for table in tables:
        table.ann.click(table.hand(table.ann), "3♥")
    await asyncio.sleep(SOLO_LAG + 10)
    assert day.wire.traffic.statuses[429]
    assert all("Ann played `3♥`" in table.message.text for table in tables)
