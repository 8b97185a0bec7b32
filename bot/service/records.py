"""Looking up the leaderboard and people's records."""

from bot.model.person import Person
from bot.model.rankings import RANKED_FOR, Leaderboard, Ranked, Stats
from bot.model.seasons import SeasonRecord, month_of
from bot.runtime.clock import Clock
from bot.service.paging import paged
from bot.store.stores import Stores

ROWS_A_PAGE = 10
MATCHES_IN_A_CHART = 200


class Records:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._store = stores.careers
        self._seasons = stores.seasons
        self._moderation = stores.moderation
        self._clock = clock
        self._awarded_in = 0

    async def update_ranking(self) -> None:
        await self._store.unrank(self._clock.now() - RANKED_FOR)
        await self.award_titles()

    async def award_titles(self) -> None:
        if month_of(now := self._clock.now()) > self._awarded_in:
            await self._seasons.award_past(now)
            self._awarded_in = month_of(now)

    async def leaderboard(self, scope: int, person: Person, page: int) -> Leaderboard:
        await self.update_ranking()
        store = self._store
        page, pages, skipped = paged(page, await store.count_ranked(scope), ROWS_A_PAGE)
        entries = await store.ranked(scope, skipped, ROWS_A_PAGE)
        ranks = {entries[0].ranking: await store.rank(scope, entries[0]) or 1} if entries and skipped else {}
        rows = [
            Ranked(ranks.setdefault(entry.ranking, number), entry.key, entry.career)
            for number, entry in enumerate(entries, skipped + 1)
        ]
        own = await store.entry(scope, person)
        rank = own and await store.rank(scope, own)
        own_row = Ranked(rank, own.key, own.career) if own and rank else None
        return Leaderboard(page, pages, rows, own_row, barred=await self._moderation.is_barred(scope, person))

    async def season(self, scope: int, person: Person, page: int) -> Leaderboard:
        month, seasons, ranks = month_of(self._clock.now()), self._seasons, dict[int, int]()
        page, pages, skipped = paged(page, await seasons.count(scope, month), ROWS_A_PAGE)

        async def row(key: int, record: SeasonRecord, number: int | None) -> list[Ranked]:
            if record.gain not in ranks:
                ranks[record.gain] = number or await seasons.rank(scope, month, record.gain)
            entry = await self._store.entry(scope, Person(key))
            return [Ranked(ranks[record.gain], key, entry.career, record)] if entry else []

        rows: list[Ranked] = []
        for key, record in await seasons.ranked(scope, month, skipped, ROWS_A_PAGE):
            rows += await row(key, record, skipped + len(rows) + 1 if rows else None)
        own = await seasons.record(scope, month, person)
        own_row = next(iter(await row(person.key, own, None) if own else ()), None)
        return Leaderboard(page, pages, rows, own_row, month, await self._moderation.is_barred(scope, person))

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
            await self._seasons.titles(scope, person),
            await self._moderation.is_barred(scope, person),
        )
