"""Saving, loading and finding tables."""

import logging
import sqlite3
from collections import Counter

import msgspec

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Status, Table
from bot.store.batch import Batcher
from bot.store.database import Database
from engine import record

log = logging.getLogger(__name__)

_LIVE = "status IN ('lobby', 'playing')"
_UNFINISHED = "status IN ('lobby', 'playing', 'parked')"
_OF_PERSON = "sitters CROSS JOIN tables ON id = table_id WHERE user_id = ?"
_SAVE = "INSERT INTO changes SELECT {} FROM json_each(CAST(? AS TEXT))".format(
    ", ".join(f"json_extract(value, '$[{column}]')" for column in range(7))
)
TABLES_PER_PRUNE = 50


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher: Batcher[tuple[object, ...]] = Batcher(
            lambda changes: database.write(_SAVE, msgspec.json.encode(changes)), sqlite3.IntegrityError
        )

    async def save(self, before: Game | None, game: Game) -> Game:
        """Commit what has changed since `before`, all of it or none."""
        table = game.table
        filing = (table.place.guild_id, table.place.channel_id, table.status, table.saved_at)
        sitters = _sitters(table)
        change = (
            table.id,
            table,
            game.match and record.position(game.match),
            None if before and before.table.status is table.status else filing,
            game.saved_lines,
            game.unsaved_lines,
            None if before and _sitters(before.table) == sitters else sitters,
        )
        try:
            await self._batcher.add(change)
        except sqlite3.IntegrityError as error:
            if "tables.channel_id" not in str(error):
                raise
            raise RefusedError(Refusal.CHANNEL_BUSY) from None
        return Game(table, game.match, game.saved_lines + len(game.unsaved_lines))

    async def load(self, table_id: int) -> Game:
        # As bytes, so that damaged text fails in `rebuild` like any other damage.
        rows = await self._database.read(
            "SELECT status = 'damaged', CAST(body AS BLOB), CAST(position AS BLOB),"
            " (SELECT CAST(group_concat(line, char(10)) AS BLOB)"
            "  FROM (SELECT line FROM record_lines WHERE table_id = id ORDER BY number))"
            " FROM tables WHERE id = ?",
            table_id,
        )
        if not rows:
            raise RefusedError(Refusal.TABLE_GONE)
        damaged, *stored = rows[0]
        if not damaged:
            try:
                return rebuild(*stored)
            except ValueError as error:
                log.error("Table %d is damaged and has been set aside: %s", table_id, error)
                await self._database.write("UPDATE tables SET status = 'damaged' WHERE id = ?", table_id)
        raise RefusedError(Refusal.TABLE_DAMAGED)

    async def lines(self, table_id: int) -> list[str]:
        sql = "SELECT line FROM record_lines WHERE table_id = ? ORDER BY number"
        return [line for (line,) in await self._database.read(sql, table_id)]

    async def delete(self, table_id: int) -> None:
        await self._database.write("DELETE FROM tables WHERE id = ?", table_id)

    async def prune(self, before: float) -> None:
        """Delete tables that stopped before a time, a few to a commit so that moves get in between."""
        while await self._database.write(
            "DELETE FROM tables WHERE id IN (SELECT id FROM tables"
            " WHERE status IN ('parked', 'finished', 'ended', 'damaged') AND since < ? LIMIT ?) RETURNING id",
            before,
            TABLES_PER_PRUNE,
        ):
            pass

    async def live_in(self, channel_id: int) -> int | None:
        return await self._id(f"tables WHERE channel_id = ? AND {_LIVE}", channel_id)

    async def last_dealt_in(self, channel_id: int) -> int | None:
        return await self._id(
            "tables WHERE channel_id = ? AND position IS NOT NULL AND status != 'damaged'"
            " ORDER BY since DESC, id DESC",
            channel_id,
        )

    async def parked(self, user_id: int, channel_id: int, most: int) -> list[int]:
        return await self._ids(
            f"{_OF_PERSON} AND seated AND status = 'parked' AND channel_id = ? ORDER BY since DESC LIMIT ?",
            user_id,
            channel_id,
            most,
        )

    async def channels_with_parked(self, user_id: int, guild_id: int | None) -> list[int]:
        rows = await self._database.read(
            f"SELECT DISTINCT channel_id FROM {_OF_PERSON} AND seated AND status = 'parked' AND guild_id = ?",
            user_id,
            guild_id,
        )
        return [channel_id for (channel_id,) in rows]

    async def tables_of(self, user_id: int) -> list[int]:
        return await self._ids(_OF_PERSON, user_id)

    async def unfinished_in_channel(self, channel_id: int) -> list[int]:
        return await self._ids(f"tables WHERE channel_id = ? AND +{_UNFINISHED}", channel_id)

    async def unfinished_in_server(self, guild_id: int) -> list[int]:
        return await self._ids(f"tables WHERE guild_id = ? AND {_UNFINISHED}", guild_id)

    async def on_show(self, lately: float) -> list[int]:
        """The live tables, and those that stopped within some seconds of the newest one to stop."""
        stopped = await self._ids(
            "(SELECT column1 AS kind FROM (VALUES ('parked'), ('finished'), ('ended'))) CROSS JOIN tables"
            " WHERE status = kind AND since > (SELECT max(since) FROM tables WHERE status = kind) - ?",
            lately,
        )
        return await self._ids(f"tables WHERE {_LIVE}") + stopped

    async def count_for_person(self, user_id: int) -> tuple[Counter[str], bool]:
        """How many tables of each status the person sits at, and whether they have ever made a move."""
        rows = await self._database.read(
            f"SELECT status, sum(seated), max(has_played) FROM {_OF_PERSON} GROUP BY status", user_id
        )
        return Counter({status: count for status, count, _ in rows}), any(played for *_, played in rows)

    async def count_for_server(self, guild_id: int) -> tuple[int, int]:
        """How many of the server's tables are live, and how many parked."""
        count = "SELECT count(*) FROM tables WHERE guild_id = ?1 AND"
        [(live, parked)] = await self._database.read(
            f"SELECT ({count} {_LIVE}), ({count} status = 'parked')", guild_id
        )
        return live, parked

    async def _ids(self, source: str, *values: object) -> list[int]:
        return [found for (found,) in await self._database.read(f"SELECT id FROM {source}", *values)]

    async def _id(self, source: str, *values: object) -> int | None:
        return next(iter(await self._ids(f"{source} LIMIT 1", *values)), None)


def rebuild(body: bytes, position: bytes | None, lines: bytes | None) -> Game:
    """Replay a stored table, or raise ValueError if its parts do not agree."""
    table = msgspec.json.decode(body, type=Table)
    if lines is None and position is None and table.status in (Status.LOBBY, Status.ENDED):
        return Game(table)
    steps = (lines or b"").decode().splitlines()
    match = record.replay(steps)
    if record.position(match).encode() != position or len(table.seats) != match.terms.seats:
        raise ValueError("the record does not replay to the saved position")
    return Game(table, match, len(steps))


def _sitters(table: Table) -> list[tuple[int, bool, bool]]:
    """Each person named in the table, whether they have a seat, and whether they have ever moved."""
    seated = [
        (seat.user_id, True, not seat.newcomer)
        for seat in table.seats
        if seat.user_id is not None and seat.user_id not in table.barred
    ]
    return seated + [(user_id, False, False) for user_id in table.barred]
