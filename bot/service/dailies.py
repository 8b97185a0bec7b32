"""The daily deal: starting or continuing it, and how it went."""

import asyncio
import hmac
from functools import lru_cache
from itertools import count
from random import Random
from secrets import token_hex

from msgspec.structs import replace

from bot.model.daily import DAILY_OPTIONS, DailySummary, daily_score, day_of
from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Person, Place, Status
from bot.runtime.locks import Locks
from bot.service import play, seating
from bot.service.tables import Tables
from bot.store.dailies import DailyStore
from bot.store.metadata import MetadataStore

LEADERS_SHOWN = 5


class Dailies:
    def __init__(self, tables: Tables, store: DailyStore, facts: MetadataStore) -> None:
        self._tables = tables
        self._store = store
        self._facts = facts
        self._locks = Locks()

    async def today(self, table_id: int, place: Place, person: Person, *, newcomer: bool) -> Game:
        """The person's game of today, new or as they left it."""
        now = self._tables.now()
        day = day_of(now)
        async with self._locks[person.id]:
            if (started := await self._store.table_id(person.id, day)) is not None:
                return await self._tables.act(started, person, lambda game: game)
            if await self._store.has_ticket(day, await self._sign(f"{day}/{person.id}")):
                raise RefusedError(Refusal.DAILY_PLAYED)
            game = _dealt(table_id, place, person, await self._sign(str(day)), now, newcomer=newcomer)
            return await self._tables.add(game)

    async def summary(self, game: Game) -> DailySummary:
        table, outcome = game.table, game.dealt.deal.outcome
        if table.day is None or table.owner is None or game.seed is None or outcome is None:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        day, guild_id, score = table.day, table.place.guild_id, daily_score(outcome)
        finished = await self._store.days_finished(table.owner)
        streak = next(back for back in count() if day - back not in finished)
        players, better = await self._store.standing(day, guild_id, score)
        leaders = await self._store.leaders(day, guild_id, LEADERS_SHOWN)
        experts = await asyncio.to_thread(_experts_score, game.seed)
        return DailySummary(day, score, experts, streak, leaders, players, better + 1)

    async def forget(self, user_id: int) -> None:
        day = day_of(self._tables.now())
        if await self._store.table_id(user_id, day) is not None:
            await self._store.add_ticket(day, await self._sign(f"{day}/{user_id}"))
        await self._store.forget(user_id)

    async def _sign(self, text: str) -> str:
        """The key is made at random and kept in the database, so the source code tells nothing of a deal."""
        key = await self._facts.get_or_set("daily key", token_hex(32))
        return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def share(game: Game) -> Game:
    if game.table.day is None or game.table.status is not Status.FINISHED:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if game.table.shared:
        raise RefusedError(Refusal.ALREADY_SHARED)
    return game.with_table(shared=True)


def _dealt(table_id: int, place: Place, person: Person, seed: str, now: float, *, newcomer: bool) -> Game:
    game = seating.new_table(table_id, place, DAILY_OPTIONS, now).with_table(owner=person.id, day=day_of(now))
    game = seating.join(replace(game, seed=seed), person, newcomer=newcomer, now=now)
    return play.deal(game, person.id, game.table.options_version, now, Random(seed))


@lru_cache(maxsize=4)
def _experts_score(seed: str) -> int:
    game = _dealt(0, Place(0, None, ""), Person(0, ""), seed, 0, newcomer=False)
    while (outcome := game.dealt.deal.outcome) is None:
        game = play.ai_turn(game, Random(seed))
    return daily_score(outcome)
