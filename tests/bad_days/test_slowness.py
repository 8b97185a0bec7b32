"""A slow disk or a slow Discord: answers in time, and pictures in order."""

import asyncio

import pytest

from tests.bad_days.day import BOT_EDIT, FIRST_ANSWER, TOKEN_EDIT
from tests.wire.crowd import shows

SLOW = 4


async def test_with_a_slow_disk_every_step_is_acknowledged_and_lands_where_it_should(day):
    table = day.table()
    day.clock.disk_delay = SLOW
    day.croupier.stack(("3H 5H 7H 9H 8C KC QC", "4H 6H 10H JH 2S 3S 4S"), "KH")
    start = table.ann.command(table.channel, "crazy8 start", seats=2)
    await asyncio.sleep(15 * SLOW)
    assert table.ann.private_messages(table.channel) == []
    steps = [
        start,
        await table.press(table.bob, "Join", table.message, wait=5 * SLOW),
        await table.press(table.ann, "Deal", table.message, wait=3 * SLOW),
        await table.press(table.ann, "3♥", wait=3 * SLOW),
        await table.bob.command(table.channel, "hint"),
    ]
    await asyncio.sleep(5 * SLOW)
    assert all(step.acknowledged for step in steps)
    assert "Top card 3♥" in table.message.text
    assert "Bob's turn" in table.hand(table.ann).text
    assert "Hint: " in table.hand(table.bob).text


@pytest.mark.parametrize(
    "fault", [{"drop": True, "after": True, "times": 2}, {"drop": True, "times": 2}], ids=str
)
async def test_a_slow_start_whose_deferral_is_in_doubt_still_posts_one_public_lobby(day, fault):
    table = day.table()
    day.clock.disk_delay = 0.4
    day.wire.faults.add(*FIRST_ANSWER, **fault)
    table.ann.command(table.channel, "crazy8 start")
    await asyncio.sleep(15)
    assert shows(table.message, "Join")
    assert table.ann.private_messages(table.channel) == []


async def test_a_slow_start_posts_one_lobby_even_if_its_placeholder_cannot_be_removed(day):
    table = day.table()
    day.clock.disk_delay = 1
    day.wire.faults.add("DELETE", "/webhooks/*", drop=True, times=2)
    table.ann.command(table.channel, "crazy8 start")
    await asyncio.sleep(30)
    assert shows(table.message, "Join")


async def test_with_seven_experts_and_busy_tables_the_hand_follows_the_commit(day):
    tables = [await day.deal(people=1, hands=None, seats=8, ai="expert") for _ in range(4)]
    before = [(table.hand(table.ann).text, await table.moves_made()) for table in tables]
    day.clock.disk_delay = SLOW
    clicks = [table.ann.click(table.hand(table.ann), "Draw") for table in tables]
    await asyncio.sleep(SLOW - 0.5)
    assert all(click.acknowledged for click in clicks)
    assert [table.hand(table.ann).text for table in tables] == [text for text, _ in before]
    await asyncio.sleep(3 * SLOW)
    # A draw that brings no fit ends the turn by itself.
    drawn = [table for table in tables if not table.hand(table.ann).button("Pass").disabled]
    clicks += [table.ann.click(table.hand(table.ann), "Pass") for table in drawn]
    await asyncio.sleep(4 * SLOW)
    day.clock.disk_delay = 0
    assert all(click.acknowledged for click in clicks)
    for table, (_, moves) in zip(tables, before, strict=True):
        assert await table.moves_made() >= moves + 8
        assert f"Top card {(await table.game()).public.top.label}" in table.hand(table.ann).text


@pytest.mark.parametrize("route", [TOKEN_EDIT, BOT_EDIT], ids=["token", "bot token"])
async def test_slow_edits_delay_no_click_and_the_newest_picture_lands_last(day, route):
    table = await day.deal()
    if route is BOT_EDIT:
        await day.restart()
    day.wire.faults.add(*route, delay=6, times=2)
    for who, card in enumerate(["3♥", "4♥", "5♥", "6♥"]):
        await table.ask_for_hand(table.people[who % 2], wait=0.2)
        assert (await table.press(table.people[who % 2], card, wait=0.2)).acknowledged
    await asyncio.sleep(12)
    for message in table.message, *map(table.hand, table.people):
        assert "Top card 6♥" in message.text


async def test_an_answer_that_is_overtaken_is_drawn_again(day):
    table = await day.deal()
    day.wire.faults.add(*FIRST_ANSWER, delay=2)
    await table.press(table.ann, "Hint", wait=0.1)
    await table.press(table.ann, "3♥", wait=5)
    assert "Top card 3♥" in table.hand(table.ann).text


async def test_a_slow_answer_on_an_old_hand_does_not_take_updates_from_the_new_one(day):
    table = await day.deal()
    more = await table.more(table.bob)
    day.wire.faults.add(*FIRST_ANSWER, delay=2)
    await table.press(table.bob, "My hand", more, wait=0.1)
    await table.press(table.bob, "My hand", table.message)
    await table.press(table.ann, "3♥")
    assert "Your turn" in table.hand(table.bob).text


async def test_quick_moves_share_an_edit_of_the_table(day):
    table = await day.deal()
    edits = table.message.edits
    for who, card in enumerate(["3♥", "4♥", "5♥", "6♥", "7♥", "10♥"]):
        await table.ask_for_hand(table.people[who % 2], wait=0.05)
        await table.press(table.people[who % 2], card, wait=0.05)
    await asyncio.sleep(2)
    assert table.message.edits - edits == 2
    assert "Top card 10♥" in table.message.text
