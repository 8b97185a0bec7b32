"""How soon each message shows a move, and which moves share an edit."""

import asyncio
import gc

import discord
import pytest

from bot.runtime.admission import MOST_WAITING
from tests.bad_days.day import SOLO_LAG, THREE_HANDS, TOKEN_EDIT
from tests.bad_days.matches import join_and_deal, open_lobby, table_in
from tests.wire.crowd import shows

AT_ONCE, WITH_COMPANY, WAITING_HAND = 0.5, 2, 5
FOUR_HANDS = ("3H 2H QH 8C KC", "4H 6H 2S 3S 4S", "7H 9H 5S 6S 7S", "5H 10H 9S 10S JS")


async def test_a_solo_table_shows_several_moves_with_one_edit_within_fifteen_seconds(day):
    table = await day.deal(people=1)
    edits, first = table.message.edits, day.clock.now()
    for _ in range(3):
        assert (await table.move(wait=2)).latency < 0.1
    await asyncio.sleep(first + SOLO_LAG - day.clock.now())
    assert table.message.edits == edits + 1
    assert f"Top card {(await table.game()).public.top.label}" in table.message.text


async def test_steady_play_never_puts_a_solo_tables_edit_off(day):
    table = await day.deal(people=1, hands=None)
    for _ in range(2):
        edits, first = table.message.edits, day.clock.now()
        while day.clock.now() < first + SOLO_LAG - 1:
            await table.move(wait=1)
        assert table.message.edits > edits


@pytest.mark.parametrize("news", ["a newcomer", "a press on the table", "leaving"])
async def test_a_solo_table_catches_up_at_once_when_it_has_news(day, news):
    table = await day.deal(people=1)
    await table.press(table.ann, "3♥", wait=AT_ONCE)
    before = table.message.text
    if news == "leaving":
        await table.press(table.ann, "Leave", await table.more(table.ann), wait=WITH_COMPANY)
    else:
        person, label = (day.wire.person("Bob"), "Join") if news == "a newcomer" else (table.ann, "My hand")
        await table.press(person, label, table.message, wait=WITH_COMPANY)
    assert table.message.text != before
    assert "Top card K♥" not in table.message.text


async def test_the_end_of_a_solo_match_shows_at_once(day):
    table = await day.deal(people=1, length="single")
    while not shows(table.hand(table.ann), "Rematch"):
        await table.move(wait=0.1)
    await asyncio.sleep(WITH_COMPANY)
    assert shows(table.message, "Rematch")


async def test_a_waiting_hand_follows_within_five_seconds_and_the_next_hand_at_once(day):
    table = await day.deal(people=3, hands=THREE_HANDS)
    await table.press(table.ann, "3♥", wait=AT_ONCE)
    assert "Your turn" in table.hand(table.bob).text
    await asyncio.sleep(WITH_COMPANY - AT_ONCE)
    assert "Top card 3♥" in table.message.text
    await asyncio.sleep(WAITING_HAND - WITH_COMPANY)
    assert "Top card 3♥" in table.hand(table.people[2]).text


async def test_a_waiting_hand_skips_quick_moves_and_is_right_when_its_turn_comes(day):
    table = await day.deal(people=4, hands=FOUR_HANDS)
    *others, dan = table.people
    edits = table.hand(dan).edits
    for person, card in zip(others, ("3♥", "4♥", "7♥"), strict=True):
        await table.press(person, card, wait=AT_ONCE)
    assert table.hand(dan).edits == edits + 1
    assert all(words in table.hand(dan).text for words in ("Your turn", "Top card 7♥", "Bob played `4♥`"))


@pytest.mark.parametrize(("card", "told"), [("2♥", "Ann made you draw"), ("Q♥", "Ann skipped you")])
async def test_a_waiting_hand_shows_at_once_what_was_done_to_it(day, card, told):
    table = await day.deal(people=4, hands=FOUR_HANDS, power_cards=True)
    [button] = [each for each in table.hand(table.ann).buttons if each.label.startswith(card)]
    await table.press(table.ann, button.label, wait=AT_ONCE)
    assert told in table.hand(table.bob).text


