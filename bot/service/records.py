"""Looking up the leaderboard and people's records."""

from bot.model.career import RANKED_FOR, Leaderboard, Ranked, Stats
from bot.model.person import Person
from bot.runtime.clock import Clock
from bot.store.careers import CareerStore

ROWS_A_PAGE = 10
MATCHES_IN_A_CHART = 200


class Records:
    def __init__(self, store: CareerStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._current_until = 0.0

    async def update_ranking(self) -> None:
        if (now := self._clock.now()) >= self._current_until:
            self._current_until = (await self._store.unrank(now - RANKED_FOR) or now) + RANKED_FOR

    async def leaderboard(self, scope: int, person: Person, page: int) -> Leaderboard:
        await self.update_ranking()
        store = self._store
        pages = max(1, -(-await store.count_ranked(scope) // ROWS_A_PAGE))
        page = min(max(page, 1), pages)
        skipped = (page - 1) * ROWS_A_PAGE
        entries = await store.ranked(scope, skipped, ROWS_A_PAGE)
        ranks = {entries[0].ranking: await store.rank(scope, entries[0]) or 1} if entries and skipped else {}
        rows = [
            Ranked(ranks.setdefault(entry.ranking, number), entry.key, entry.career)
            for number, entry in enumerate(entries, skipped + 1)
        ]
        own = await store.entry(scope, person)
        rank = own and await store.rank(scope, own)
        return Leaderboard(page, pages, rows, Ranked(rank, own.key, own.career) if own and rank else None)

    async def stats(self, scope: int, person: Person, caller: Person) -> Stats | None:
        await self.update_ranking()
        store = self._store
        entry = await store.entry(scope, person)
        if entry is None:
            return None
        return Stats(
            entry.career,
            await store.rank(scope, entry),
            await store.history(scope, person, MATCHES_IN_A_CHART),
            None if person.key == caller.key else await store.head_to_head(scope, person, caller),
            await store.rule_points(scope, person),
        )
