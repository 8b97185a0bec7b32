"""Reading stored tables: formats, and how much work a read is."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from engine import record
from tests.scenarios.club import DAY, HOUR, UNRATED
from tests.scenarios.daily import finish_daily
from tests.scenarios.moderating import bar, season, void
from tests.scenarios.reading import cards, labels, text


async def write_format(club, old, new):
    await club.stop()
    with closing(sqlite3.connect(club.database)) as connection, connection:
        connection.execute(
            "UPDATE record_lines SET line = replace(line, ?, ?) WHERE number = 0",
            (f"start {old} ", f"start {new} "),
        )
    await club.start()


@pytest.fixture
def replayed(monkeypatch):
    """The lines of records that have been replayed."""
    lines, replay = [], record._replay_line
    monkeypatch.setattr(record, "_replay_line", lambda *step: lines.append(step[1]) or replay(*step))
    return lines


@pytest.mark.parametrize("parked", [False, True], ids=["live", "parked"])
@pytest.mark.parametrize("stage", ["dealt", "ann_leads"])
async def test_a_record_in_a_newer_format_is_refused_unharmed_and_plays_once_readable(club, stage, parked):
    table = await getattr(club, stage)(2, UNRATED)
    in_play = table.message.copy()
    if parked:
        await table.leave(*table.people)
    before, stored = (await table.game()).match, "SELECT status, body, position FROM tables"
    rows, now = await club.bot.database.read(stored), record.FORMAT_VERSION
    await write_format(club, now, now + 1)
    assert "newer version" in text(await table.press(club.ann, "My hand", in_play))
    for command in "score", "crazy8 resume":
        assert "newer version" in await table.told(club.ann, command)
    await asyncio.sleep(DAY)
    assert await club.bot.database.read(stored) == rows

    await write_format(club, now + 1, now)
    assert cards(await table.press(table.people[before.deal.turn], "My hand", in_play))
    assert (await table.game()).match == before
    for person in table.people:
        await table.press(person, "My hand")
    await table.finish_deal()
    assert "Ann wins the match" in table.text


@pytest.mark.parametrize("deals", [1, 5])
async def test_loading_replays_only_the_current_deal_and_a_strangers_click_nothing(club, replayed, deals):
    table = await club.lobby(2, UNRATED)
    old = [table.message.copy()]
    for _ in range(deals):
        await table.win_deal(club.ann, 10)
    old.append(table.message.copy())
    await table.deal()
    old.append(table.message.copy())
    await table.leave(*table.people)
    moves = (await table.game()).match.deal.move_count
    await asyncio.sleep(HOUR)
    await table.type(club.dan, "crazy8 start")
    await table.leave(club.dan)
    await club.restart()
    old.append(table.channel.messages[0])

    replayed.clear()
    for message in old:
        for label in [label for label in labels(message) if label != "Details"]:
            await table.press(club.cat, label, message)
            assert (label, replayed) == (label, [])
    assert cards(await table.press(club.bob, "Resume", old[-1]))
    assert len(replayed) == 1 + moves


async def test_details_of_an_earlier_deal_replays_that_deal_and_the_current_one_only(club, replayed):
    table = await club.lobby(2, UNRATED)
    for _ in range(3):
        await table.win_deal(club.ann, 10)
    third, moves = table.message.copy(), (await table.game()).match.deal.move_count
    await table.deal()
    await table.leave(*table.people)
    await club.restart()
    replayed.clear()
    assert "deal 3" in text(await table.press(club.cat, "Details", third))
    assert len(replayed) == (1 + moves) + 1


async def test_no_query_of_a_command_or_of_the_scheduler_scans_a_table(club):
    table, database, asked = await club.finished(), club.bot.database, {}
    read = database.read

    def noting(run):
        return lambda sql, *values: asked.update({sql: values}) or run(sql, *values)

    await asyncio.sleep(5)
    for name in "read", "read_slowly", "write":
        setattr(database, name, noting(getattr(database, name)))
    await table.type(club.ann, "crazy8 stats", player=club.bob)
    for command in "crazy8 leaderboard", "score", "crazy8 resume", "crazy8 start":
        await table.type(club.ann, command)
    await finish_daily(table, club.ann)
    await season(table, club.ann)
    await void(table, club.moderator, club.ann)
    await bar(table, club.moderator, club.fay)
    await table.type(club.ann, "crazy8 games")
    await club.dealt()
    await asyncio.sleep(62 * DAY)
    await club.bot.services.stores.search.live()
    await club.bot.services.stores.search.stopped_lately(120)
    await table.forget(club.ann)
    assert len(asked) > 25
    assert len([sql for sql in asked if "due_at" in sql]) >= 4
    scans = []
    for sql, values in asked.items():
        plan = [step for *_, step in await read(f"EXPLAIN QUERY PLAN {sql}", *values)]
        scans += [
            (sql, step)
            for step in plan
            if re.match(r"SCAN (?!(\d+.*)?(CONSTANT|VALUES CLAUSE)|\(subquery|json_each)", step)
        ]
    # Limits last days at most, so their daily clean-up has few rows to pass over.
    assert [scan for scan in scans if not scan[0].startswith("DELETE FROM quotas")] == []
