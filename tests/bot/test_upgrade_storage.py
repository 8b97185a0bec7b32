"""The migration alone: an old file, read with plain sqlite3, against what today's stores make of it."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from itertools import product
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.model.choosing import Choice, chosen
from bot.model.kinds import Casual, Daily, Motion, Rated, Solo, Vote
from bot.model.options import rules_of
from bot.model.phases import BetweenDeals, Lobby, Over
from bot.model.player import Away, Exit
from bot.model.refusal import Refusal, RefusedError
from bot.store.database import Database
from bot.store.migrations.from_schema_2.progress import read_progress
from bot.store.stores import Stores
from bot.store.table_writes import status_of
from engine import record
from engine.cards import shuffler
from engine.legality import legal_moves
from engine.presets import BICYCLE, CLASSIC, POWER_CARDS
from engine.rules import Blocked, Terms
from tests.bot.released import OLD_FILES, RELEASE, SAVED, TABLE_IDS, old_rows, old_tables, rows, traces

every_old_file = pytest.mark.parametrize("fixture", OLD_FILES, ids=lambda path: path.stem)
# These lose their channel: to another table perhaps, or because a single person is left in.
PARKED_BY_THE_UPGRADE = {
    TABLE_IDS[name]
    for name in (
        "wrongly damaged",
        "wrongly damaged in a channel now busy",
        "live rated with only a forfeited host left",
        "live rated with one person left in",
    )
}

ADDED_OPTIONS = {"rated": True, "language": None, "reactions": True}
# Every value that the release could store. The second part's are now rules.
OLD_SETTINGS = {
    "seats": range(2, 9),
    "length": ("match", "single"),
    "target": (None, 50, 100, 250, 500),
    "ai": ("easy", "normal", "expert"),
    "rated": (True, False),
    "practice": (False, True),
    "turn_seconds": (30, 60, 120, 300),
}
OLD_RULES = {
    "rules": ("classic", "bicycle"),
    "power_cards": (False, True),
    "twos_stack": (False, True),
    "draw_limit": (1, 3, None),
    "blocked": ("nobody", "lowest"),
}


def combinations_of(values):
    return [dict(zip(values, each, strict=True)) for each in product(*values.values())]


def assert_same_options(options, old):
    """The same settings, and the same game under either of the two rule sets that there were."""
    kept = {name: value for name, value in (ADDED_OPTIONS | old).items() if name not in OLD_RULES}
    assert {name: getattr(options, name) for name in kept} == kept
    classic = replace(
        CLASSIC.with_effects(POWER_CARDS if old["power_cards"] else {}),
        stacking=old["power_cards"] and old["twos_stack"],
        draw_limit=old["draw_limit"],
    )
    games = {"classic": classic, "bicycle": replace(BICYCLE, blocked=Blocked(old["blocked"]))}
    assert (options.rules, rules_of(options)) == (old["rules"], games[old["rules"]])
    assert {key: rules_of(chosen(options, Choice("rules", key))) for key in games} == games


@asynccontextmanager
async def opened(database, fixture=None):
    if fixture:
        shutil.copy(fixture, database)
    await (stores := Stores(Database(database))).database.open()
    try:
        yield stores
    finally:
        await stores.database.close()


def assert_named_only_in_identities(database):
    packed = [row["packed"] for row in rows(database, "SELECT packed FROM identities")]
    for person in SAVED["people"]:
        identities = sum(each.startswith(person["id"].to_bytes(8)) for each in packed)
        assert traces(database, person["id"], person["name"]) == [0, identities, identities], person
        assert not (person["forgotten"] and identities)


@every_old_file
async def test_every_table_keeps_its_cards_people_and_options(fixture, database):
    async with opened(database, fixture) as stores:
        key = stores.database.keyring.person
        for row in old_rows(fixture, "tables"):
            if (old := old_tables(fixture).get(row["id"])) is None:
                continue
            game = await stores.tables.load(row["id"])
            table, kind = game.table, game.table.kind
            lines = [
                each["line"] for each in old_rows(fixture, "record_lines") if each["table_id"] == table.id
            ]
            assert game.match == (record.replay(lines) if lines else None)
            assert (game.line_count, game.seed) == (len(lines), row.get("seed"))
            assert status_of(table) == ("parked" if table.id in PARKED_BY_THE_UPGRADE else old["status"])
            assert msgspec.to_builtins(table.location) == old["place"]
            assert_same_options(table.options, old["options"])
            assert (table.message_id, table.nudge_id) == (old["message_id"], old["nudge_id"])
            assert list(table.barred) == [key(user_id).key for user_id in old["barred"]]
            assert (table.pause and table.pause.until) == old["paused_until"]
            if old.get("owner"):
                assert kind == (Daily(old["day"], old["shared"]) if old["day"] else Solo())
            elif old.get("rated"):
                assert isinstance(kind, Rated)
            else:
                assert kind == Casual(table.host, old["closed"])
            if isinstance(table.phase, Lobby):
                assert (table.phase.version, table.phase.opened_at) == (
                    old["options_version"],
                    old["opened_at"],
                )
            elif table.live:
                assert isinstance(table.phase, BetweenDeals) == (game.match.deal.outcome is not None)
            if (
                table.live
                and table.host is not None
                and not any(seat.get("forfeited") for seat in old["seats"])
            ):
                assert table.people[table.host].id == old["host"]
            for number, (seat, player) in enumerate(zip(old["seats"], table.seats, strict=True)):
                assert_same_seat(table, number, seat, player, key)


def assert_same_seat(table, number, seat, player, key):
    if seat.get("presence", "ai") == "ai":
        assert player is None
        return
    assert player.person == (key(seat["user_id"], seat["name"]) if seat.get("user_id") else None)
    assert player.beginner == seat.get("newcomer", False)
    for name, default in {
        "missed_turns": 0,
        "paused_in_deal": None,
        "hints_used": 0,
        "hinted_at": None,
    }.items():
        assert getattr(player, name) == seat.get(name, default)
    if isinstance(table.phase, Over):
        changes = [[each.before, each.after] for each in table.phase.ratings if each.seat == number]
        assert changes == ([seat["ratings"]] if "ratings" in seat else [])
        return
    assert (player.exit is not None) == (seat["presence"] == "removed" or "forfeited" in seat)
    assert isinstance(player.presence, Away) == (seat["presence"] == "away")
    assert (number in getattr(table.phase, "ready", ())) == seat.get("ready", False)
    assert (number in table.entrants) == (isinstance(table.kind, Rated) and "late" not in seat)


@every_old_file
async def test_careers_results_dailies_and_defaults_are_as_they_were(fixture, database):
    async with opened(database, fixture) as stores:
        person = stores.database.keyring.person
        for row in old_rows(fixture, "careers"):
            who, old = person(row["user_id"]), json.loads(row["body"])
            career = await stores.careers.career(row["guild_id"], who)
            new = msgspec.to_builtins(career)
            new = new | new["matches"] | new["deals"] | new["matches"]["skill"]
            assert {name: (new | {"skill": new["estimate"]})[name] for name in old} == old | {
                "against_ai": {level: tuple(games) for level, games in old["against_ai"].items()}
            }
            assert career.matches.provisional == (old["rated_matches"] < 5)
            rank = await stores.careers.ranking(row["guild_id"]).rank_of(who)
            assert (rank is None) == (row["rating"] is None)
            sql = "SELECT total(rating_change) FROM results WHERE person = ? AND scope = ?"
            [(moved,)] = await stores.database.read(sql, who.key, row["guild_id"])
            assert 1000 + moved == pytest.approx(row["rating"] or 1000)
        for name, columns in (
            ("results", "scope, table_id, finished_at, place, rating"),
            ("dailies", "day, table_id, score"),
        ):
            old_columns = columns.replace("scope", "guild_id").split(", ")
            assert set(await stores.database.read(f"SELECT person, {columns} FROM {name}")) == {
                (person(row["user_id"]).key, *map(row.get, old_columns)) for row in old_rows(fixture, name)
            }
        assert old_rows(fixture, "server_defaults")
        for row in old_rows(fixture, "server_defaults"):
            options = (await stores.servers.load(row["guild_id"])).defaults
            assert_same_options(options, json.loads(row["options"]))


async def test_every_combination_of_old_server_defaults_means_what_it_did(database):
    rules, settings = combinations_of(OLD_RULES), combinations_of(OLD_SETTINGS)
    # Every combination of the rules and every one of the settings, but not each with each.
    Random(1).shuffle(settings)
    olds = {number: rules[number % len(rules)] | each for number, each in enumerate(settings, start=1)}
    shutil.copy(RELEASE, database)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.executemany(
            "INSERT INTO server_defaults (guild_id, options) VALUES (?, ?)",
            [(guild_id, json.dumps(old)) for guild_id, old in olds.items()],
        )
    async with opened(database) as stores:
        for guild_id, old in olds.items():
            server = await stores.servers.load(guild_id)
            assert_same_options(server.defaults, old)
            assert server.sets == ()


@every_old_file
async def test_an_upgraded_file_is_sound_and_has_the_schema_of_a_new_one(fixture, database, tmp_path):
    async with opened(database, fixture), opened(fresh := tmp_path / "fresh.db"):
        sql = "SELECT name, sql FROM sqlite_master ORDER BY name"
        assert rows(database, sql) == rows(fresh, sql)
        assert "old_" not in str(rows(database, sql))
        assert rows(database, "PRAGMA foreign_key_check") == []
        assert rows(database, "PRAGMA integrity_check") == [{"integrity_check": "ok"}]


async def test_in_a_match_that_goes_on_forfeits_and_removals_put_people_out(database):
    async with opened(database, RELEASE) as stores:

        async def table(name):
            return await stores.tables.load_table(TABLE_IDS[name])

        removal = await table("live rated with a removed player")
        assert [player.exit for player in removal.seats] == [Exit.RESIGNED, None, None, Exit.PUT_OUT]
        assert removal.host == 1
        assert (await table("live with a removed player")).player(2).exit is Exit.REMOVED
        assert (await table("live rated with a forgotten player")).still_in == [0, 1]
        assert (await table("live rated with an agreement to end")).kind.votes == (Vote(1, Motion.CALL_OFF),)
        assert (await table("live paused")).pause.by == 1


async def test_a_table_that_really_is_damaged_stays_set_aside(database):
    async with opened(database, RELEASE) as stores:
        with pytest.raises(RefusedError) as refused:
            await stores.tables.load(TABLE_IDS["damaged"])
    assert refused.value.reason is Refusal.TABLE_DAMAGED


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET body = substr(body, 1, 400) WHERE id = ?",
        "UPDATE tables SET body = CAST(x'ff' AS TEXT) || body WHERE id = ?",
        "UPDATE tables SET position = 'nonsense' WHERE id = ?",
        "UPDATE tables SET position = NULL WHERE id = ?",
        "UPDATE record_lines SET line = CAST(x'ff' AS TEXT) WHERE table_id = ? AND number = 3",
        "DELETE FROM record_lines WHERE table_id = ?",
    ],
)
async def test_damage_that_nobody_had_met_yet_costs_only_its_table(damage, database):
    shutil.copy(RELEASE, database)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(damage, (TABLE_IDS["finished rated 1"],))
    async with opened(database):
        damaged = {row["id"] for row in rows(database, "SELECT id FROM tables WHERE status = 'damaged'")}
    assert damaged == {TABLE_IDS["finished rated 1"], TABLE_IDS["damaged"]}
    assert_named_only_in_identities(database)


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE], ids=["classic", "bicycle"])
def test_the_shortcut_finds_what_a_whole_replay_would_at_every_step(rules, practice):
    chance = Random(3)
    match, line = record.start(Terms(rules, 3, 500, practice), 0, shuffle := shuffler(chance))
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE record_lines (table_id, number INTEGER PRIMARY KEY, line)")
        starts, number = {}, 0
        while match.deal_number < 4:
            connection.execute("INSERT INTO record_lines VALUES (1, ?, ?)", (number, line))
            starts.setdefault(match.deal_number, number)
            found = read_progress(connection, 1, record.position(match), whole=False)
            over, number = match.deal.outcome is not None, number + 1
            assert (found.first_lines, found.gains, found.deal_over) == (starts, match.gains, over)
            moves = legal_moves(match.deal)
            made = moves and chance.choice([moves[0]] * 2 + [moves[-1]])
            match, line = record.move(match, made, shuffle) if made else record.next_deal(match, shuffle)


async def test_ids_and_names_are_left_only_in_the_identities_table(database):
    async with opened(database, RELEASE):
        assert_named_only_in_identities(database)


# Dies without closing anything, just before a statement. The small cache makes the journal fill as it goes.
_CRASH = """
import asyncio, os, pathlib, sqlite3, sys
from bot.store.database import Database

