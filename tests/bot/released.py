"""What earlier versions left behind: their databases, and the Discord that they were talking to.

Commit a843b37 wrote schema-2-release.db while playing against the stand-in. schema-2-release.json holds that
stand-in's servers, channels and people, a name for each table, and the messages that were open when it stopped.
Commit deeb73a wrote schema-3-release.db likewise, and commit 1f68951 schema-4-release.db and its list of the
forgotten. Their JSON files add what those commits read back. That of schema 4 has the tournaments' messages and the
mentions, and that of schema 3 no messages.
"""

import asyncio
import json
import logging
import shutil
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing
from functools import cache
from logging.handlers import BufferingHandler
from pathlib import Path

import pytest
from discord import Permissions

from bot.model.phases import Lobby
from bot.model.transitions import play
from tests.bad_days.clock import Clock
from tests.bad_days.day import A_MOMENT, Day
from tests.wire import StandIn
from tests.wire.crowd import move_on
from tests.wire.message import EPHEMERAL, V2, Message
from tests.wire.state import Channel, Guild

FIXTURES = Path(__file__).parent.parent / "fixtures"
OLD_FILES = [FIXTURES / f"{name}.db" for name in ("schema-1", "schema-2", "schema-2-release")]
RELEASE = OLD_FILES[-1]
SAVED = json.loads(RELEASE.with_suffix(".json").read_text(encoding="utf-8"))
TABLE_IDS = {table["name"]: table["id"] for table in SAVED["tables"]}
SCHEMA_3, SCHEMA_4 = (FIXTURES / f"schema-{number}-release.db" for number in (3, 4))
DOWNTIME = 60
PRESSES_EACH = 2


