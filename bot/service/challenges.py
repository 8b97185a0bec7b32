"""The limits that keep challenges from pestering anyone. One that is accepted counts against none."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.model.pace import DAY, HOUR
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.service.tables import Also
from bot.store import quotas
from bot.store.quotas import Limit, Limited, Quota
from bot.store.stores import Stores
from bot.store.transaction import Transaction

# To the same person, from one person, and to one person in a place.
LIMITS = (
    Limit(Limited.CHALLENGE, 1, DAY, Refusal.CHALLENGED_ALREADY),
    Limit(Limited.CHALLENGING, 5, HOUR, Refusal.TOO_MANY_CHALLENGES),
    Limit(Limited.CHALLENGED, 5, DAY, Refusal.MUCH_CHALLENGED),
)
_FOR_GOOD = 1e15


class Challenges:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._stores = stores
        self._quotas = stores.quotas
        self._clock = clock
        self._senders, self._receivers = Locks(), Locks()

    async def are_off(self, person: Person) -> bool:
        [(off, _)] = await self._quotas.uses(self._clock.now(), self._off(person))
        return bool(off)

    async def turn(self, person: Person, *, on: bool) -> None:
        off, transaction = self._off(person), Transaction()
        if on:
            quotas.give_back(transaction, 0, off)
        else:
            quotas.use(transaction, off, 0, _FOR_GOOD)
        await self._stores.database.commit(transaction)

    async def require_allowed(self, scope: int, person: Person, rival: Person) -> None:
        if await self.are_off(rival) or await self._stores.moderation.is_barred(scope, rival):
            raise RefusedError(Refusal.TAKES_NO_CHALLENGES)
        uses = await self._quotas.uses(self._clock.now(), *self._counts(scope, person, rival))
        for limit, so_far in zip(LIMITS, uses, strict=True):
            limit.require_room(*so_far)

    @asynccontextmanager
    async def counting(self, table_id: int, scope: int, person: Person, rival: Person) -> AsyncIterator[Also]:
        """Around the opening of a challenge. It gives what must be committed with the table."""

        def count(transaction: Transaction) -> None:
            for quota, limit in zip(self._counts(scope, person, rival), LIMITS, strict=True):
                quotas.use(transaction, quota, table_id, self._clock.now() + limit.window)

        # Challenges sent together would otherwise all pass the limits.
        async with self._senders[person.key], self._receivers[rival.key]:
            await self.require_allowed(scope, person, rival)
            yield count

    def uncount(self, table: Table, transaction: Transaction) -> None:
        quotas.give_back(transaction, table.id, *self._counts(table.location.scope, *table.people.values()))

    def _off(self, person: Person) -> Quota:
        return self._quotas.of(Limited.NO_CHALLENGES, person.key)

    def _counts(self, scope: int, person: Person, rival: Person) -> list[Quota]:
        subjects = (person.key, rival.key), (person.key,), (rival.key, scope)
        return [self._quotas.of(limit.kind, *about) for limit, about in zip(LIMITS, subjects, strict=True)]
