"""Guests of someone who installed the app, servers that installed only its commands, and closed DMs."""

import asyncio

import pytest

from tests.bad_days.day import SOLO_LAG
from tests.bad_days.matches import join_and_deal, newest, open_lobby, play_out, table_in, take_turn
from tests.wire.crowd import shows, tables_in
from tests.wire.state import SERVER_INSTALL, USER_INSTALL


@pytest.mark.usefixtures("shortcut")
@pytest.mark.parametrize("place", ["group DM", "user install", "commands only"])
@pytest.mark.parametrize("pressed_on", ["table", "hand"])
async def test_a_guest_plays_a_match_and_opens_its_rematch_with_no_warning_and_no_bot_token(
    day, place, pressed_on
):
    table, before = table_in(day, place), day.wire.traffic.bot_requests
    await open_lobby(table, length="single")
    await join_and_deal(table)
    assert await play_out(day, table) == 0
    first = (await table.game()).table
    await table.press(table.bob, "Rematch", newest(table) if pressed_on == "table" else None)
    await table.press(table.ann, "Rematch")
    await table.press(table.bob, "Deal", newest(table))
    await asyncio.sleep(21)
    assert len(table.nudges) == 1
    assert await play_out(day, table) == 0
    second = (await table.game()).table
    assert (second.rematch_of, second.location) == (first.id, first.location)
    assert [write.message.text for write in day.writes if "⚠️" in write.message.text] == []
    assert day.wire.traffic.bot_requests == before
    assert day.wire.traffic.error_codes == {}


async def test_a_server_that_installed_the_commands_needs_no_use_external_apps(day):
    table = table_in(day, "commands only")
    table.ann.permissions.use_external_apps = False
    await open_lobby(table)
    assert "**Ann** (host)" in table.message.text
    assert not shows(await table.bob.command(table.channel, "crazy8 start").reply(), "New table")


async def test_a_table_uses_the_bot_token_once_its_server_adds_the_bot(day):
    table = table_in(day, "commands only")
    await open_lobby(table)
    await join_and_deal(table)
    table.channel.guild.has_bot = True
    await day.restart()
    message = table.message
    await take_turn(day, table)
    assert table.message is message
    assert f"Top card {(await table.game()).public.top.label}" in message.text


def _hidden_tables(day):
    return [w for w in day.writes if w.kind == "post" and w.message.ephemeral and shows(w.message, "Rules")]


@pytest.mark.parametrize("installer_decides", [False, True])
async def test_a_guest_without_use_external_apps_never_turns_the_table_private(day, installer_decides):
    day.wire.unknowns.installer_needs_external_apps = installer_decides
    table = table_in(day, "user install")
    table.bob.permissions.use_external_apps = False
    await open_lobby(table)
    await join_and_deal(table)
    # Bob's is always the latest click, until every token of the first minutes has expired.
    for _ in range(24):
        await take_turn(day, table, wait=0.1)
        await table.ask_for_hand(table.bob, wait=45)
        assert table.message.id == (await table.game()).table.message_id
    await take_turn(day, table)
    assert f"Top card {(await table.game()).public.top.label}" in table.message.text
    assert [w.message.text for w in _hidden_tables(day) if "Top card" in w.message.text] == []
    assert [ping for ping in day.wire.pings if ping.message.ephemeral] == []


async def test_a_post_that_comes_back_private_unforeseen_is_taken_back_and_the_table_stays(day):
    day.wire.unknowns.installer_needs_external_apps = True
    table = table_in(day, "user install")
    await open_lobby(table)
    await join_and_deal(table)
    message = table.message
    table.ann.permissions.use_external_apps = False
    await day.restart()
    for _ in range(3):
        await table.ask_for_hand(table.bob)
        await take_turn(day, table)
    assert tables_in(table.channel) == [message]
    assert (await table.game()).table.message_id == message.id
    [hidden] = [w.message.live for w in _hidden_tables(day) if "Top card" in w.message.text]
    assert hidden.deleted


async def test_a_guest_whose_rematch_nobody_would_see_is_told_and_can_join_anothers(day):
    table = table_in(day, "user install")
    table.bob.permissions.use_external_apps = False
    await open_lobby(table, length="single")
    await join_and_deal(table)
    await play_out(day, table)
    result = newest(table)
    assert "**Use External Apps**" in (await table.press(table.bob, "Rematch", result)).private.text
    for person in table.people:
        await table.press(person, "Rematch", result)
    assert "**Bob**" in newest(table).text
    assert shows(newest(table), "Deal")


@pytest.mark.parametrize("shut_out", [False, True])
@pytest.mark.parametrize(("closed", "code"), [(True, 50007), (False, 50278)])
async def test_a_dm_that_refuses_the_bot_token_is_asked_once(day, closed, code, shut_out):
    day.wire.unknowns.closed_dms_shut_the_bot_out = shut_out
    table = day.table(people=1)
    table.channel = day.wire.dm(table.ann, user_install=not closed)
    table.channel.closed = closed
    await open_lobby(table, length="single")
    await join_and_deal(table)
    day.wire.delete_message(table.message)
    day.wire.faults.add("POST", "/webhooks/*", code=40094, times=4)
    await play_out(day, table, wait=SOLO_LAG)
    assert day.wire.traffic.error_codes[code] == 1


def _clear(commands):
    commands.clear()


def _change(commands):
    commands[0]["options"] = []


@pytest.mark.parametrize("meddle", [_clear, _change])
async def test_commands_changed_from_outside_come_back_at_the_next_start(day, meddle):
    meddle(day.wire.commands[None])
    await day.restart()
    assert shows(await day.wire.person("Ann").command(day.wire.channel(), "crazy8 start").reply(), "Deal")


async def test_starting_again_creates_no_command(day):
    created = day.wire.commands_created
    await day.restart()
    assert day.wire.commands_created == created > 0


@pytest.mark.parametrize("install", [SERVER_INSTALL, USER_INSTALL])
async def test_commands_name_only_the_installs_that_the_application_allows(day, install):
    day.wire.installs = {install}
    await day.restart()
    assert {tuple(command["integration_types"]) for command in day.wire.commands[None]} == {(install,)}
