"""Single values that the bot remembers about itself."""

from bot.store.database import Database


class MetadataStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        rows = await self._database.read("SELECT value FROM facts WHERE name = ?", name)
        return rows[0][0] if rows else None

    async def set(self, name: str, value: str) -> None:
        await self._database.write("REPLACE INTO facts VALUES (?, ?)", name, value)

    async def get_or_set(self, name: str, value: str) -> str:
        """The stored value, which is this one if there was none."""
        while (stored := await self.get(name)) is None:
            await self._database.write("INSERT OR IGNORE INTO facts VALUES (?, ?)", name, value)
        return stored
