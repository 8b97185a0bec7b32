"""The limit on posting a record or the leaderboard for the channel to see."""

from bot.model.pace import MINUTE
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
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
            [(used, frees_at)] = await self._quotas.uses(now := self._clock.now(), shares)
            if used >= MOST_SHARED:
                raise RefusedError(Refusal.TOO_MANY_SHARED, limit=MOST_SHARED, when=frees_at)
            await self._quotas.use_now(shares, request_id, now + WINDOW)
