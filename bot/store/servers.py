"""Each server's default options, saved rule sets and channels."""

import asyncio
from collections.abc import Callable, Collection

import msgspec

from bot.model.moderation import Act
from bot.model.options import Options
from bot.model.rule_sets import SavedSet
from bot.model.server import Server
from bot.store.database import Database
from bot.store.moderation import log_act
from bot.store.transaction import Transaction, to_json

_OPTIONS = msgspec.json.Decoder(Options)
_SETS = msgspec.json.Decoder(tuple[SavedSet, ...])
_CHANNELS = msgspec.json.Decoder(tuple[int, ...])


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changing = asyncio.Lock()

    async def load(self, guild_id: int) -> Server:
        sql = "SELECT options, rule_sets, channels FROM server_defaults WHERE guild_id = ?"
        for options, sets, channels in await self._database.read(sql, guild_id):
            return Server(_OPTIONS.decode(options), _SETS.decode(sets), _CHANNELS.decode(channels))
        return Server()

    async def change(
        self, guild_id: int, change: Callable[[Server], Server], *, has_bot: bool, act: Act | None = None
    ) -> Server:
        async with self._changing:
            server, transaction = change(await self.load(guild_id)), Transaction()
            transaction.add(
                "REPLACE INTO server_defaults (guild_id, had_bot, options, rule_sets, channels) VALUES (?, ?, ?, ?, ?)",
                *(guild_id, has_bot),
                *(to_json(part).decode() for part in (server.defaults, server.sets, server.channels)),
            )
            if act is not None:
                log_act(transaction, act)
            await self._database.commit(transaction)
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
