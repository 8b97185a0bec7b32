"""The daily deal: starting or continuing it, how it went, and sharing that."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache
from itertools import count
from random import Random

from bot.model.daily import DAILY_OPTIONS, DailySummary, daily_score, day_of, end_of
from bot.model.game import Game
from bot.model.kinds import Daily
from bot.model.person import Location, Person
from bot.model.phases import Ending
from bot.model.player import Player
from bot.model.refusal import Refusal, RefusedError
from bot.model.transitions import lobby, play
from bot.model.typed_replace import replace
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.service.tables import Tables
from bot.store import quotas
from bot.store.quotas import Limited
from bot.store.stores import Stores

LEADERS_SHOWN = 5


class Dailies:
    def __init__(self, tables: Tables, stores: Stores, clock: Clock, people: Locks) -> None:
        self._tables = tables
        self._stores = stores
        self._clock = clock
        self._people = people

    async def today(self, table_id: int, location: Location, person: Person) -> Game:
        """The person's game of today, new or as they left it."""
        stores = self._stores
        async with self._people[person.key]:
            day = day_of(self._clock.now())
            if (started := await stores.dailies.table_id(person, day)) is not None:
                return await self._tables.act(started, person, location, lambda game, _: game)
            ticket = stores.quotas.of(Limited.DAILY, day, person.id)
            [(used, _)] = await stores.quotas.uses(self._clock.now(), ticket)
            if used:
                raise RefusedError(Refusal.DAILY_PLAYED)
            beginner, now = not (await stores.search.counts(person, None)).has_played, self._clock.now()
            player = Player(person=person, seen_at=now, beginner=beginner)
            seed = stores.database.keyring.daily_seed(day)
            kind = Daily(day, experts_score=await asyncio.to_thread(_experts_score, seed))
            game = _dealt(table_id, location, player, kind, seed, now)
            return await self._tables.add(
                game, lambda transaction: quotas.use(transaction, ticket, 0, end_of(day))
            )

    async def summary(self, game: Game, guild_id: int | None) -> DailySummary:
        """As seen in one server, which need not be the one where the deal was finished."""
        table, outcome, store = game.table, game.dealt.deal.outcome, self._stores.dailies
        if not isinstance(table.kind, Daily) or outcome is None:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        day, score = table.kind.day, daily_score(outcome)
        finished = await store.days_finished(table.people[0])
        streak = next(back for back in count() if day - back not in finished)
        players, better = await store.standing(day, guild_id, score)
        leaders = await store.leaders(day, guild_id, LEADERS_SHOWN)
        place = better + 1 if await store.counts_in(table.people[0], day, guild_id) else None
        return DailySummary(day, score, table.kind.experts_score, streak, leaders, players, place)

    async def share(
        self, table_id: int, person: Person, post: Callable[[DailySummary], Awaitable[object]]
    ) -> None:
        """It counts as shared only once `post` has returned, so a refused post can be tried again."""
        async with self._people[person.key]:
            game = await self._tables.get(table_id)
            kind = game.table.kind
            if not isinstance(kind, Daily) or game.table.ending is not Ending.PLAYED_OUT:
                raise RefusedError(Refusal.UNKNOWN_BUTTON)
            if kind.shared:
                raise RefusedError(Refusal.ALREADY_SHARED)
            await post(await self.summary(game, None))
            await self._tables.change(table_id, lambda game, _: game.with_kind(replace(kind, shared=True)))


def _dealt(table_id: int, location: Location, player: Player, kind: Daily, seed: str, now: float) -> Game:
    game = replace(lobby.new_lobby(table_id, location, DAILY_OPTIONS, player, now), seed=seed)
    return lobby.deal_in_private(game, kind, now, Random(seed))


@lru_cache(maxsize=4)
def _experts_score(seed: str) -> int:
    game = _dealt(0, Location(0, None, ""), Player(person=None), Daily(0), seed, 0)
    while (outcome := game.dealt.deal.outcome) is None:
        game = play.ai_turn(game, 0, Random(seed))
    return daily_score(outcome)
