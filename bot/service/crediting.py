"""Putting what a change has earned into people's records, in the same commit as the change."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import combinations

from bot.model.career import new_deals, results
from bot.model.game import Game
from bot.model.kinds import RATED_A_DAY
from bot.model.pace import DAY
from bot.model.person import Person
from bot.model.phases import Lobby, Over, RatingChange
from bot.model.settlement import Settlement, settle
from bot.model.table import Table
from bot.model.transitions.lobby import with_rating_cap
from bot.model.typed_replace import replace
from bot.runtime.locks import Locks
from bot.store import careers, quotas
from bot.store.careers import CareerStore
from bot.store.quotas import Limited, Quota, QuotaStore
from bot.store.transaction import Transaction
from engine.view import public_view

# An unfinished match counts against its pairs until it is settled. This only bounds one that never is.
UNSETTLED_COUNTS_FOR = 90 * DAY


class Crediting:
    def __init__(self, career_store: CareerStore, quota_store: QuotaStore) -> None:
        self._careers = career_store
        self._quotas = quota_store
        self._locks = Locks()

    async def rating_capped(self, lobby: Table, now: float) -> bool:
        if not lobby.wants_rating:
            return False
        return any(count >= RATED_A_DAY for count, _ in await self._quotas.uses(now, *self._pairs(lobby)))

    def _pairs(self, table: Table) -> list[Quota]:
        keys = sorted(person.key for person in table.people.values())
        return [
            self._quotas.of(Limited.RATED_PAIR, table.location.scope, *pair) for pair in combinations(keys, 2)
        ]

    async def commit_with_credit(
        self,
        transaction: Transaction,
        before: Table | None,
        game: Game,
        commit: Callable[[Game], Awaitable[Game]],
    ) -> Game:
        """Until the commit is done, its people's other matches wait to be settled."""
        table, match = game.table, game.match
        if before is not None and isinstance(before.phase, Lobby):
            game = await self._with_pairs_counted(transaction, before, game)
        settled = table.ending is not None and (before is None or before.ending is None)
        if match is None or not (settled or len(match.gains) > table.credited_deals):
            return await commit(game)
        public = public_view(match)
        settlement = settle(table, public)
        for seat, deals in new_deals(table, public, settlement).items():
            careers.add_deals(transaction, table, table.people[seat], deals)
        game = game.with_table(replace(table, credited_deals=len(match.gains)))
        if not settled:
            return await commit(game)
        async with self.holding(table.people.values()):
            return await commit(await self._with_results(transaction, game, settlement))

    @asynccontextmanager
    async def holding(self, people: Iterable[Person]) -> AsyncIterator[None]:
        """Nothing else changes their ratings meanwhile."""
        async with AsyncExitStack() as held:
            # Always in the same order, so that two tables cannot each hold what the other needs.
            for key in sorted(person.key for person in people):
                await held.enter_async_context(self._locks[key])
            yield

    async def _with_pairs_counted(self, transaction: Transaction, lobby: Table, game: Game) -> Game:
        table, now = game.table, game.table.changed_at
        if table.entrants:
            for pair in self._pairs(table):
                quotas.use(transaction, pair, table.id, now + UNSETTLED_COUNTS_FOR)
        elif isinstance(table.phase, Lobby) and (len(lobby.seats), lobby.options) != (
            len(table.seats),
            table.options,
        ):
            return with_rating_cap(game, reached=await self.rating_capped(table, now))
        return game

    async def _with_results(self, transaction: Transaction, game: Game, settlement: Settlement) -> Game:
        table, over = game.table, game.table.phase
        assert isinstance(over, Over)
        records = {}
        if any(standing.counts for standing in settlement.standings):
            for seat, person in table.people.items():
                records[seat] = await self._careers.match_record(table.location.scope, person)
        earned = results(table, public_view(game.dealt), settlement, records)
        for result in earned:
            careers.add_result(transaction, table, result)
        ratings = tuple(
            RatingChange(result.seat, round(result.before.skill.rating), round(result.after.skill.rating))
            for result in earned
            if result.rated
        )
        if table.entrants:
            quotas.release_pairs(transaction, table.id, table.changed_at + (DAY if ratings else 0))
        return game.with_phase(replace(over, ratings=ratings))
