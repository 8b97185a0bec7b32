"""The one writer of every tournament: lock, change, commit, and only then tell anyone."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from bot.model.pace import DAY
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Announced, Report, Trouble
from bot.model.tournament.state import Close, Tournament
from bot.model.transitions import rounds
from bot.model.typed_replace import replace
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.store.quotas import Limit, Limited
from bot.store.stores import Stores

log = logging.getLogger(__name__)

# Called with the tournament and the time.
Step = Callable[[Tournament, float], Tournament]
MOST_PER_SERVER = 3
ORGANISING = Limit(Limited.ORGANISING, 5, DAY, Refusal.TOO_MANY_TOURNAMENTS)


class Tournaments:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._quotas = stores.quotas
        self._store = stores.tournaments
        self._clock = clock
        self.listeners: list[Callable[[Tournament], None]] = []
        self._unfinished: dict[int, Tournament] = {}
        self._locks = Locks()

    async def get(self, tournament_id: int) -> Tournament:
        return self._unfinished.get(tournament_id) or await self._store.load(tournament_id)

    async def in_channel(self, channel_id: int) -> Tournament | None:
        found = await self._store.in_channel(channel_id)
        return None if found is None else await self.get(found)

    async def unfinished_in(self, scope: int) -> list[Tournament]:
        found = []
        for tournament_id in await self._store.unfinished_in(scope):
            with suppress(RefusedError):
                found.append(await self.get(tournament_id))
        return found

    async def add(self, tournament: Tournament, organiser: Person) -> None:
        scope = tournament.location.scope
        async with self._locks[scope]:
            if len(await self._store.unfinished_in(scope)) >= MOST_PER_SERVER:
                raise RefusedError(Refusal.SERVER_FULL_OF_TOURNAMENTS, limit=MOST_PER_SERVER)
            await self._quotas.use_within(ORGANISING, organiser, tournament.id, self._clock.now())
            await self._commit(None, tournament)

    async def change(self, tournament_id: int, step: Step) -> Tournament:
        async with self._locks[tournament_id]:
            before = await self.get(tournament_id)
            tournament = step(before, self._clock.now())
            if tournament != before:
                await self._commit(before, tournament)
            return tournament

    @asynccontextmanager
    async def held(self, tournament_id: int) -> AsyncIterator[Tournament]:
        async with self._locks[tournament_id]:
            yield await self.get(tournament_id)

    async def take_report(self, tournament_id: int, report: Report) -> None:
        def take(tournament: Tournament, now: float) -> Tournament:
            if isinstance(report, Announced):
                return replace(tournament, message_id=report.message_id, posted=report.edition)
            return (
                rounds.close(tournament, Close.CHANNEL_GONE, now)
                if report is Trouble.CHANNEL_GONE
                else tournament
            )

        with suppress(RefusedError):
            await self.change(tournament_id, take)

    async def _commit(self, before: Tournament | None, tournament: Tournament) -> None:
        await self._store.save(before, tournament)
        if before is None or type(before.phase) is not type(tournament.phase):
            log.info("Tournament %d: %s", tournament.id, type(tournament.phase).__name__)
        self._tell(tournament)

    def _tell(self, tournament: Tournament) -> None:
        # One that is over can be deleted, which a copy in memory would outlast.
        if tournament.closed:
            self._unfinished.pop(tournament.id, None)
        else:
            self._unfinished[tournament.id] = tournament
        for listener in self.listeners:
            listener(tournament)

    async def take_up_all(self) -> None:
        """Tell the listeners of those that an earlier process left."""
        for tournament_id in await self._store.with_work():
            with suppress(RefusedError):
                async with self.held(tournament_id) as tournament:
                    self._tell(tournament)
