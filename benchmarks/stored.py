"""Databases that are already full: many tables, and a server with a long history."""

import sqlite3
import time
from contextlib import asynccontextmanager, closing
from itertools import count
from random import Random

from msgspec.structs import replace

from benchmarks.positions import first_deal, moved
from bot.model.career import MatchRecord
from bot.model.person import Location, Person
from bot.model.seasons import month_of
from bot.model.transitions import stopping
from bot.store import identities, table_writes
from bot.store.database import Database
from bot.store.keyring import read_keyring
from bot.store.transaction import Transaction, to_json

PLAYERS, RESULTS_EACH = 50_000, 20
TABLES, LIVE_TABLES = 100_000, 5_000
# Above the id of every stored table.
_FIRST_RESULT = 10**9
_NUMBERS = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"


@asynccontextmanager
async def opened(path):
    database = Database(path)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


async def save(database, game):
    """Store it as play would have left it, with its finished deals credited and graded."""
    game = game.with_table(replace(game.table, credited_deals=len(game.match.gains)))
    table_writes.save(transaction := Transaction(), None, game)
    table_writes.save_gains(transaction, game, 0)
    await database.commit(transaction)
    await database.write("UPDATE deals SET ungraded = 0 WHERE table_id = ?", game.table.id)


def _copying(path):
    """A connection whose `packed` makes up the identity of a person with some number."""
    connection = sqlite3.connect(path)
    connection.create_function("packed", 1, lambda n: identities.pack(Person(n, n, "Ann")))
    return closing(connection)


def _copies_of_record(numbers, table_id):
    return f"""
        {numbers}
        INSERT INTO record_lines SELECT n, number, line, chosen
        FROM numbers CROSS JOIN record_lines WHERE table_id = {table_id};
        {numbers}
        INSERT INTO deals SELECT n, number, first_line, gains, 0
        FROM numbers CROSS JOIN deals WHERE table_id = {table_id};"""


def copy_slow_game(path, threads, due_in):
    """Replace the one stored game, of two people, with a copy in each thread, each with two people of its own.

    A copy's reminder is due once the bot has been up for its number of seconds in `due_in`.
    """
    numbers, later = _NUMBERS.format(len(threads)), "json_extract(body, '$.phase.clock.{}') + shift"
    with _copying(path) as connection:
        [(original, due_at)] = connection.execute("SELECT id, due_at FROM tables")
        [(text,)] = connection.execute("SELECT value FROM metadata WHERE name = 'downtime'")
        downtime, stopped_at = map(float, text.split())
        connection.execute("CREATE TEMP TABLE places (n, thread, server, shift)")
        connection.executemany(
            "INSERT INTO places VALUES (?, ?, ?, ?)",
            (
                (n, thread.id, thread.guild.id, stopped_at - downtime + seconds - due_at)
                for n, thread, seconds in zip(count(1), threads, due_in)
            ),
        )
        connection.executescript(f"""
            PRAGMA foreign_keys = ON;
            BEGIN;
            INSERT INTO tables
            SELECT n, server, server, thread, owner, daily, status, active_at, due, due_at + shift,
                   json_set(body, '$.id', n, '$.location.channel_id', thread, '$.location.guild_id', server,
                            '$.seats[0].person', 2 * n, '$.seats[1].person', 2 * n + 1,
                            '$.phase.clock.ends_at', {later.format("ends_at")},
                            '$.phase.clock.nudge_at', {later.format("nudge_at")}),
                   position
            FROM places CROSS JOIN tables WHERE id = {original};
            {_copies_of_record(numbers, original)}
            CREATE TEMP VIEW seated AS
            SELECT n, server, 2 * n + column1 AS person FROM places CROSS JOIN (VALUES (0), (1));
            INSERT INTO players SELECT n, person, 1, 1 FROM seated;
            INSERT INTO identities (person, scope, packed) SELECT person, server, packed(person) FROM seated;
            DELETE FROM tables WHERE id = {original};
            COMMIT;
        """)


async def add_tables(path, options, live=LIVE_TABLES):
    """Copies of one deal in progress, each in a channel of its own: some live, and the rest parked."""
    chance, playing, parked = Random(1), TABLES + 1, TABLES + 2
    game = first_deal(playing, Location(0, 0, "en-US"), Person(1, 1, "Ann"), options, chance)
    for _ in range(12):
        game = moved(game, chance)
    async with opened(path) as database:
        await save(database, game)
        await save(database, stopping.park(game.with_table(replace(game.table, id=parked)), time.time()))
    numbers = _NUMBERS.format(TABLES)
    with _copying(path) as connection:
        connection.executescript(f"""
            PRAGMA foreign_keys = ON;
            BEGIN;
            {numbers}
            INSERT INTO tables
            SELECT n, 0, n / 10, n, owner, daily, status, active_at - 3600 - n, due, due_at,
                   json_set(body, '$.id', n, '$.location.channel_id', n, '$.seats[0].person', n), position
            FROM numbers CROSS JOIN tables WHERE id = iif(n <= {live}, {playing}, {parked});
            {_copies_of_record(numbers, playing)}
            {numbers} INSERT INTO players SELECT n, n, 1, 1 FROM numbers;
            {numbers} INSERT OR IGNORE INTO identities (person, scope, packed) SELECT n, 0, packed(n) FROM numbers;
            DELETE FROM tables WHERE id = {playing};
            COMMIT;
        """)


def add_results(path, guild_id, regulars, *, players, regulars_results):
    """`players` rated people with their results, among them some `regulars` who have many more."""
    matches = MatchRecord(rated_matches=RESULTS_EACH, full_matches=RESULTS_EACH, matches=RESULTS_EACH)
    chance, now, body = Random(1), time.time(), to_json(matches).decode()
    with closing(sqlite3.connect(path)) as connection, connection:
        keyring = read_keyring(connection)
        people = sorted(
            (keyring.person(user_id, "Someone") for user_id in (*range(1, players + 1), *regulars)),
            key=lambda person: person.key,
        )
        connection.executemany(
            "INSERT OR IGNORE INTO identities (person, scope, packed) VALUES (?, ?, ?)",
            ((who.key, guild_id, identities.pack(who)) for who in people),
        )
        connection.executemany(
            "INSERT INTO careers (person, scope, played_at, rated_at, ranking, matches, choices, good_choices)"
            " VALUES (?1, ?2, ?3, ?3, ?4, ?5, 9, 7)",
            # The regulars come last in the ranking, where a rank costs most to count.
            (
                (who.key, guild_id, now, 0 if who.id in regulars else round(chance.gauss(1000, 90)), body)
                for who in people
            ),
        )
        connection.executemany(
            "INSERT INTO seasons (person, scope, month, gain, matches) VALUES (?, ?, ?, ?, 1)",
            (
                (who.key, guild_id, month_of(now), -999 if who.id in regulars else round(chance.gauss(0, 40)))
                for who in people
            ),
        )
        connection.executemany(
            "INSERT INTO results (person, scope, table_id, finished_at, place, rating, rating_change,"
            " uncertainty_change, gain) VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0)",
            (
                (
                    who.key,
                    guild_id,
                    # Four people played each.
                    _FIRST_RESULT + number // 4 * max(regulars_results, RESULTS_EACH) + match,
                    now - 3600 * (results - match),
                    chance.randint(1, 4),
                    chance.gauss(1000, 90),
                )
                for number, who in enumerate(people)
                for results in [regulars_results if who.id in regulars else RESULTS_EACH]
                for match in range(results)
            ),
        )
