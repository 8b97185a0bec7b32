"""Messages, channels, threads, servers and permissions that change under a table."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT, FIRST_ANSWER, TOKEN_EDIT
from tests.wire.crowd import table_id, tables_in

with_and_without_tokens = pytest.mark.parametrize("restarted", [False, True], ids=["tokens", "no tokens"])


@with_and_without_tokens
async def test_a_deleted_table_is_posted_again_once_and_silently(day, restarted):
    table = await day.deal()
    if restarted:
        await day.restart()
    day.wire.delete_message(table.message)
    await table.press(table.ann, "3♥")
    again = table.message
    await table.press(table.bob, "My hand", again)
    await table.press(table.bob, "4♥")
    assert table.message is again
    assert again.silent
    assert "Top card 4♥" in again.text


async def test_a_deleted_lobby_comes_back_for_the_next_start(day):
    table = await day.lobby()
    await asyncio.sleep(A_MOMENT)
    day.wire.delete_message(table.message)
    table.bob.command(table.channel, "crazy8 start")
    await asyncio.sleep(A_MOMENT)
    assert "**Ann** (host)" in table.message.text


async def test_a_deleted_hand_is_forgotten_and_a_click_on_it_gets_a_new_one(day):
    table = await day.deal()
    gone = table.hand(table.bob)
    day.wire.delete_message(gone)
    await table.press(table.ann, "3♥")
    await table.bob.click(gone, custom_id=gone.button("Hint").custom_id).private_reply()
    assert "Your turn" in table.hand(table.bob).text


@pytest.mark.parametrize("buried", [False, True])
async def test_a_table_is_posted_again_at_a_new_deal_only_if_it_is_buried(day, buried):
    table = await day.deal(hands=None, seats=2)
    old = table.message
    if buried:
        table.bob.say(table.channel)
    await table.finish_deal()
    assert table.message is old
    for person in table.people:
        await table.press(person, "Next deal")
    assert old.deleted is buried
    assert table.channel.messages[-1] is table.message
    assert "deal 2" in table.message.text


def _delete_channel(wire, thread):
    wire.delete_channel(thread.parent)


def _delete_thread(wire, thread):
    wire.delete_channel(thread)


def _remove_bot(wire, thread):
    wire.remove_bot(thread.guild)


@pytest.mark.parametrize("lose", [_delete_channel, _delete_thread, _remove_bot])
async def test_a_table_ends_with_its_place_and_others_play_on(day, lose):
    table = await day.deal(day.wire.thread(day.wire.channel(day.wire.guild())))
    other = await day.deal()
    lose(day.wire, table.channel)
    await other.press(other.ann, "3♥")
    assert await table.status() == "ended"
    assert "Top card 3♥" in other.message.text
    assert await day.falls_silent()


@pytest.mark.parametrize(("lose", "status"), [(_delete_thread, "ended"), (_remove_bot, "parked")])
async def test_a_place_lost_while_the_bot_was_down_costs_one_refused_request(day, lose, status):
    table = await day.deal(day.wire.thread(day.wire.channel(day.wire.guild())))
    await day.stop()
    lose(day.wire, table.channel)
    await day.start()
    assert await day.falls_silent()
    assert await table.status() == status
    assert sum(day.wire.traffic.error_codes.values()) == 1


async def test_a_server_that_is_only_unavailable_keeps_its_tables(day):
    table = await day.deal()
    day.wire.remove_bot(table.channel.guild, outage=True)
    await table.press(table.ann, "3♥")
    assert "Top card 3♥" in table.message.text


@with_and_without_tokens
async def test_a_move_in_an_archived_thread_reopens_it_with_one_table_and_a_hand(day, restarted):
    table = await day.deal(day.wire.thread(day.wire.channel()))
    if restarted:
        await day.restart()
    day.wire.set_thread(table.channel, archived=True)
    click = await table.press(table.ann, "3♥")
    assert click.acknowledged
    assert not table.channel.archived
    assert "Top card 3♥" in table.message.text
    assert "Top card 3♥" in table.hand(table.ann).text


async def test_a_locked_thread_parks_its_table_until_it_is_unlocked(day):
    table = await day.deal(day.wire.thread(day.wire.channel()))
    day.wire.set_thread(table.channel, archived=True, locked=True)
    await table.press(table.ann, "3♥")
    assert await table.status() == "parked"
    assert await day.falls_silent()
    day.wire.set_thread(table.channel, archived=False, locked=False)
    await table.press(table.bob, "My hand", table.message)
    for person in table.people:
        await table.press(person, "Resume", table.message)
    assert "Top card 3♥" in table.message.text
    assert "Your turn" in table.hand(table.bob).text


async def test_names_that_automod_blocks_give_way_to_seat_numbers(day):
    table = await day.deal()
    day.wire.faults.add(TOKEN_EDIT[0], "/webhooks/*/@original", code=200000)
    await table.press(table.ann, "3♥")
    assert "👉 **Seat 2**" in table.message.text
    assert "Ann" not in table.message.text


async def test_a_lobby_that_automod_blocks_is_answered_without_names(day):
    table = day.table()
    day.wire.faults.add(*FIRST_ANSWER, code=200000)
    start = table.ann.command(table.channel, "crazy8 start")
    await asyncio.sleep(A_MOMENT)
    assert start.acknowledged
    assert "Seat 1" in table.message.text


async def test_a_table_that_automod_blocks_even_without_names_is_played_from_the_hands(day):
    table = await day.deal()
    day.wire.faults.add(TOKEN_EDIT[0], f"/webhooks/*{table_id(table.message)}/*", code=200000, times=1000)
    await table.press(table.ann, "3♥", wait=15)
    assert day.wire.traffic.error_codes[200000] == 2
    assert "Your turn" in table.hand(table.bob).text


NEEDED = [
    (False, "view_channel", "View Channel"),
    (False, "send_messages", "Send Messages"),
    (True, "send_messages_in_threads", "Send Messages in Threads"),
]


@pytest.mark.parametrize(("in_thread", "permission", "name"), NEEDED)
async def test_a_start_without_a_permission_names_it_and_leaves_the_channel_free(
    day, in_thread, permission, name
):
    channel = day.wire.channel(**{permission: False})
    table = day.table(day.wire.thread(channel) if in_thread else channel)
    told = await table.ann.command(table.channel, "crazy8 start").private_reply()
    assert f"**{name}**" in told.text
    assert tables_in(table.channel) == []
    channel.permissions.update(**{permission: True})
    assert "**Bob** (host)" in (await table.bob.command(table.channel, "crazy8 start").reply()).text


async def test_a_table_needs_neither_embeds_nor_files(day):
    table = await day.deal(day.wire.channel(embed_links=False, attach_files=False))
    await day.restart()
    await table.press(table.ann, "3♥")
    assert "Top card 3♥" in table.message.text
    assert not day.wire.traffic.error_codes


@pytest.mark.parametrize(("in_thread", "permission", "name"), NEEDED)
async def test_a_permission_lost_in_play_is_named_on_the_hand_until_it_is_back(
    day, in_thread, permission, name
):
    channel = day.wire.channel()
    table = await day.deal(day.wire.thread(channel) if in_thread else channel)
    await day.restart()
    channel.permissions.update(**{permission: False})
    await table.press(table.ann, "3♥")
    assert f"**{name}**" in table.hand(table.ann).text
    assert ("Top card 3♥" in table.message.text) is (permission != "view_channel")
    assert day.wire.traffic.statuses[403] == 0
    channel.permissions.update(**{permission: True})
    await table.ask_for_hand(table.bob)
    assert name not in table.hand(table.bob).text
    assert "Top card 3♥" in table.message.text


async def test_a_lobby_that_cannot_be_posted_in_its_thread_does_not_hold_it(day):
    table = await day.lobby()
    busy = await table.bob.command(table.channel, "crazy8 start").private_reply()
    day.wire.faults.add("POST", "/channels/*/messages", code=50013, times=100)
    await table.press(table.bob, "New table", busy)
    [thread] = table.channel.threads
    assert await day.bot.services.lobbies.live_in(thread.id) is None
    assert day.wire.traffic.statuses[403] == 1
