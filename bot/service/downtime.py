"""How long the bot has been out of reach in all, which is the one offset of every slow game's deadline."""

from bot.model.pace import MINUTE
from bot.runtime.clock import Clock
from bot.service.uptime import Uptime
from bot.store import metadata
from bot.store.database import Database
from bot.store.metadata import MetadataStore
from bot.store.transaction import Transaction

# After a crash, up to this much more counts as downtime.
SAVED_EVERY = 10 * MINUTE
_NAME = "downtime"


class Downtime:
    def __init__(self, database: Database, uptime: Uptime, clock: Clock) -> None:
        self._database = database
        self._uptime = uptime
        self._clock = clock
        self._total = 0.0
        # What came before this is counted.
        self._counted_to: float | None = None
        self.save_at = 0.0

    async def load(self) -> None:
        if (stored := await MetadataStore(self._database).get(_NAME)) is not None:
            self._total, self._counted_to = map(float, stored.split())

    def total(self) -> float:
        self.count_to_now()
        return self._total

    def count_to_now(self) -> None:
        """Time counts while any shard is down. Call it as one goes down, or the time before would count too."""
        if self._clock.known:
            now = self._clock.now()
            if self._counted_to is not None:
                self._total += max(0, (self._uptime.all_up_since or now) - self._counted_to)
            self._counted_to = max(now, self._counted_to or now)

    def add_to(self, transaction: Transaction) -> None:
        total = self.total()
        if self._counted_to is not None:
            metadata.put(transaction, _NAME, f"{total} {self._counted_to}")

    async def save_if_due(self) -> None:
        if self._clock.now() >= self.save_at:
            await self.save()

    async def save(self) -> None:
        self.add_to(transaction := Transaction())
        await self._database.commit(transaction)
        self.save_at = self._clock.now() + SAVED_EVERY
