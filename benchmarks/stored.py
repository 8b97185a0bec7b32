"""Databases that are already full: long matches, many tables, and a server with a long history."""

import sqlite3
import time
from contextlib import closing
from itertools import count
from random import Random

import msgspec
from msgspec.structs import replace

from bot.model.career import Career
from bot.model.table import Person, Place, Presence, Status
from bot.service import play, seating
from bot.store.database import Database
from bot.store.tables import TableStore
from engine import record
from engine.ai.normal import normal_player
from engine.cards import shuffler
from engine.moves import DRAW
from engine.view import seat_view

PLAYERS, RESULTS_EACH = 50_000, 20
TABLES, LIVE_TABLES = 100_000, 5_000
_NUMBERS = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"


def _opened(table_id, place, person, options, chance):
    now = time.time()
    game = seating.join(seating.new_table(table_id, place, options, now), person, newcomer=False, now=now)
    return play.deal(game, person.id, 0, now, chance).with_table(saved_at=now)


def _moved(game, chance, move=None):
    move = move or normal_player(seat_view(game.match, game.match.deal.turn), chance)
    return game.advanced(*record.move(game.match, move, shuffler(chance)))


def _after_deals(game, deals, chance):
    for _ in range(deals):
        while game.match.deal.outcome is None:
            game = _moved(game, chance)
        game = play.next_deal(game, chance)
    return game


def match_at(table_id, place, person, options, *, deal, cards):
    """A match in this deal, with the person on turn and holding at least this many cards."""
    for seed in count(table_id):
        endless = _opened(table_id, place, person, replace(options, target=10**6), chance := Random(seed))
        # The same shuffles again, with a target that keeps the match going for only a few deals more.
        target = max(_after_deals(endless, deal - 1, chance).match.scores) + 40 * options.seats
        game = _opened(table_id, place, person, replace(options, target=target), chance := Random(seed))
        game = _after_deals(game, deal - 1, chance)
        while (now := game.match.deal).outcome is None and now.stock:
            if now.turn == 0 and len(now.hands[0]) >= cards:
                return game
            game = _moved(game, chance, DRAW if now.turn == 0 else None)


async def save(path, games):
    database = Database(path)
    await database.open()
    for game in games:
        await TableStore(database).save(None, game)
    await database.close()


async def add_tables(path, options, live=LIVE_TABLES):
    """Copies of one deal in progress, each in a channel of its own: some live, and the rest parked."""
    chance = Random(1)
    game = _opened(TABLES + 1, Place(0, 0, "en-US"), Person(1, "Ann"), options, chance)
    for _ in range(12):
        game = _moved(game, chance)
    await save(path, [game.with_seat(0, presence=Presence.AWAY).with_table(status=Status.PARKED)])
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"""
            BEGIN;
            {_NUMBERS.format(TABLES)}
            INSERT INTO tables (id, guild_id, channel_id, status, since, body, position)
            SELECT n, n / 10, n, kind, since - 3600 - n, json_set(body, '$.id', n, '$.status', kind,
                   '$.place.channel_id', n, '$.seats[0].user_id', n, '$.seats[0].presence', 'playing'), position
            FROM (SELECT n, iif(n <= {live}, 'playing', 'parked') AS kind FROM numbers), tables
            WHERE id = {TABLES + 1};
            {_NUMBERS.format(TABLES)}
            INSERT INTO record_lines SELECT n, number, line, chosen
            FROM numbers CROSS JOIN record_lines WHERE table_id = {TABLES + 1};
            {_NUMBERS.format(TABLES)} INSERT INTO sitters SELECT n, n, 1, 1 FROM numbers;
            COMMIT;
        """)


def add_results(path, guild_id, regulars, *, players, regulars_results):
    """`players` rated people with their results, among them some `regulars` who have many more."""
    career = Career(
        name="Someone", rated_matches=RESULTS_EACH, matches=RESULTS_EACH, choices=9, good_choices=7
    )
    chance, now, body = Random(1), time.time(), msgspec.json.encode(career).decode()
    people = dict.fromkeys(range(1, players + 1), RESULTS_EACH) | dict.fromkeys(regulars, regulars_results)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(
            "INSERT INTO careers VALUES (?, ?, ?, ?, ?)",
            # The regulars come last in the ranking, where a rank costs most to count.
            ((who, guild_id, 0 if who in regulars else chance.gauss(1000, 90), now, body) for who in people),
        )
        connection.executemany(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
            (
                (
                    who,
                    guild_id,
                    match,
                    now - 3600 * (results - match),
                    chance.randint(1, 4),
                    chance.gauss(1000, 90),
                )
                for who, results in people.items()
                for match in range(results)
            ),
        )
