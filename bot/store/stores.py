"""Every store, on one database."""

from bot.store.careers import CareerStore
from bot.store.dailies import DailyStore
from bot.store.database import Database
from bot.store.metadata import MetadataStore
from bot.store.servers import ServerStore
from bot.store.tables import TableStore


class Stores:
    def __init__(self, database: Database) -> None:
        self.tables = TableStore(database)
        self.careers = CareerStore(database)
        self.dailies = DailyStore(database)
        self.servers = ServerStore(database)
        self.facts = MetadataStore(database)
