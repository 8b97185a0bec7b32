"""Looking up the leaderboard and people's records, and the limit on posting them for the channel to see."""

from bot.model.pace import MINUTE
from bot.model.person import Person
from bot.model.rankings import RANKED_FOR, Leaderboard, Ranked, Stats
from bot.model.refusal import Refusal
from bot.model.seasons import month_of
from bot.runtime.clock import Clock
from bot.service.paging import paged
from bot.store.quotas import Limit, Limited
from bot.store.ranking import Ranking
from bot.store.stores import Stores

ROWS_A_PAGE = 10
MATCHES_IN_A_CHART = 200
SHARES = Limit(Limited.SHARING, 3, 10 * MINUTE, Refusal.TOO_MANY_SHARED)


class Records:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._careers = stores.careers
        self._seasons = stores.seasons
        self._moderation = stores.moderation
        self._quotas = stores.quotas
        self._clock = clock
        self._awarded_in = 0

    async def update_ranking(self) -> None:
        await self._careers.unrank(self._clock.now() - RANKED_FOR)
        await self.award_titles()

    async def award_titles(self) -> None:
        if month_of(now := self._clock.now()) > self._awarded_in:
            await self._seasons.award_past(now)
            self._awarded_in = month_of(now)

    async def leaderboard(self, scope: int, person: Person, page: int) -> Leaderboard:
        await self.update_ranking()
        return await self._board(self._careers.ranking(scope), scope, person, page)

    async def season(self, scope: int, person: Person, page: int) -> Leaderboard:
        month = month_of(self._clock.now())
        return await self._board(self._seasons.ranking(scope, month), scope, person, page, month)

    async def _board(
        self, ranking: Ranking, scope: int, person: Person, page: int, month: int | None = None
    ) -> Leaderboard:
        page, pages, skipped = paged(page, await ranking.count(), ROWS_A_PAGE)
        ranks = await ranking.ranks(skipped, ROWS_A_PAGE)
        own_rank = ranks.get(person.key) or await ranking.rank_of(person)
        keys = [*ranks, person.key]
        careers = await self._careers.of_people(scope, keys)
        seasons = {} if month is None else await self._seasons.of_people(scope, month, keys)

        def row(key: int, rank: int | None) -> Ranked | None:
            # Someone may have been forgotten since they were ranked.
            whole = key in careers and (month is None or key in seasons)
            return Ranked(rank, key, careers[key], seasons.get(key)) if rank and whole else None

        rows = [found for key, rank in ranks.items() if (found := row(key, rank))]
        barred = await self._moderation.is_barred(scope, person)
        return Leaderboard(page, pages, rows, row(person.key, own_rank), month, barred)

    async def stats(self, scope: int, person: Person, caller: Person) -> Stats | None:
        await self.update_ranking()
        store = self._careers
        career = await store.career(scope, person)
        if career is None:
            return None
        return Stats(
            career,
            await store.ranking(scope).rank_of(person),
            await store.history(scope, person, MATCHES_IN_A_CHART),
            None if person.key == caller.key else await store.head_to_head(scope, person, caller),
            await store.rule_points(scope, person),
            await self._seasons.titles(scope, person),
            await self._moderation.is_barred(scope, person),
        )

    async def count_share(self, person: Person, request_id: int) -> None:
        """Call it before posting, since a post may succeed unseen."""
        await self._quotas.use_within(SHARES, person, request_id, self._clock.now())
