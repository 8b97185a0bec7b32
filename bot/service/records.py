"""Ratings and records: settling a game into them, and looking them up."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from bot.model.career import NO_SERVER, Career, Leaderboard, Ranked, Stats
from bot.model.game import Game
from bot.runtime.locks import Locks
from bot.service import results
from bot.store.careers import CareerStore

ROWS_A_PAGE = 10
MATCHES_IN_A_CHART = 200


class Records:
    def __init__(self, store: CareerStore) -> None:
        self._store = store
        self._locks = Locks()

    @asynccontextmanager
    async def settling(self, game: Game) -> AsyncIterator[Game]:
        """Yields the game with its results, to be saved. A person's other tables wait, so none is overwritten."""
        guild_id = game.table.place.guild_id or NO_SERVER
        people = results.people(game)
        async with AsyncExitStack() as held:
            # Always in the same order, so that two tables cannot each hold what the other needs.
            for user_id in sorted(people.values()):
                await held.enter_async_context(self._locks[user_id])
            careers = {
                seat: await self._store.career(guild_id, user_id) or Career()
                for seat, user_id in people.items()
            }
            yield results.settled(game, careers)

    async def leaderboard(self, guild_id: int, user_id: int, page: int) -> Leaderboard:
        pages = max(1, -(-await self._store.count_rated(guild_id) // ROWS_A_PAGE))
        page = min(max(page, 1), pages)
        rows = await self._store.ranking(guild_id, (page - 1) * ROWS_A_PAGE, ROWS_A_PAGE)
        rank, career = await self._store.rank(guild_id, user_id), await self._store.career(guild_id, user_id)
        return Leaderboard(page, pages, rows, Ranked(rank, user_id, career) if rank and career else None)

    async def stats(self, guild_id: int, user_id: int, caller_id: int) -> Stats | None:
        store = self._store
        career = await store.career(guild_id, user_id)
        if career is None:
            return None
        return Stats(
            career,
            await store.rank(guild_id, user_id),
            await store.history(guild_id, user_id, MATCHES_IN_A_CHART),
            None if user_id == caller_id else await store.head_to_head(guild_id, user_id, caller_id),
        )
