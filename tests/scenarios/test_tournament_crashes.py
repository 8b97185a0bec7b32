"""A crash between any two steps of a tournament."""

import asyncio
import math
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from bot.model.refusal import Refusal, RefusedError
from tests.scenarios.hall import Hall
from tests.scenarios.reading import labels
from tests.wire.crowd import table_id


class Crashes:
    """After a chosen step, nothing more of that bot's reaches its disk or Discord. Each step is chosen once."""

    def __init__(self, club, monkeypatch, every, first):
        self._club, self._every, self._first = club, every, first
        self._steps, self.after, self.down = set(), Counter(), False
        make_thread = club.wire.thread

        def thread(*arguments, **fields):
            self._step("thread", len(self._steps))
            return make_thread(*arguments, **fields)

        monkeypatch.setattr(club.wire, "thread", thread)
        club.wire.on_write.append(self._written)
        self._watch()

    def _watch(self):
        services = self._club.bot.services
        services.tournaments.listeners.append(lambda tournament: self._step("tournament", tournament))
        services.tables.listeners.append(self._table_saved)

    def _written(self, write):
        if write.kind != "edit" and not write.message.ephemeral:
            self._step(write.kind, write.message.id)

    def _table_saved(self, before, game):
        table = game.table
        self._step("table", table.id, table.message_id, table.kind.call_id, table.ending)

    def _step(self, *step):
        if step in self._steps:
            return
        self._steps.add(step)
        if len(self._steps) % self._every == self._first and not self.down:
            self.after[step[0]] += 1
            self.down, database = True, self._club.bot.database
            database.commit = database.write = _refuse
            self._club.wire.faults.add("*", "*", status=400, times=math.inf)

    async def wait(self, seconds):
        """Whether the bot stayed up for that long. If not, it is started again."""
        await asyncio.sleep(seconds)
        if not self.down:
            return True
        assert self.after.total() < 60, "it keeps taking new steps"
        await self._club.stop()
        self._club.wire.faults.clear()
        self.down = False
        await self._club.start()
        self._watch()
        return False

    async def settle(self):
        while not await self.wait(2):
            pass


async def _refuse(*arguments):
    raise RefusedError(Refusal.DATABASE_BUSY)


@pytest.mark.parametrize(("every", "first"), [(1, 0), (3, 0), (3, 1), (3, 2)])
async def test_no_crash_makes_a_thread_a_table_a_mention_or_a_point_twice(club, monkeypatch, every, first):
    hall = await Hall(club, []).sign_up()
    crashes = Crashes(club, monkeypatch, every, first)
    for person in Hall(club, 6).people:
        hall.people.append(person)
        person.click(hall.message, "Join")
        await crashes.settle()
    hall.organiser.click(hall.message, "Start")
    await crashes.settle()
    for stage in ("round 1", "final"):
        async with asyncio.timeout(120):
            while not hall.tables:
                await crashes.settle()
        await crashes.settle()
        assert stage in hall.text
        assert "My hand" in labels(hall.message)
        finalists, points = hall.seated, hall.points
        for table in hall.tables:
            await hall.come(*table.people)
            for person in table.people:
                person.command(table.channel, "crazy8 leave")
                await crashes.settle()
        if stage != "final":
            # A call whose table ended just before a crash stays up.
            for thread in hall.channel.threads:
                for call in club.at(thread).nudges:
                    club.wire.delete_message(call)

    assert {*crashes.after} >= {"tournament", "table", "post"} | (
        {"thread", "delete"} if every == 1 else set()
    )
    print(f"Crashes after: {dict(crashes.after)}")
    assert len(hall.channel.threads) == 2
    shown = [each for thread in hall.channel.threads for each in thread.messages if "<@" not in each.text]
    assert len(shown) == len({*map(table_id, shown)}) == 3
    with closing(sqlite3.connect(club.database)) as database:
        assert database.execute("SELECT count(*) FROM tables").fetchall() == [(3,)]
    assert points == hall.earned
    assert sorted(points.values()) == [6, 6, 6, 6, 24, 24]
    for person in hall.people:
        played = 1 + (person in finalists)
        assert (hall.calls(person), (await hall.record(person)).deals[1]) == (played, played)
        assert await hall.titles(person) == (person.name == hall.winner)


@pytest.mark.parametrize("first", [0, 1])
async def test_a_crash_while_it_is_called_off_leaves_no_table_playing(club, monkeypatch, first):
    hall = await Hall(club, 8).begun()
    tables = hall.tables
    asked = await hall.press(hall.organiser, "Call it off", await hall.press(hall.organiser, "Organise"))
    crashes = Crashes(club, monkeypatch, 2, first)
    hall.organiser.click(asked, "Yes")
    await crashes.settle()
    assert crashes.after.total() > 1
    assert "Org has called the tournament off" in hall.text
    assert [(await table.game()).table.ending for table in tables] == ["called off"] * 2
    assert all("Turn ends" not in table.text for table in tables)
