"""Threads for further tables, and Discord's limits on them."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT
from tests.wire.crowd import shows, tables_in
from tests.wire.rates import Rate
from tests.wire.state import ANNOUNCEMENTS


async def ask_for_a_thread(day, channel, name="Cat", wait=A_MOMENT):
    """Press New table in a channel, which is made busy if it is not."""
    await day.wire.person("Host").command(channel, "crazy8 start").reply()
    person = day.wire.person(name)
    busy = await person.command(channel, "crazy8 start").private_reply()
    person.click(busy, "New table")
    await asyncio.sleep(wait)
    return person


def told(person, channel):
    return "\n".join(message.text for message in person.private_messages(channel))


async def test_an_announcement_channel_is_offered_no_thread(day):
    table = await day.lobby(day.wire.channel(kind=ANNOUNCEMENTS))
    assert not shows(await table.bob.command(table.channel, "crazy8 start").private_reply(), "New table")


async def test_whoever_waits_for_a_thread_is_told_and_then_gets_it(day):
    day.wire.rates.new_threads, channel = Rate(1, 300), day.wire.channel()
    await ask_for_a_thread(day, channel)
    dan = await ask_for_a_thread(day, channel, "Dan")
    assert "few minutes" in told(dan, channel)
    await asyncio.sleep(300)
    _, thread = channel.threads
    assert told(dan, channel) == f"Your table is ready in <#{thread.id}>."
    assert "**Dan** (host)" in tables_in(thread)[-1].text


async def test_a_server_with_all_the_threads_it_can_hold_says_so(day):
    channel = day.wire.channel()
    day.wire.thread(channel)
    channel.guild.most_active_threads = 1
    assert "as many active threads" in told(await ask_for_a_thread(day, channel), channel)


async def test_a_thread_is_archived_as_soon_as_discord_allows(day):
    channel = day.wire.channel()
    await ask_for_a_thread(day, channel)
    assert [thread.archive_after for thread in channel.threads] == [60]


async def test_a_thread_whose_table_ended_a_while_ago_is_used_again_by_one_of_two_who_ask(day):
    channel = day.wire.channel()
    await ask_for_a_thread(day, channel)
    await asyncio.sleep(25 * 60)
    await day.restart()
    await asyncio.gather(*(ask_for_a_thread(day, channel, name) for name in ("Dan", "Eve")))
    lobbies = [tables_in(thread)[-1].text for thread in channel.threads]
    assert sorted("**Dan** (host)" in text for text in lobbies) == [False, True]
    assert sorted("**Eve** (host)" in text for text in lobbies) == [False, True]


@pytest.mark.parametrize("kept_by", ["a parked table", "a table that just ended", "a lock", "its owner"])
async def test_a_thread_that_is_not_free_is_left_alone(day, kept_by):
    channel = day.wire.channel()
    cat = await ask_for_a_thread(day, channel)
    [thread] = channel.threads
    if kept_by == "a parked table":
        cat.click(tables_in(thread)[-1], "Deal")
    await asyncio.sleep((11 if kept_by == "a table that just ended" else 25) * 60)
    thread.owner_id = cat.id if kept_by == "its owner" else thread.owner_id
    thread.locked = kept_by == "a lock"
    await day.restart()
    await ask_for_a_thread(day, channel, "Dan")
    assert "**Dan** (host)" in tables_in(channel.threads[1])[-1].text


async def test_a_nudge_is_removed_from_a_thread_that_was_archived_meanwhile(day):
    table = await day.deal(day.wire.thread(day.wire.channel()))
    await asyncio.sleep(21)
    [nudge] = table.nudges
    day.wire.set_thread(table.channel, archived=True)
    await asyncio.sleep(45)
    assert nudge.deleted
