"""Time in which the bot could not be reached costs a slow game's players nothing, and gives them no more."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.model.refusal import Refusal, RefusedError
from bot.service import scheduler
from bot.store.table_search import TableSearch
from bot.store.tables import TableStore
from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.reading import labels, text, turn_ends
from tests.scenarios.slow import TURN, slow_game, slow_lobby, take_turn, turn_of, until

# Stopping, logging in and reconnecting take some seconds of their own.
ABOUT = 15


def rows(club):
    with closing(sqlite3.connect(club.database)) as database:
        return database.execute("SELECT * FROM tables").fetchall()


async def stop(club, seconds):
    await club.restart(seconds)


async def crash(club, seconds):
    """The file is put back as it was before the bot was asked to stop."""
    with closing(sqlite3.connect(":memory:")) as as_it_was:
        with closing(sqlite3.connect(club.database)) as database:
            database.backup(as_it_was)
        await club.stop()
        with closing(sqlite3.connect(club.database)) as database:
            as_it_was.backup(database)
    await asyncio.sleep(seconds)
    await club.start()


async def outage(club, seconds):
    gateway = club.wire.gateway
    gateway.reachable.clear()
    gateway.cut()
    await asyncio.sleep(seconds)
    gateway.reachable.set()
    began = club.wire.now()
    while not gateway.connected:
        await asyncio.sleep(1)
    # discord.py backs off between its tries.
    return club.wire.now() - began


async def deadline(table, person):
    return turn_ends(await take_turn(table, person))


@pytest.mark.parametrize(("down", "too_much"), [(stop, 0), (crash, 10 * MINUTE), (outage, 0)])
async def test_downtime_adds_its_own_length_to_a_turn_and_rewrites_no_row(club, down, too_much):
    club.errors_expected = down is outage
    table = await slow_game(club)
    ends = turn_ends(table.message)
    await asyncio.sleep(2 * HOUR + 7 * MINUTE)
    before = rows(club)
    length = 13 * HOUR + (await down(club, 13 * HOUR) or 0)
    await asyncio.sleep(MINUTE)
    assert rows(club) == before
    put_off = await deadline(table, club.bob)
    assert -ABOUT < put_off - ends - length < too_much + ABOUT
    await until(club, put_off - TURN / 4 - 5)
    assert club.pings(club.bob) == 1
    await until(club, put_off - 5)
    assert (club.pings(club.bob), await turn_of(table)) == (2, club.bob)
    await asyncio.sleep(10)
    assert await turn_of(table) is club.ann


async def test_each_downtime_counts_once_and_only_for_the_games_that_it_interrupted(club):
    old = await slow_game(club)
    ends = turn_ends(old.message)
    await club.restart(HOUR)
    new = await slow_game(club)
    new_ends = turn_ends(new.message)
    assert new_ends == pytest.approx(club.wire.now() + TURN, abs=ABOUT)
    await take_turn(old, club.ann)
    await club.restart(2 * HOUR)
    assert await deadline(old, club.bob) == pytest.approx(ends + 3 * HOUR, abs=2 * ABOUT)
    assert await deadline(new, club.bob) == pytest.approx(new_ends + 2 * HOUR, abs=ABOUT)
    assert club.pings(club.bob) == 2


async def test_a_lobby_a_challenge_and_the_thirty_days_all_outlast_a_long_downtime(club):
    lobby, game, place = await slow_lobby(club), await slow_game(club), club.at()
    await place.type(club.cat, "crazy8 challenge", player=club.dan, pace="slow")
    await club.restart(40 * DAY)
    await asyncio.sleep(HOUR)
    assert "More" in labels(await lobby.press(club.ann, "Deal"))
    assert "Your turn" in text(await take_turn(game, club.bob))
    assert "More" in labels(await club.at(place.channel.threads[0]).press(club.dan, "Accept"))


async def test_a_pause_is_put_off_too(club):
    table = await slow_game(club)
    await table.press(club.bob, "Pause", await take_turn(table, club.bob, "More"))
    await club.restart(DAY)
    await asyncio.sleep(TURN - MINUTE)
    assert "Paused by Bob" in table.text
    await asyncio.sleep(2 * MINUTE)
    assert turn_ends(table.message)


async def test_reminders_that_fall_due_together_go_out_at_a_set_rate(club, monkeypatch):
    monkeypatch.setattr(scheduler, "SLOW_GAMES_A_SECOND", 1)
    monkeypatch.setattr(scheduler, "SLOW_GAMES_AT_ONCE", 1)
    tables = [await slow_game(club, [host, club.bob]) for host in (club.ann, club.cat, club.dan)]
    hands = [await take_turn(table, club.bob) for table in tables]
    await asyncio.gather(*(club.bob.click(hand, "7♥").reply() for hand in hands))
    await asyncio.sleep(5)
    await club.restart(DAY)
    await asyncio.sleep(TURN * 3 / 4 + MINUTE)
    first, second, third = sorted(table.nudges[0].created for table in tables)
    assert all("still your turn" in table.nudges[0].text for table in tables)
    assert (second - first, third - second) == pytest.approx((1, 1), abs=0.1)


async def test_a_game_that_cannot_be_read_holds_up_no_other_and_is_not_asked_for_in_a_loop(club, monkeypatch):
    stuck, other = await slow_game(club), await slow_game(club, [club.cat, club.dan])
    stuck_id, load, search, searches = (
        (await stuck.game()).table.id,
        TableStore.load,
        TableSearch.slow_due,
        [],
    )

    async def too_new(store, table_id):
        if table_id == stuck_id:
            raise RefusedError(Refusal.TABLE_TOO_NEW)
        return await load(store, table_id)

    await until(club, turn_ends(stuck.message) - TURN / 4 - 5)
    with monkeypatch.context() as patch:
        patch.setattr(TableStore, "load", too_new)
        patch.setattr(TableSearch, "slow_due", lambda *given: searches.append(given) or search(*given))
        await until(club, turn_ends(other.message) - TURN / 4 + 3)
        assert (club.pings(club.bob), club.pings(club.dan)) == (1, 2)
        await asyncio.sleep(HOUR / 2)
    assert len(searches) < 15
    await asyncio.sleep(HOUR / 2)
    assert club.pings(club.bob) == 2


async def test_a_search_for_deadlines_that_fails_is_made_again(club, monkeypatch):
    club.errors_expected = True
    table = await slow_game(club)

    async def broken(search, most):
        raise sqlite3.DatabaseError

    await until(club, turn_ends(table.message) - TURN / 4 - 5)
    with monkeypatch.context() as patch:
        patch.setattr(TableSearch, "slow_due", broken)
        await asyncio.sleep(10)
    await asyncio.sleep(ABOUT)
    assert club.pings(club.bob) == 2