def connect(*arguments, real=sqlite3.connect, **options):
    connection = real(*arguments, **options)
    connection.execute("PRAGMA cache_size = 5")
    connection.set_trace_callback(lambda sql: sql.strip().startswith(sys.argv[2]) and os._exit(9))
    return connection

async def main():
    await (database := Database(pathlib.Path(sys.argv[1]))).open()
    await database.close()

sqlite3.connect = connect
asyncio.run(main())
"""


def crash_before(statement, database):
    shutil.copy(RELEASE, database)
    command = [sys.executable, "-c", _CRASH, str(database), statement]
    assert subprocess.run(command, cwd=RELEASE.parents[2], capture_output=True).returncode == 9


@pytest.mark.parametrize("statement", ["DROP TABLE sitters", "INSERT INTO careers", "COMMIT"])
async def test_a_crash_during_the_upgrade_leaves_schema_2_as_it_was(statement, database):
    crash_before(statement, database)

    assert rows(database, "PRAGMA user_version") == [{"user_version": 2}]
    assert rows(database, "SELECT * FROM sqlite_master") == old_rows(RELEASE, "sqlite_master")
    for name in {each["tbl_name"] for each in old_rows(RELEASE, "sqlite_master")}:
        assert rows(database, f"SELECT * FROM {name}") == old_rows(RELEASE, name)
    async with opened(database) as stores:
        assert (await stores.tables.load(TABLE_IDS["live solo"])).table.live


@pytest.mark.parametrize("statement", ["VACUUM", "PRAGMA wal_checkpoint"])
async def test_after_a_crash_just_after_the_upgrade_the_next_start_clears_the_old_rows_away(
    statement, database
):
    crash_before(statement, database)
    someone = SAVED["people"][1]
    assert traces(database, someone["id"], someone["name"])[0]

    async with opened(database):
        assert_named_only_in_identities(database)
