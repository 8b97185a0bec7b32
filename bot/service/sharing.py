"""The limit on posting a record or the leaderboard for the channel to see."""

from bot.model.pace import MINUTE
from bot.model.person import Person
from bot.model.refusal import Refusal
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.store.quotas import Limited, QuotaStore

MOST_SHARED, WINDOW = 3, 10 * MINUTE


class Sharing:
    def __init__(self, quotas: QuotaStore, clock: Clock) -> None:
        self._quotas = quotas
        self._clock = clock
        self._people = Locks()

    async def count(self, person: Person, request_id: int) -> None:
        """Call it before posting, since a post may succeed unseen."""
        shares = self._quotas.of(Limited.SHARING, person.key)
        async with self._people[person.key]:
            await self._quotas.use_within(
                shares,
                request_id,
                self._clock.now(),
                most=MOST_SHARED,
                window=WINDOW,
                refusal=Refusal.TOO_MANY_SHARED,
            )
