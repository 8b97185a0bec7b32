"""Each server's default options and saved rule sets."""

import asyncio
from collections.abc import Callable, Collection

import msgspec

from bot.model.options import Options
from bot.model.rule_sets import SavedSet
from bot.model.server import Server
from bot.store.database import Database
from bot.store.transaction import Transaction, to_json

_OPTIONS = msgspec.json.Decoder(Options)
_SETS = msgspec.json.Decoder(tuple[SavedSet, ...])


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changing = asyncio.Lock()

    async def defaults(self, guild_id: int) -> Options:
        rows = await self._database.read("SELECT options FROM server_defaults WHERE guild_id = ?", guild_id)
        return _OPTIONS.decode(rows[0][0]) if rows else Options()

    async def load(self, guild_id: int) -> Server:
        sql = "SELECT options, rule_sets FROM server_defaults WHERE guild_id = ?"
        rows = await self._database.read(sql, guild_id)
        return Server(_OPTIONS.decode(rows[0][0]), _SETS.decode(rows[0][1])) if rows else Server()

    async def change(self, guild_id: int, change: Callable[[Server], Server], *, has_bot: bool) -> Server:
        async with self._changing:
            server = change(await self.load(guild_id))
            await self._database.write(
                "REPLACE INTO server_defaults VALUES (?, ?, ?, NULL, ?)",
                *(guild_id, to_json(server.defaults).decode(), has_bot, to_json(server.sets).decode()),
            )
        return server

    async def drop(self, guild_id: int) -> None:
        await self._database.write("DELETE FROM server_defaults WHERE guild_id = ?", guild_id)

    async def note_members(self, guild_ids: Collection[int], now: float, kept_for: float) -> None:
        """Given every server that has the bot, drop the defaults of those that removed it long enough ago."""
        transaction = Transaction()
        listed, ids = "guild_id IN (SELECT value FROM json_each(?1))", msgspec.json.encode(guild_ids).decode()
        transaction.add(
            "UPDATE server_defaults SET had_bot = 1, missing_since = NULL"
            f" WHERE {listed} AND (NOT had_bot OR missing_since IS NOT NULL)",
            ids,
        )
        transaction.add(
            f"UPDATE server_defaults SET missing_since = ?2 WHERE had_bot AND missing_since IS NULL AND NOT {listed}",
            ids,
            now,
        )
        transaction.add("DELETE FROM server_defaults WHERE missing_since <= ?", now - kept_for)
        await self._database.commit(transaction)
