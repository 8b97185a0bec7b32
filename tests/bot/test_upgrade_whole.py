"""From schema 3 on, a release's database opens whole, reads as it did, and its games play on."""

import shutil

import pytest

from bot.model.kinds import Rated
from bot.model.phases import Ending
from bot.store.database import Database
from bot.store.migrations import SCHEMA_VERSION
from engine import record
from engine.cards import parse_cards
from engine.presets import PRESETS
from tests.bot.released import FIXTURES, SCHEMA_3, SCHEMA_4, old_rows, rows, upgraded
from tests.scenarios.reading import text
from tests.wire.crowd import table_id

pytestmark = pytest.mark.usefixtures("quick_start")
every_release = pytest.mark.parametrize("release", [SCHEMA_3, SCHEMA_4], ids=lambda path: path.stem)


async def assert_reviewed(day, name):
    game, channel, people = await day.listed(name)
    # At these tables the second person has resigned, or holds no card that can fit.
    for person in people[:1] if "played on" in name or "recalling" in name else people:
        review = await day.press(person, channel, f"c8:review:{game.table.id}:{game.match.deal_number}")
        assert "best moves" in review.text, name
        assert ("the whole match" in review.text) is (game.period > 1), name


def test_the_schema_that_is_written_today_has_a_fixture():
    assert rows(FIXTURES / f"schema-{SCHEMA_VERSION}-release.db", "PRAGMA user_version") == [
        {"user_version": SCHEMA_VERSION}
    ]


@every_release
async def test_every_row_is_kept_as_it_was(release, database):
    shutil.copy(release, database)
    await (opened := Database(database)).open()
    await opened.close()
    assert rows(database, "PRAGMA user_version") == [{"user_version": SCHEMA_VERSION}]
    assert rows(database, "PRAGMA foreign_key_check") == []
    names = [row["name"] for row in old_rows(release, "sqlite_schema") if row["type"] == "table"]
    assert {"results", "tables", "server_defaults"} < {*names}
    for name in names:
        old, new = old_rows(release, name), rows(database, f"SELECT * FROM {name}")
        kept = [{column: row[column] for column in was} for was, row in zip(old, new, strict=True)]
        assert kept == old, name


@every_release
async def test_every_table_replays_to_where_it_was_and_a_finished_one_can_be_reviewed(release, database):
    async with upgraded(release, database) as day:
        tables = day.saved["tables"]
        assert {row["id"] for row in old_rows(release, "tables")} == {old["id"] for old in tables.values()}
        for name, old in tables.items():
            game = await day.game(old["id"])
            kind, phase = type(game.table.kind).__name__, type(game.table.phase).__name__
            assert (kind, phase, game.line_count) == (old.get("kind", kind), old["phase"], old["lines"]), name
            if old["lines"]:
                sql = "SELECT line FROM record_lines WHERE table_id = ? ORDER BY number"
                match = record.replay(line for (line,) in await day.bot.database.read(sql, old["id"]))
                assert match == game.match, name
                assert list(match.scores) == old["scores"], name
                assert list(match.deal.hands) == list(map(parse_cards, old["hands"])), name
            # Everyone at a tournament's table left it to the AI, and so has nothing to review.
            if game.table.ending is Ending.PLAYED_OUT and kind != "InTournament":
                await assert_reviewed(day, name)


@every_release
async def test_every_unfinished_table_is_played_to_its_end_and_reviewed(release, database):
    async with upgraded(release, database) as day:
        for name, old in day.saved["tables"].items():
            # A challenge is accepted and not dealt, and has a test of its own.
            if old["phase"] != "Over" and name != "challenge":
                table = (await day.play_to_the_end(old["id"])).table
                assert table.ending is Ending.PLAYED_OUT, name
                assert len(table.phase.ratings) == 2 * ("rated" in name) == 2 * isinstance(table.kind, Rated)
                await assert_reviewed(day, name)


@every_release
async def test_the_stats_and_the_saved_sets_read_as_before(release, database):
    async with upgraded(release, database) as day:
        _, channel, _ = await day.listed("finished rated")
        for person in day.people.values():
            assert text(await day.ask(person, channel, "crazy8 stats")) == day.saved["stats"][person.name]
        offered = (await person.type_into(channel, "crazy8 start", "rules", "")).suggestions
        assert {name for name, key in offered.items() if key not in PRESETS} == {"Jacks skip", "Oma's Pesten"}
        lobby = await person.command(channel, "crazy8 start", rules=offered["Oma's Pesten"]).reply()
        await person.click(lobby, "Deal").private_reply()
        assert (await day.game(table_id(lobby))).match.terms.rules == PRESETS["pesten"]
