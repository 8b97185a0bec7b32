"""What happens to games when the database is full, locked, damaged, foreign or from another version."""

import sqlite3
from contextlib import closing

import pytest

from bot.runtime.setup_error import SetupError
from bot.store.database import Database

TWO_HANDS = ["4C QH 8S 9D 2H 3H 5H", "KS JS 7S 6S 5S 4S 3S"]


def sql(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


async def test_a_locked_database_refuses_the_move_and_keeps_the_table(room, database):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    before = await room.game()
    room.faults_expected = True
    await room.world.bot.database.write("PRAGMA busy_timeout = 1")
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "database is locked" in await ann.press("4♣")
    assert await room.game() == before
    assert "Top card Q♣" in room.table()
    assert "Top card 4♠" in await ann.press("4♣")


async def test_a_full_disk_refuses_the_move_and_keeps_the_table(room):
    ann = await room.deal(seats=8, choose=["Points to win: 500"])
    room.faults_expected = True
    database = room.world.bot.database
    # SQLite then reports a full disk as soon as the file needs another page.
    await database.write("PRAGMA max_page_count = 1")
    while "disk is full" not in ann.screen:
        before = await room.game()
        assert await ann.move()
        if "Rematch" in ann.screen.labels:
            await ann.press("Rematch")
    assert (await room.game()).match == before.match
    await room.world.restart()
    assert (await room.game()).match == before.match


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET body = substr(body, 1, 40)",
        "UPDATE tables SET body = x'fffe'",
        "UPDATE tables SET position = NULL",
        "UPDATE record_lines SET line = 'KH' WHERE number = 1 AND true",
        "DELETE FROM record_lines WHERE number = 2",
        "DELETE FROM deals WHERE number = 1",
    ],
)
async def test_one_damaged_table_does_not_stop_the_others(room, database, caplog, damage):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    await ann.press("4♣")
    damaged = (await room.game()).table.id
    bob = room.players[1].at(room.world.guild.create_text_channel("other"))
    await bob.type("crazy8 start")
    await bob.press_table("Deal")
    room.faults_expected = True
    sql(database, f"{damage} {'AND table_id' if 'WHERE' in damage else 'WHERE id'} = {damaged}")
    await room.world.restart()

    assert "damaged" in await ann.press("Draw")
    assert "You drew" in await bob.press("Draw")
    assert not (await ann.type("crazy8 start")).private
    assert f"Table {damaged} is damaged" in caplog.text


@pytest.mark.parametrize(
    ("prepare", "said"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "another program's"),
        (lambda path: path.write_text("not a database " * 100), "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_to_open_is_refused_and_left_alone(database, prepare, said):
    first = Database(database)
    await first.open()
    await first.close()
    prepare(database)
    before = database.read_bytes()
    with pytest.raises(SetupError, match=said):
        await Database(database).open()
    assert database.read_bytes() == before


async def test_forgetting_a_person_erases_them_and_keeps_the_others_results(room, database):
    ann, bob = await room.deal(2, length="single")
    await room.play_out(ann, bob)
    scores = (await room.game()).match.scores
    await bob.press("Rematch")
    await ann.press("Rematch")
    await bob.press_table("Deal")

    await bob.type("crazy8 forget")
    assert "Nothing was erased" in await bob.press("Cancel")
    assert "Bob" in room.table()
    await bob.type("crazy8 forget")
    await bob.press("Yes, forget me")

    assert "Bob" not in room.table()
    assert await ann.move()
    with closing(sqlite3.connect(database)) as connection:
        dump = "\n".join(connection.iterdump())
        [(first,)] = connection.execute("SELECT min(id) FROM tables")
    assert "Bob" not in dump
    assert str(bob.id) not in dump
    # Names and ids are packed as bytes, which a dump gives in hexadecimal.
    for player, name, kept in (ann, b"Ann", True), (bob, b"Bob", False):
        assert ((player.id.to_bytes(8) + name).hex().upper() in dump) is kept
    assert bob.id.to_bytes(8).hex().upper() not in dump
    finished = await room.world.bot.services.tables.get(first)
    assert (finished.match.scores, finished.table.people[0].name) == (scores, "Ann")
