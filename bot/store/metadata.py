"""Single values that the bot remembers about itself."""

from bot.store.database import Database
from bot.store.transaction import Transaction


def put(transaction: Transaction, name: str, value: str) -> None:
    transaction.add("REPLACE INTO metadata VALUES (?, ?)", name, value)


class MetadataStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> str | None:
        rows = await self._database.read("SELECT value FROM metadata WHERE name = ?", name)
        return rows[0][0] if rows else None

    async def set(self, name: str, value: str) -> None:
        put(transaction := Transaction(), name, value)
        await self._database.commit(transaction)
