"""Every store, on one database."""

from bot.model.person import Person
from bot.store import identities, moderation, seasons
from bot.store.careers import CareerStore
from bot.store.dailies import DailyStore
from bot.store.database import Database
from bot.store.metadata import MetadataStore
from bot.store.moderation import ModerationStore
from bot.store.quotas import QuotaStore
from bot.store.seasons import SeasonStore
from bot.store.servers import ServerStore
from bot.store.table_search import TableSearch
from bot.store.tables import TableStore
from bot.store.tournaments import TournamentStore
from bot.store.transaction import Transaction


class Stores:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.tables = TableStore(database)
        self.search = TableSearch(database)
        self.careers = CareerStore(database)
        self.dailies = DailyStore(database)
        self.quotas = QuotaStore(database)
        self.servers = ServerStore(database)
        self.seasons = SeasonStore(database)
        self.moderation = ModerationStore(database)
        self.tournaments = TournamentStore(database)
        self.metadata = MetadataStore(database)

    async def erase(self, person: Person) -> None:
        """Delete every row that is about this person."""
        seasons.forget(transaction := Transaction(), person)
        for table in ("players", "entrants", "careers", "dailies"):
            transaction.add(f"DELETE FROM {table} WHERE person = ?", person.key)
        moderation.forget(transaction, person)
        identities.forget(transaction, person)
        await self.database.commit(transaction)
