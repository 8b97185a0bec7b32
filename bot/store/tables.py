"""Saving, loading and finding tables."""

import logging
import sqlite3
from collections import Counter

import msgspec
from msgspec.structs import replace

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Status, Table
from bot.store.batch import Batcher
from bot.store.change import Change, change_from, saving
from bot.store.database import Database
from engine import record

log = logging.getLogger(__name__)

_LIVE = "status IN ('lobby', 'playing')"
_UNFINISHED = "status IN ('lobby', 'playing', 'parked')"
_OF_PERSON = "sitters CROSS JOIN tables ON id = table_id WHERE user_id = ?"
TABLES_PER_PRUNE = 50


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher: Batcher[Change] = Batcher(
            lambda changes: database.write(*saving(changes)), sqlite3.IntegrityError
        )

    async def save(self, before: Game | None, game: Game) -> Game:
        """Commit what has changed since `before`, all of it or none."""
        try:
            await self._batcher.add(change_from(before, game))
        except sqlite3.IntegrityError as error:
            if "tables.channel_id" not in str(error):
                raise
            raise RefusedError(Refusal.CHANNEL_BUSY) from None
        return Game(game.table, game.match, game.line_count, seed=game.seed)

    async def load(self, table_id: int) -> Game:
        # As bytes, so that damaged text fails in `rebuild` like any other damage.
        rows = await self._database.read(
            "SELECT status = 'damaged', seed, CAST(body AS BLOB), CAST(position AS BLOB),"
            " (SELECT CAST(group_concat(line, char(10)) AS BLOB)"
            "  FROM (SELECT line FROM record_lines WHERE table_id = id ORDER BY number))"
            " FROM tables WHERE id = ?",
            table_id,
        )
        if not rows:
            raise RefusedError(Refusal.TABLE_GONE)
        damaged, seed, *stored = rows[0]
        if not damaged:
            try:
                return replace(rebuild(*stored), seed=seed)
            except ValueError as error:
                log.error("Table %d is damaged and has been set aside: %s", table_id, error)
                await self._database.write("UPDATE tables SET status = 'damaged' WHERE id = ?", table_id)
        raise RefusedError(Refusal.TABLE_DAMAGED)

    async def lines(self, table_id: int) -> list[tuple[str, bool]]:
        """A table's record, each line with whether a person chose it."""
        sql = "SELECT line, chosen FROM record_lines WHERE table_id = ? ORDER BY number"
        return await self._database.read(sql, table_id)

    async def delete(self, table_id: int) -> None:
        await self._database.write("DELETE FROM tables WHERE id = ?", table_id)

    async def prune(self, before: float) -> None:
        """Delete tables that stopped before a time."""
        await self._database.write_until_done(
            "DELETE FROM tables WHERE id IN (SELECT id FROM tables"
            " WHERE status IN ('parked', 'finished', 'ended', 'damaged') AND since < ? LIMIT ?) RETURNING id",
            before,
            TABLES_PER_PRUNE,
        )

    async def rated_and_parked(self, before: float) -> list[int]:
        return await self._ids(
            "tables WHERE status = 'parked' AND since < ? AND json_valid(body) AND json_extract(body, '$.rated')",
            before,
        )

    async def live_in(self, channel_id: int, user_id: int | None) -> int | None:
        return await self._id(
            f"tables WHERE channel_id = ? AND owner IN (0, ?) AND {_LIVE} ORDER BY owner DESC",
            channel_id,
            user_id,
        )

    async def last_dealt_in(self, channel_id: int, user_id: int | None) -> int | None:
        return await self._id(
            "tables WHERE channel_id = ? AND +owner IN (0, ?) AND position IS NOT NULL AND status != 'damaged'"
            " ORDER BY since DESC, id DESC",
            channel_id,
            user_id,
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
            f"SELECT DISTINCT channel_id FROM {_OF_PERSON} AND seated AND status = 'parked' AND guild_id = ?"
            " AND channel_id IS NOT NULL",
            user_id,
            guild_id,
        )
        return [channel_id for (channel_id,) in rows]

    async def tables_of(self, user_id: int) -> list[int]:
        return await self._ids(_OF_PERSON, user_id)

    async def unfinished_in_channel(self, channel_id: int) -> list[int]:
        return await self._ids(f"tables WHERE channel_id = ? AND +{_UNFINISHED}", channel_id)

    async def unfinished_in_server(self, guild_id: int) -> list[int]:
        return await self._ids(
            f"tables WHERE guild_id = ? AND {_UNFINISHED} AND channel_id IS NOT NULL", guild_id
        )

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
