"""The limits that keep challenges from pestering anyone. One that is accepted counts against none."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.model.pace import DAY, HOUR
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.runtime.clock import Clock
from bot.store import quotas
from bot.store.quotas import Limited, Quota
from bot.store.stores import Stores
from bot.store.transaction import Transaction

# How many, within how long, and the refusal: to the same person, from one person, and to one person in a place.
LIMITS = (
    (1, DAY, Refusal.CHALLENGED_ALREADY),
    (5, HOUR, Refusal.TOO_MANY_CHALLENGES),
    (5, DAY, Refusal.MUCH_CHALLENGED),
)
_FOR_GOOD = 1e15


class Challenges:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._stores = stores
        self._quotas = stores.quotas
        self._clock = clock
        self._counting = asyncio.Lock()

    async def are_off(self, person: Person) -> bool:
        [(off, _)] = await self._quotas.uses(self._clock.now(), self._off(person))
        return bool(off)

    async def turn(self, person: Person, *, on: bool) -> None:
        off = self._off(person)
        await (self._quotas.give_back(0, off) if on else self._quotas.use_now(off, 0, _FOR_GOOD))

    @asynccontextmanager
    async def counted(self, table_id: int, scope: int, person: Person, rival: Person) -> AsyncIterator[None]:
        """Around the opening of a challenge, which does not count if that is refused."""
        if await self.are_off(rival) or await self._stores.moderation.is_barred(scope, rival):
            raise RefusedError(Refusal.TAKES_NO_CHALLENGES)
        counts = self._counts(scope, person, rival)
        async with self._counting:
            now, transaction = self._clock.now(), Transaction()
            for quota, (used, frees_at), (most, window, refusal) in zip(
                counts, await self._quotas.uses(now, *counts), LIMITS, strict=True
            ):
                if used >= most:
                    raise RefusedError(refusal, limit=most, when=frees_at)
                quotas.use(transaction, quota, table_id, now + window)
            await self._stores.database.commit(transaction)
        try:
            yield
        except RefusedError:
            await self._quotas.give_back(table_id, *counts)
            raise

    async def accepted(self, table: Table) -> None:
        with suppress(RefusedError):
            await self._quotas.give_back(
                table.id, *self._counts(table.location.scope, *table.people.values())
            )

    def _off(self, person: Person) -> Quota:
        return self._quotas.of(Limited.NO_CHALLENGES, person.key)

    def _counts(self, scope: int, person: Person, rival: Person) -> list[Quota]:
        of = self._quotas.of
        return [
            of(Limited.CHALLENGE, person.key, rival.key),
            of(Limited.CHALLENGING, person.key),
            of(Limited.CHALLENGED, rival.key, scope),
        ]
