"""The release with schema 3 and record format 2, in which the expert knew only Classic and Bicycle."""

import pytest

from bot.model.phases import Ending
from engine import record
from engine.cards import parse_cards
from engine.presets import PRESETS
from tests.bot.released import FIXTURES, old_rows, saved_discord, upgraded
from tests.bot.test_upgrade import play_to_the_end
from tests.scenarios.reading import enabled, text
from tests.wire.crowd import table_id

RELEASE = FIXTURES / "schema-3-release.db"
SAVED = saved_discord(RELEASE)
TABLES = SAVED["tables"]


@pytest.fixture
async def day(database, caplog):
    async with upgraded(RELEASE, database) as day:
        yield day
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [each.getMessage() for each in records if each.levelname == "ERROR"] == []


async def named(day, name):
    """A table's game, its channel and its people."""
    game = await day.game(TABLES[name]["id"])
    people = [day.people[person.id] for person in game.table.people.values()]
    return game, day.wire.channels[game.table.location.channel_id], people


async def assert_reviewed(day, name):
    game, channel, people = await named(day, name)
    for person in people:
        review = await day.press(person, channel, f"c8:review:{game.table.id}:{game.match.deal_number}")
        assert "best moves" in review.text, name
        assert ("the whole match" in review.text) is (game.period > 1), name


async def test_every_table_loads_and_replays_to_where_it_was(day):
    assert {row["id"] for row in old_rows(RELEASE, "tables")} == {old["id"] for old in TABLES.values()}
    for name, old in TABLES.items():
        game = await day.game(old["id"])
        assert (type(game.table.phase).__name__, game.line_count) == (old["phase"], old["lines"]), name
        if old["lines"]:
            sql = "SELECT line FROM record_lines WHERE table_id = ? ORDER BY number"
            match = record.replay(line for (line,) in await day.bot.database.read(sql, old["id"]))
            assert match == game.match, name
            assert list(match.scores) == old["scores"], name
            assert list(match.deal.hands) == list(map(parse_cards, old["hands"])), name


async def test_every_finished_table_can_be_reviewed(day):
    for name, old in TABLES.items():
        if old["phase"] == "Over":
            await assert_reviewed(day, name)


@pytest.mark.parametrize("name", [name for name, old in TABLES.items() if old["phase"] != "Over"])
async def test_an_unfinished_table_is_played_to_its_end_and_reviewed(day, name):
    game = await play_to_the_end(day, TABLES[name]["id"])
    assert game.table.ending is Ending.PLAYED_OUT
    assert len(game.table.phase.ratings) == 2 * ("rated" in name)
    await assert_reviewed(day, name)


async def test_a_run_is_still_open_and_the_expert_has_taken_its_seats(day):
    _, channel, (ann, _) = await named(day, "live Switch in a run")
    hand = await day.ask(ann, channel, "hint")
    assert (enabled(hand)[:2], "Hint: " in hand.text) == (["5♥", "Done"], True)
    game, channel, [eve] = await named(day, "live Mau-Mau against the expert")
    await day.press(eve, channel, f"c8:hand:{game.table.id}")
    assert "AI: expert" in (await day.press(eve, channel, f"c8:more:{game.table.id}")).text


async def test_the_stats_and_the_saved_sets_read_as_before(day):
    _, channel, _ = await named(day, "finished rated")
    for person in day.people.values():
        assert text(await day.ask(person, channel, "crazy8 stats")) == SAVED["stats"][person.name]
    offered = (await person.type_into(channel, "crazy8 start", "rules", "")).suggestions
    assert {name for name, key in offered.items() if key not in PRESETS} == {"Jacks skip", "Oma's Pesten"}
    lobby = await person.command(channel, "crazy8 start", rules=offered["Oma's Pesten"]).reply()
    await person.click(lobby, "Deal").private_reply()
    assert (await day.game(table_id(lobby))).match.terms.rules == PRESETS["pesten"]


async def test_daily_deals_keep_their_own_scores_and_claim_none_for_the_expert(day):
    await play_to_the_end(day, TABLES["unfinished daily"]["id"])
    for name in "finished daily", "unfinished daily":
        game, channel, [person] = await named(day, name)
        own, other = game.match.scores
        result = text(await day.ask(person, channel, "crazy8 daily"))
        assert f"### {own - other:+}\n" in result
        assert ("of 2" in result, "the expert in your seat" in result) == (True, False)
