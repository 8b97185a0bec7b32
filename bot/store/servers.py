"""Each server's default options."""

import asyncio
from collections.abc import Callable

import msgspec

from bot.model.options import Options
from bot.store.database import Database


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._changing = asyncio.Lock()

    async def defaults(self, guild_id: int) -> Options:
        rows = await self._database.read("SELECT options FROM server_defaults WHERE guild_id = ?", guild_id)
        return msgspec.json.decode(rows[0][0], type=Options) if rows else Options()

    async def change_defaults(self, guild_id: int, change: Callable[[Options], Options]) -> Options:
        async with self._changing:
            options = change(await self.defaults(guild_id))
            text = msgspec.json.encode(options).decode()
            await self._database.write("REPLACE INTO server_defaults VALUES (?, ?)", guild_id, text)
        return options

    async def drop(self, guild_id: int) -> None:
        await self._database.write("DELETE FROM server_defaults WHERE guild_id = ?", guild_id)
