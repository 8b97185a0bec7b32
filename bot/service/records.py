"""Looking up the leaderboard and people's records."""

from bot.model.career import RANKED_FOR, Leaderboard, Ranked, Stats
from bot.model.person import Person
from bot.model.seasons import SeasonRecord, month_of
from bot.runtime.clock import Clock
from bot.store.stores import Stores

ROWS_A_PAGE = 10
MATCHES_IN_A_CHART = 200


class Records:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._store = stores.careers
        self._seasons = stores.seasons
        self._month = 0
        self._clock = clock
        self._current_until = 0.0

    async def update_ranking(self) -> None:
        if (now := self._clock.now()) >= self._current_until:
            self._current_until = (await self._store.unrank(now - RANKED_FOR) or now) + RANKED_FOR
        if (month := month_of(now)) > self._month:
            await self._seasons.award_up_to(month - 1)
            self._month = month

    async def leaderboard(self, scope: int, person: Person, page: int) -> Leaderboard:
        await self.update_ranking()
        store = self._store
        page, pages, skipped = _paged(page, await store.count_ranked(scope))
        entries = await store.ranked(scope, skipped, ROWS_A_PAGE)
        ranks = {entries[0].ranking: await store.rank(scope, entries[0]) or 1} if entries and skipped else {}
        rows = [
            Ranked(ranks.setdefault(entry.ranking, number), entry.key, entry.career)
            for number, entry in enumerate(entries, skipped + 1)
        ]
        own = await store.entry(scope, person)
        rank = own and await store.rank(scope, own)
        return Leaderboard(page, pages, rows, Ranked(rank, own.key, own.career) if own and rank else None)

    async def season(self, scope: int, person: Person, page: int) -> Leaderboard:
        month, seasons, ranks = month_of(self._clock.now()), self._seasons, dict[int, int]()
        page, pages, skipped = _paged(page, await seasons.count(scope, month))

        async def row(key: int, record: SeasonRecord, number: int | None) -> list[Ranked]:
            if record.gain not in ranks:
                ranks[record.gain] = number or await seasons.rank(scope, month, record.gain)
            entry = await self._store.entry(scope, Person(key))
            return [Ranked(ranks[record.gain], key, entry.career, record)] if entry else []

        rows: list[Ranked] = []
        for key, record in await seasons.ranked(scope, month, skipped, ROWS_A_PAGE):
            rows += await row(key, record, skipped + len(rows) + 1 if rows else None)
        own = await seasons.record(scope, month, person)
        return Leaderboard(
            page, pages, rows, next(iter(await row(person.key, own, None) if own else ()), None), month
        )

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
        )


def _paged(page: int, rows: int) -> tuple[int, int, int]:
    """The nearest page that there is, how many there are, and the rows before it."""
    pages = max(1, -(-rows // ROWS_A_PAGE))
    page = min(max(page, 1), pages)
    return page, pages, (page - 1) * ROWS_A_PAGE
