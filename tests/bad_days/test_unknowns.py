"""Matches under each way that Discord might behave where its documentation is silent."""

import asyncio
from dataclasses import fields

import pytest

from bot.publish.card_emoji import upload_deck
from tests.bad_days.matches import (
    give_card_pictures,
    join_and_deal,
    newest,
    open_lobby,
    play_out,
    table_in,
    take_turn,
)
from tests.effort import THOROUGH
from tests.wire.crowd import is_nudge, shows, tables_in
from tests.wire.rates import Rate
from tests.wire.state import PRIVATE_THREAD
from tests.wire.unknowns import Unknowns

SWITCHES = [
    *((field.name, True) for field in fields(Unknowns) if field.default is False),
    ("click_on_a_bot_post_gets", 10008),
    ("click_on_a_bot_post_gets", 50005),
    ("clicks_are_lost_for", 1.5),
    ("late_update_after", 5),
    ("automod_blocks", ("Bob",)),
]
SERVER, THREAD, INSTALL = "server", "strict private thread", "user install"
# A switch is played with the bot token and without it, unless it is about one kind of place or the same in all.
ONLY_IN = {
    "click_on_a_bot_post_gets": SERVER,
    "token_edits_count_in_the_channel": SERVER,
    "token_edits_count_as_old": SERVER,
    "custom_emoji_count_as_one": SERVER,
    "text_counts_in_utf16": SERVER,
    "token_uploads_need_attach_files": THREAD,
    "containers_need_embed_links": THREAD,
    "slow_mode_binds_apps": THREAD,
    "private_threads_shut_the_bot_out": THREAD,
    "buttons_are_dead_in_archived_threads": THREAD,
    "installer_needs_external_apps": INSTALL,
    "closed_dms_shut_the_bot_out": INSTALL,
}
MATCHES = [
    (place, switch, value)
    for switch, value in SWITCHES
    for place in (
        [SERVER, THREAD, INSTALL]
        if THOROUGH
        else [ONLY_IN[switch]]
        if switch in ONLY_IN
        else [SERVER, INSTALL]
    )
]


def test_every_switch_is_played():
    assert {name for name, _ in SWITCHES} == {field.name for field in fields(Unknowns)}


def _in_a_private_thread(day):
    parent = day.wire.channel(attach_files=False, embed_links=False)
    return day.table(day.wire.thread(parent, kind=PRIVATE_THREAD, slow_mode=30))


async def _lose_the_table_in_a_restart(day, table):
    """Where the bot token can, it posts the table again."""
    await day.stop()
    day.wire.delete_message(newest(table))
    await day.start()
    give_card_pictures(day)
    await asyncio.sleep(35)
    for person in table.people:
        await table.ask_for_hand(person)
    if not tables_in(table.channel):
        table.ann.command(table.channel, "crazy8 start")
        await day.wire.until(lambda: tables_in(table.channel), 120)
        await table.press(table.ann, "My hand", newest(table))


async def _shows_the_truth(table):
    public = (await table.game()).public
    return public.outcome is not None or f"Top card {public.top.label}" in newest(table).text


@pytest.mark.usefixtures("shortcut")
@pytest.mark.parametrize(("place", "switch", "value"), MATCHES, ids=str)
async def test_an_eventful_match_and_its_rematch(day, place, switch, value):
    setattr(day.wire.unknowns, switch, value)
    give_card_pictures(day)
    table = _in_a_private_thread(day) if place == THREAD else table_in(day, place)
    await open_lobby(table, length="single", rules="bicycle")
    await join_and_deal(table)
    await asyncio.sleep(30)
    await take_turn(day, table)
    table.bob.reload()
    await take_turn(day, table)
    await _lose_the_table_in_a_restart(day, table)
    await table.press(table.bob, "My hand", newest(table))
    if table.channel.is_thread:
        day.wire.set_thread(table.channel, archived=True)
        await take_turn(day, table)
        table.ann.say(table.channel)
    for _ in range(6):
        await take_turn(day, table, wait=8)
        assert await _shows_the_truth(table) or switch == "slow_mode_binds_apps"
    assert await play_out(day, table) <= 2
    assert all(shows(table.hand(person), "Rematch") for person in table.people)

    await asyncio.sleep(30)
    await table.press(table.ann, "Rematch", newest(table))
    await table.press(table.bob, "Rematch")
    await table.press(table.ann, "Deal", newest(table))
    assert await play_out(day, table) <= 2
    assert table.nudges == []
    assert day.wire.pings
    assert all(is_nudge(ping.message) for ping in day.wire.pings)
    # Discord blocks a client for 10,000 of these in ten minutes.
    assert day.wire.traffic.statuses[401] + day.wire.traffic.statuses[403] <= 8