def rows(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        return [dict(row) for row in connection.execute(sql, values)]


def traces(database, user_id, name):
    """How often a database and its journal hold an id as text and as a number, and how often a name."""
    stored = b"".join(file.read_bytes() for file in (database, Path(f"{database}-wal")) if file.exists())
    return [stored.count(trace) for trace in (str(user_id).encode(), user_id.to_bytes(8), name.encode())]


@cache
def old_rows(fixture, name):
    with closing(sqlite3.connect(f"{fixture.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        if not connection.execute("SELECT 1 FROM pragma_table_info(?)", (name,)).fetchall():
            return []
        return [dict(row) for row in connection.execute(f"SELECT * FROM {name}")]


@cache
def old_tables(fixture):
    """The bodies by id, but for the one that really is damaged."""
    found = {row["id"]: json.loads(row["body"]) for row in old_rows(fixture, "tables")}
    return {table_id: body for table_id, body in found.items() if table_id != TABLE_IDS["damaged"]}


@cache
def saved_discord(fixture):
    """The older files come with no messages, so their Discord is worked out from their tables."""
    if (saved := fixture.with_suffix(".json")).exists():
        return json.loads(saved.read_text(encoding="utf-8"))
    tables = old_tables(fixture).values()
    places = {table["place"]["channel_id"]: table["place"]["guild_id"] for table in tables}
    names = {seat.get("user_id"): seat.get("name") for table in tables for seat in table["seats"]}
    return {
        "time": max(table["saved_at"] for table in tables),
        "guilds": [{"id": guild, "locale": "en-US", "has_bot": True} for guild in set(places.values())],
        "channels": [{"id": channel, "type": 0, "guild": guild} for channel, guild in places.items()],
        "people": [{"id": user_id, "name": name} for user_id, name in names.items() if user_id],
        "messages": [],
    }


class Upgraded(Day):
    """Today's bot, with the people and messages that an earlier one knew."""

    def restore(self, saved):
        wire, self.saved, self.people, self.messages = self.wire, saved, {}, []
        granted = wire.channel().permissions
        for each in saved["people"]:
            person = self.people[each["id"]] = wire.person(each["name"])
            person.id = each["id"]
            person.permissions = Permissions(each.get("permissions", person.permissions.value))
            person.permissions.update(create_public_threads=True)
        wire.guilds |= {each["id"]: Guild(**each) for each in saved["guilds"]}
        for each in saved["channels"]:
            channel = wire.channels[each["id"]] = Channel(
                *(each["id"], each["type"], each.get("name", "games"), granted),
                guild=wire.guilds.get(each["guild"]),
                parent=wire.channels.get(each.get("parent")),
                recipients=tuple(self.people[user_id] for user_id in each.get("recipients", ())),
                user_install=each.get("user_install", False),
                owner_id=each.get("owner", 1),
                active_at=saved["time"],
            )
            if channel.guild:
                channel.guild.channels[channel.id] = channel
        for each in saved["messages"]:
            channel, viewer = wire.channels[each["channel"]], self.people.get(each["viewer"])
            message = Message(
                each["id"], channel, saved["time"], None, viewer, each["flags"], components=each["components"]
            )
            message.content, message.mentions = each.get("content", ""), frozenset(each.get("mentions", ()))
            # As it was, whatever the bot makes of it before someone presses it.
            self.messages.append(message.copy())
            if viewer:
                viewer.receive(message)
            else:
                channel.public[message.id], channel.last_message_id = message, message.id

    async def game(self, table_id):
        return await self.bot.services.tables.get(table_id)

    def named(self, name):
        """A table of the release: its id, its channel and the people in its seats."""
        old = old_tables(RELEASE)[TABLE_IDS[name]]
        people = [self.people.get(seat.get("user_id")) for seat in old["seats"]]
        return old["id"], self.wire.channels[old["place"]["channel_id"]], people

    async def listed(self, name):
        """A table of schema 3 or later: its game, its channel and the people in its seats."""
        game = await self.game(self.saved["tables"][name]["id"])
        people = [self.people[person.id] for person in game.table.people.values()]
        return game, self.wire.channels[game.table.location.channel_id], people

    def person(self, name):
        return next(person for person in self.people.values() if person.name == name)

    async def press(self, person, channel, custom_id):
        """Press a button on a private message of no importance."""
        message = Message(self.wire.new_id(), channel, self.wire.now(), viewer=person, flags=EPHEMERAL | V2)
        return await person.click(message, custom_id=custom_id).private_reply()

    async def ask(self, person, channel, command, **options):
        return await person.command(channel, command, **options).private_reply()

    async def play_to_the_end(self, table_id):
        """Everyone makes a few moves from their hand. The AI then makes the rest, which is far quicker."""
        table = (await self.game(table_id)).table
        channel, hands = self.wire.channels[table.location.channel_id], {}
        people = {
            seat: self.people[each.id] for seat, each in table.people.items() if table.player(seat).holds_seat
        }
        if isinstance(table.phase, Lobby):
            await self.press(people[table.host], channel, f"c8:deal:{table_id}:{table.phase.version}")
        for person in people.values():
            await self.press(person, channel, f"c8:resume:{table_id}")
        began = game = await self.game(table_id)
        presses = Counter()
        while game.table.live and min(presses[seat] for seat in people) < PRESSES_EACH:
            for seat in people if game.match.deal.outcome else [game.match.deal.turn]:
                person = people[seat]
                if not (click := seat in hands and move_on(person, hands[seat], self.chance)):
                    hands[seat] = await self.press(person, channel, f"c8:hand:{table_id}")
                    click = move_on(person, hands[seat], self.chance)
                if click:
                    hands[seat] = await click.private_reply()
                presses[seat] += 1
            game = await self.game(table_id)
            assert presses.total() < 200, [hand.text for hand in hands.values()]
        assert game.line_count > began.line_count, [hand.text for hand in hands.values()]
        return await self.bot.services.tables.change(table_id, self._played_out)

    def _played_out(self, game, now):
        while game.table.live:
            step = play.next_deal if game.match.deal.outcome else play.ai_turn
            game = step(game, now, self.chance)
        return game


@asynccontextmanager
async def upgraded(fixture, database, saved=None, wait=A_MOMENT):
    """A copy of the file under today's bot, which must log no error and break none of Discord's limits."""
    shutil.copy(fixture, database)
    saved, errors = saved or saved_discord(fixture), BufferingHandler(capacity=1000)
    errors.setLevel(logging.ERROR)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(logging.root, "handlers", [*logging.root.handlers, errors])
        clock = Clock(patch)
        ahead = saved["time"] + DOWNTIME - clock.now()
        async with StandIn(clock=lambda: clock.now() + ahead, rate_limits=False) as wire:
            day = Upgraded(wire, clock, database)
            day.restore(saved)
            await day.start()
            try:
                await asyncio.sleep(wait)
                yield day
            finally:
                await day.stop()
    assert (wire.violations, [each.getMessage() for each in errors.buffer]) == ([], [])
