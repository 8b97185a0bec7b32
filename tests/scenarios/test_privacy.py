"""Forgotten means gone, limits outlast it, and places stay apart."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.service import table_limits
from bot.store import database
from tests.scenarios.club import DAY, HOUR, UNRATED
from tests.scenarios.daily import finish_daily
from tests.scenarios.reading import Record, cards, chosen, text
from tests.scenarios.traces import NAMES, traces


async def leave_a_mark(club, person, where):
    others = [club.bob, club.cat]
    if where == "a lobby they left":
        await (await club.lobby([person])).leave(person)
    elif where == "a lobby they handed on":
        await (await club.lobby([person, *others])).leave(person)
    elif where == "a live rated match":
        await club.dealt([person, *others])
    elif where == "a parked table":
        await (await club.dealt([person, club.bob])).leave(person, club.bob)
    elif where == "a finished match":
        await club.finished([person, club.bob])
    elif where == "a table that removed them":
        await (await club.dealt([club.bob, person], UNRATED)).remove(club.bob, person)
    elif where == "a table they moderated":
        await (await club.dealt(others, UNRATED)).follow(person, "crazy8 end", "Yes")
    elif where == "a request to join":
        await (await club.dealt([club.bob])).press(person, "Join")
    elif where == "a match played on":
        table = await club.dealt([club.bob, person])
        await table.resign(person)
        await table.press(club.bob, "Play on")
    elif where == "a thread":
        await (await club.lobby(others)).follow(person, "crazy8 start", "New table in a thread")
    else:
        await finish_daily(club.at(club.wire.dm(person)), person)


MARKS = (
    *("a lobby they left", "a lobby they handed on", "a live rated match", "a parked table"),
    *("a finished match", "a table that removed them", "a table they moderated", "a request to join"),
    *("a match played on", "a thread", "a daily deal in a DM"),
)


@pytest.mark.parametrize("where", MARKS)
async def test_forgetting_leaves_no_byte_of_an_id_or_a_name(club, where):
    person = club.wire.person(NAMES[0], manage_messages=True)
    await leave_a_mark(club, person, where)
    assert traces(club, person)
    assert "Done" in text(await club.at().forget(person))
    assert traces(club, person) == []
    await asyncio.sleep(HOUR)
    assert traces(club, person) == []


async def test_forgetting_leaves_no_byte_of_any_former_name_after_many_tables_came_and_went(club):
    chance, wire = Random(1), club.wire
    person = wire.person(NAMES[0])
    guilds = [wire.home, wire.guild(), wire.guild()]

    async def come_and_go(number):
        people = [wire.person("n" * chance.randint(1, 32)) for _ in range(2)]
        table = await club.dealt(
            people + [person] * (number % 5 == 0), channel=wire.channel(guilds[number % 3])
        )
        await table.forget(people[0])
        await table.leave(*table.people[1:])

    for name in NAMES:
        person.name = name
        await leave_a_mark(club, person, "a finished match")
        await asyncio.gather(*map(come_and_go, range(20)))
        await club.restart(down_for=31 * DAY)
    assert traces(club, person)
    assert "Done" in text(await club.at().forget(person))
    assert traces(club, person) == []
    await club.stop()
    assert traces(club, person) == []


async def test_an_erasure_that_a_long_read_holds_up_is_not_called_done_and_can_be_retried(club, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_TO_WAIT_FOR_A_LOCK", 0.01)
    await club.restart()
    club.ann.name = NAMES[0]
    table = await club.finished()
    with closing(sqlite3.connect(club.database)) as backup:
        backup.executescript("BEGIN; SELECT * FROM tables")
        assert "not finished" in text(await table.forget(club.ann))
    assert "Done" in text(await table.forget(club.ann))
    assert traces(club, club.ann) == []


async def test_forgetting_covers_ratings_and_leaves_the_others_whole(club):
    table = await club.finished()
    before = await table.told(club.ann, "crazy8 stats")
    await table.forget(club.bob)
    assert list(await table.ranking()) == ["Ann"]
    assert await table.record(club.bob) == Record()
    assert "Bob" not in await table.told(club.ann, "score")
    assert await table.told(club.ann, "crazy8 stats") == before


@pytest.mark.parametrize("how", ["was removed", "left", "stayed"])
async def test_being_forgotten_shows_nobody_a_second_hand(club, how):
    table = await club.lobby(2, UNRATED, seats=5)
    await table.press(club.ann, "Deal")
    old = table.message.copy()
    if how != "stayed":
        await (table.remove(club.ann, club.bob) if how == "was removed" else table.leave(club.bob))
    for _ in range(4):
        await table.forget(club.bob)
        answers = [await table.press(club.bob, label, old) for label in ("Join", "My hand")]
        assert [cards(answer) for answer in answers] == [[], []]
        assert ("removed you" in answers[0].text) == (how == "was removed")


async def test_being_forgotten_does_not_reset_the_limit_on_parked_tables(club, monkeypatch):
    monkeypatch.setattr(table_limits, "MOST_PARKED_PER_PERSON", 2)
    for people in [club.ann], [club.ann, club.bob]:
        await (await club.dealt(people)).leave(*people)
    await club.at().forget(club.ann)
    await asyncio.sleep(29 * DAY)
    assert "2 parked tables" in await club.at().told(club.ann, "crazy8 start")
    await asyncio.sleep(DAY + HOUR)
    assert not (await club.at().type(club.ann, "crazy8 start")).ephemeral


async def test_being_forgotten_does_not_deal_the_daily_again(club):
    here = club.at()
    await here.type(club.ann, "crazy8 daily")
    await here.forget(club.ann)
    assert "You have had today's deal" in await here.told(club.ann, "crazy8 daily")


@pytest.mark.parametrize("played_in", ["own DM", "server", "group DM"])
async def test_a_record_shows_only_in_the_server_or_dm_where_it_was_made(club, played_in):
    wire, ann, bob = club.wire, club.ann, club.bob
    places = {"own DM": wire.dm(ann), "server": wire.channel(), "group DM": wire.group_dm(ann, bob)}
    table = await club.finished(1, channel=places.pop(played_in))
    assert (await table.record(ann)).deals == (1, 1)
    for channel in *places.values(), wire.channel(wire.guild()), wire.group_dm(ann, bob, club.cat):
        assert await club.at(channel).record(ann) == Record()
    for channel in wire.dm(bob), wire.dm(bob, user_install=True):
        assert "Deals won" not in await club.at(channel).told(bob, "crazy8 stats", player=ann)


async def test_a_name_used_in_one_server_shows_in_no_other(club):
    table = await club.finished()
    club.ann.name = "Secret"
    await club.finished(channel=club.wire.channel(club.wire.guild()))
    await club.restart()
    assert list(await table.ranking()) == ["Ann", "Bob"]
    assert "Secret" not in await table.told(club.bob, "score")


@pytest.mark.parametrize(
    ("what", "kept"),
    [("removed", False), ("removed and added again", True), ("unavailable", True), ("never a member", True)],
)
async def test_a_servers_defaults_go_thirty_days_after_it_removed_the_bot_unseen(club, what, kept):
    guild = club.wire.guild(has_bot=what != "never a member")
    here = club.at(club.wire.channel(guild))
    await here.follow(club.moderator, "crazy8 settings", "Rules: Bicycle")

    async def still_set():
        return "Rules: Bicycle" in chosen(await here.follow(club.moderator, "crazy8 settings", "Cards"))

    if what == "unavailable":
        club.wire.remove_bot(guild, outage=True)
    else:
        await club.stop()
        guild.has_bot = False
        await club.start()
    await asyncio.sleep(29 * DAY)
    assert await still_set()
    if what == "removed and added again":
        guild.has_bot = True
        await club.restart()
    await asyncio.sleep(3 * DAY)
    assert await still_set() == kept