async def test_no_late_update_takes_a_hand_or_the_table_back(day):
    day.wire.unknowns.late_update_after = 2
    give_card_pictures(day)
    table = await day.deal()
    await table.press(table.ann, "3♥", wait=1.3)
    await table.press(table.bob, "4♥", wait=1.3)
    seen = len(day.writes)
    await asyncio.sleep(10)
    assert [write.message.text for write in day.writes[seen:]] == []
    assert "Your turn" in table.hand(table.ann).text
    assert "<:c8_4H_" in table.hand(table.ann).text


@pytest.mark.parametrize("restarted", [False, True], ids=["tokens", "no tokens"])
async def test_a_phone_shows_the_words_of_a_nudge(day, restarted):
    table = await day.deal()
    if restarted:
        await day.restart()
    await asyncio.sleep(25)
    assert [ping.notification for ping in day.wire.pings] == [f"<@{table.ann.id}>, it is your turn."]


async def test_a_recall_reaches_the_phone_even_if_automod_blocks_the_name_in_it(day):
    table = await day.deal()
    day.wire.unknowns.automod_blocks = ("Ann",)
    await asyncio.sleep(3600)
    day.wire.pings.clear()
    await table.press(table.ann, "Resume", table.message)
    [ping] = day.wire.pings
    assert ping.notification.startswith(f"<@{table.bob.id}>: Seat 1 is back")


async def test_a_hand_is_replaced_before_it_is_old_enough_for_its_edits_to_be_rationed(day):
    day.wire.unknowns.token_edits_count_as_old = True
    table = await day.deal(people=1, hands=None, seats=2)
    for _ in range(8):
        await table.press(table.ann, "Hint", wait=500)
    assert await play_out(day, table, wait=1) == 0
    assert day.wire.traffic.error_codes == {}
    assert len(table.ann.private_messages(table.channel)) == 1


async def test_a_table_that_refuses_one_clicks_token_is_not_tried_with_the_next(day):
    day.wire.unknowns.click_on_a_bot_post_gets = 50005
    table = await day.deal()
    await _lose_the_table_in_a_restart(day, table)
    for _ in range(4):
        await table.press(table.bob, "My hand", table.message)
        await take_turn(day, table)
        assert await _shows_the_truth(table)
    assert day.wire.traffic.error_codes[50005] == 1


@pytest.mark.usefixtures("shortcut")
@pytest.mark.parametrize("switch", ["text_counts_in_utf16", "custom_emoji_count_as_one"])
async def test_eight_people_with_the_longest_names_fit_however_text_is_counted(day, switch):
    setattr(day.wire.unknowns, switch, True)
    give_card_pictures(day)
    table = day.table(people=8)
    for number, person in enumerate(table.people):
        person.name = str(number) + "🎴" * 31
    await open_lobby(table, length="single", power_cards=True)
    await join_and_deal(table)
    assert await play_out(day, table) == 0


async def test_a_wait_to_sync_the_commands_does_not_hold_up_the_start(day):
    day.wire.rates.command_syncs = Rate(1, 600)
    await day.restart()
    table = await day.deal(length="single")
    await day.restart()
    assert day.wire.traffic.statuses[429] == 1
    assert await play_out(day, table) <= 2


async def test_a_match_is_played_while_the_deck_waits_to_be_uploaded(day):
    day.wire.rates.new_emoji = Rate(10, 600)
    upload = asyncio.create_task(upload_deck(day.bot))
    table = await day.deal(length="single")
    assert await play_out(day, table) == 0
    assert not upload.done()
    assert len(await upload) == len(day.wire.emojis) == 58
