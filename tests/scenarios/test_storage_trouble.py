"""What the bot does by itself, and every erasure, waits for a locked database and passes over a damaged row."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.runtime.settings import Settings
from bot.service.restoring import restore
from bot.store.backups import Backups
from tests.scenarios.club import MINUTE, UNRATED
from tests.scenarios.hall import BREAK, Hall
from tests.scenarios.moderating import ask_to_erase, wait_until
from tests.scenarios.reading import Record, text, turn_ends
from tests.scenarios.slow import slow_game

UNFINISHED = "The erasure is not finished"
DAMAGE = {
    "damaged": "UPDATE tables SET body = substr(body, 1, 40)",
    "too new": "UPDATE record_lines SET line = replace(line, 'start 2 ', 'start 9 ')",
}


@asynccontextmanager
async def locked(club):
    """By another program."""
    club.errors_expected = True
    await club.bot.database.write("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(club.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def alter(club, statement):
    await club.stop()
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute(statement)
    await club.start()


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.name.startswith("bot.service")]


def holds(club, name):
    return any(
        name.encode() in path.read_bytes()
        for path in club.database.parent.glob("crazy8.db*")
        if path.is_file()
    )


async def test_a_deadline_that_cannot_be_saved_is_met_ten_seconds_later(club, caplog):
    table = await club.dealt(2, UNRATED)
    ends, table_id = turn_ends(table.message), (await table.game()).table.id
    await wait_until(club, ends - 2)
    async with locked(club):
        await wait_until(club, ends + 5)
    await wait_until(club, ends + 9.4)
    assert (await table.game()).match.deal.move_count == 0
    await wait_until(club, ends + 11)
    assert (await table.game()).match.deal.move_count == 1
    assert warnings(caplog) == [f"Table {table_id}: a deadline has to wait (Refusal.DATABASE_BUSY)"]


async def test_a_round_that_cannot_be_saved_opens_once_it_can(club, caplog):
    hall = await Hall(club).begun()
    await hall.play()
    [(tournament_id,)] = await club.bot.database.read("SELECT id FROM tournaments")
    async with locked(club):
        await asyncio.sleep(BREAK + 20)
    assert warnings(caplog) == [
        "Some moves will be graded at the next start (DATABASE_BUSY)",
        *[f"Tournament {tournament_id} has to wait (DATABASE_BUSY)"] * 3,
    ]
    assert not hall.tables
    await asyncio.sleep(12)
    assert len(hall.seated) == 4


async def test_a_deletion_that_cannot_be_saved_crashes_nothing(club, caplog):
    table, hall = await club.dealt(), await Hall(club).sign_up()
    async with locked(club):
        club.wire.delete_channel(table.channel)
        club.wire.delete_channel(hall.channel)
        await asyncio.sleep(1)
    assert [record.getMessage() for record in caplog.records if record.exc_info] == []


@pytest.mark.parametrize("named_in", ["a table", "a tournament"])
async def test_forgetting_says_that_a_locked_database_held_it_up_and_can_be_asked_again(club, named_in):
    person = club.wire.person("Zebedee")
    hall = Hall(club, [person])
    await (club.dealt([person, club.bob], UNRATED) if named_in == "a table" else hall.sign_up())
    async with locked(club):
        assert UNFINISHED in text(await hall.forget(person))
    assert holds(club, "Zebedee")
    assert UNFINISHED not in text(await hall.forget(person))
    assert not holds(club, "Zebedee")


async def test_forgetting_is_not_called_done_while_a_restore_could_undo_it(club, caplog):
    club.errors_expected = True
    await club.lobby()
    listed = club.bot.database.forgotten.path
    listed.unlink(missing_ok=True)
    listed.mkdir()
    assert UNFINISHED in text(await club.at().forget(club.bob))
    assert warnings(caplog) == [
        f"Cannot add to the list of the forgotten: [Errno 21] Is a directory: '{listed}'"
    ]


async def test_erasing_a_servers_records_says_that_a_locked_database_held_it_up(club, monkeypatch):
    table = await club.finished()
    asked, moderating = await ask_to_erase(table, club.moderator), club.bot.services.moderating
    erase = moderating.erase

    async def once_counted(act):
        async with locked(club):
            await erase(act)

    monkeypatch.setattr(moderating, "erase", once_counted)
    assert UNFINISHED in text(await table.press(club.moderator, "Yes", asked))
    assert await table.record(club.ann) != Record()


@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_table_that_cannot_be_read_keeps_nobody_from_being_forgotten(club, damage):
    person = club.wire.person("Zebedee")
    table = await club.dealt([person, club.bob], UNRATED)
    await table.leave(*table.people)
    await alter(club, DAMAGE[damage])
    assert UNFINISHED not in text(await club.at().forget(person))
    assert not holds(club, "Zebedee")
    club.errors_expected = damage == "damaged"


async def test_nor_does_a_damaged_tournament(club):
    club.errors_expected = True
    hall = await Hall(club, [person := club.wire.person("Zebedee")]).sign_up()
    await alter(club, "UPDATE tournaments SET body = substr(body, 1, 40)")
    await asyncio.sleep(MINUTE)
    assert UNFINISHED not in text(await hall.forget(person))
    assert not holds(club, "Zebedee")


async def test_a_restore_forgets_again_at_a_slow_game_a_rated_match_and_a_tournament(club, tmp_path):
    person = club.wire.person("Zebedee")
    slow, live = await slow_game(club, [club.bob, person]), await club.dealt([club.ann, person])
    await Hall(club, [person]).sign_up()
    with (
        closing(sqlite3.connect(club.database)) as source,
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
    ):
        source.backup(copy)
    await club.at().forget(person)
    await club.stop()
    restored = await restore(tmp_path / "copy.db", Backups(Settings(club.database)))
    await club.start()
    assert (restored.forgotten_again, restored.replaced.exists(), holds(club, "Zebedee")) == (1, True, False)
    assert [(await table.game()).table.live for table in (slow, live)] == [True, False]