async def test_someone_whose_hand_is_out_of_reach_is_mentioned_at_once_though_an_edit_was_waiting(day):
    table = await day.deal(people=4, hands=FOUR_HANDS)
    ann, bob, cat, dan = table.people
    day.wire.faults.add(*TOKEN_EDIT, code=50027, times=4)
    await table.press(ann, "3♥", wait=WAITING_HAND + 1)
    for person in bob, cat:
        await table.ask_for_hand(person)
    for person, card in (bob, "4♥"), (cat, "7♥"):
        await table.press(person, card, wait=AT_ONCE)
    assert "Top card K♥" in table.hand(dan).text
    [nudge] = table.nudges
    assert f"<@{dan.id}>" in nudge.text


async def test_a_draw_that_others_do_not_see_brings_no_edit_forward(day):
    table = await day.deal(people=3, hands=THREE_HANDS)
    ann, _, cat = table.people
    await day.restart()
    await table.ask_for_hand(ann)
    await table.press(cat, "😈", await table.more(cat))
    written = len(day.writes)
    await table.press(ann, "Draw", wait=WAITING_HAND + 1)
    assert "Your turn" in table.hand(ann).text
    assert {write.message.viewer for write in day.writes[written:]} == {ann}


async def test_a_solo_table_does_not_wait_until_it_cannot_remove_its_old_message(day):
    table = table_in(day, "group DM")
    table.people, began = [table.ann], day.clock.now()
    await open_lobby(table)
    await join_and_deal(table)
    for at in 400, 860:
        await asyncio.sleep(began + at - day.clock.now())
        await table.move()
    await asyncio.sleep(SOLO_LAG)
    assert table.message.created >= began + 860


async def test_a_clean_stop_first_makes_the_edits_that_are_waiting(day):
    solo = await day.deal(people=1)
    table = await day.deal(people=3, hands=THREE_HANDS)
    for each in solo, table:
        await each.press(each.ann, "3♥", wait=AT_ONCE)
    await day.stop()
    assert "Ann played `3♥`" in solo.message.text
    assert "Top card 3♥" in table.hand(table.people[2]).text


async def test_a_busy_bot_puts_off_waiting_hands_alone(day):
    table = await day.deal(people=3, hands=THREE_HANDS)
    day.clock.lateness = 0.03
    await table.press(table.ann, "3♥", wait=WITH_COMPANY)
    assert "Your turn" in table.hand(table.bob).text
    assert "Top card 3♥" in table.message.text
    await asyncio.sleep(WAITING_HAND)
    assert "Top card K♥" in table.hand(cat := table.people[2]).text
    await table.press(table.bob, "4♥", wait=WITH_COMPANY)
    assert "Your turn" in table.hand(cat).text


async def test_a_single_stall_does_not_make_a_solo_table_late(day):
    table = await day.deal(people=1)
    await table.press(table.ann, "3♥", wait=13)
    day.clock.stand_still(0.8)
    await asyncio.sleep(SOLO_LAG - 13.8)
    assert "Ann played `3♥`" in table.message.text


async def test_a_table_waits_while_clicks_are_being_dropped(day):
    table, stranger = await day.deal(), day.wire.person("Zoe")
    for _ in range(3 * MOST_WAITING):
        stranger.click(table.message, "Rules")
    await table.press(table.ann, "3♥", wait=WITH_COMPANY)
    assert day.bot.services.meters.clicks_dropped
    assert "Your turn" in table.hand(table.bob).text
    assert "Top card K♥" in table.message.text
    await asyncio.sleep(SOLO_LAG)
    assert "Top card 3♥" in table.message.text


async def test_an_overloaded_bot_answers_clicks_first_and_still_updates_the_table(day):
    table = await day.deal(people=1)
    await table.press(table.ann, "3♥")
    day.clock.lateness = 0.3
    await asyncio.sleep(SOLO_LAG)
    assert "Top card K♥" in table.message.text
    await asyncio.sleep(40)
    assert "Ann played `3♥`" in table.message.text


async def test_a_match_leaves_nothing_that_only_a_full_collection_would_free(day):
    def interactions():
        return sum(type(each) is discord.Interaction for each in gc.get_objects())

    collects = gc.isenabled()
    gc.disable()
    try:
        before = interactions()
        table = await day.deal(people=1, length="single")
        assert interactions() > before
        while not shows(table.hand(table.ann), "Rematch"):
            await table.move(wait=0.1)
        await asyncio.sleep(60)
        assert interactions() == before
    finally:
        if collects:
            gc.enable()
