"""The one writer of every table: lock, change, let the AI reply, commit, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Person, Status
from bot.runtime.background import Background
from bot.runtime.locks import Locks
from bot.service import clocks, play, results, seating
from bot.service.records import Records
from bot.service.uptime import Uptime
from bot.store.tables import TableStore

log = logging.getLogger(__name__)

Change = Callable[[Game], Game]
# A long run of AI moves lets other tables in this often.
AI_MOVES_PER_BREATH = 8
# How long a deadline waits when the gateway or the database is out.
RETRY_DEADLINE_AFTER = 10


class Tables:
    def __init__(
        self,
        store: TableStore,
        records: Records,
        background: Background,
        uptime: Uptime,
        clock: Callable[[], float],
        chance: Random,
    ) -> None:
        self._store = store
        self._records = records
        self._background = background
        self._uptime = uptime
        self.now = clock
        self.chance = chance
        self.on_change: Callable[[Game, Game], None] = lambda before, after: None
        self._live: dict[int, Game] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._locks = Locks()

    async def get(self, table_id: int) -> Game:
        """The table as last committed."""
        if (game := self._live.get(table_id)) is not None:
            return game
        async with self._locks[table_id]:
            return await self._load(table_id)

    async def readable(self, table_id: int | None) -> Game | None:
        """A damaged table is set aside as it is read, and then counts as no table."""
        try:
            return None if table_id is None else await self.get(table_id)
        except RefusedError as error:
            if error.reason not in (Refusal.TABLE_DAMAGED, Refusal.TABLE_GONE):
                raise
            return None

    async def delete(self, table_id: int) -> None:
        with suppress(RefusedError):
            await self.change(table_id, seating.end)
        await self._store.delete(table_id)

    async def add(self, game: Game) -> Game:
        async with self._locks[game.table.id]:
            return await self._commit(None, game)

    async def change(self, table_id: int, change: Change) -> Game:
        async with self._locks[table_id]:
            before = await self._load(table_id)
            game = change(self._after_downtime(before))
            return before if game is before else await self._commit(before, game)

    async def act(self, table_id: int, person: Person, change: Change) -> Game:
        """Make a change that a person asked for. Their press revives a parked table even if it is refused."""
        refused: list[RefusedError] = []

        def press(game: Game) -> Game:
            present = seating.pressed(game, person, self.now())
            try:
                return change(present)
            except RefusedError as error:
                if game.table.status is not Status.PARKED:
                    raise
                refused.append(error)
                return present

        game = await self.change(table_id, press)
        if refused:
            raise refused[0]
        return game

    async def _load(self, table_id: int) -> Game:
        game = self._live.get(table_id)
        if game is None:
            game = await self._store.load(table_id)
            self._keep(game)
        return game

    def _after_downtime(self, game: Game) -> Game:
        table = game.table
        # A click can arrive before its shard reports ready, which is the end of downtime all the same.
        up_since = self._uptime.up_since(table.place.guild_id)
        if table.live and (up_since is None or table.saved_at < up_since):
            return clocks.restarted(game, self.now())
        return game

    async def _commit(self, before: Game | None, game: Game) -> Game:
        steps = 0
        while (stepped := play.automatic_step(game, self.chance)) is not None:
            game = stepped
            if (steps := steps + 1) % AI_MOVES_PER_BREATH == 0:
                await asyncio.sleep(0)
        now = self.now()
        game = clocks.wound(before or game, game, now).with_table(saved_at=now)
        if before is not None and results.counts_now(before, game):
            async with self._records.settling(game) as settled:
                game = await self._store.save(before, settled)
        else:
            game = await self._store.save(before, game)
        if before is None or before.table.status is not game.table.status:
            log.info("Table %d: %s", game.table.id, game.table.status)
        self._keep(game)
        self.on_change(before or game, game)
        return game

    def _keep(self, game: Game) -> None:
        """Only live tables stay in memory, and each has a deadline that ends its stay."""
        table_id = game.table.id
        deadline = clocks.next_deadline(game.table)
        if deadline is None:
            self._live.pop(table_id, None)
            self._disarm(table_id)
        else:
            self._live[table_id] = game
            self._arm(table_id, deadline - self.now())

    def _disarm(self, table_id: int) -> None:
        if (timer := self._timers.pop(table_id, None)) is not None:
            timer.cancel()

    def _arm(self, table_id: int, seconds: float) -> None:
        self._disarm(table_id)
        self._timers[table_id] = self._background.later(max(seconds, 0.001), partial(self._ring, table_id))

    async def _ring(self, table_id: int) -> None:
        game = self._live.get(table_id)
        if game is None:
            return
        # Armed first, so that the deadline survives whatever goes wrong below.
        self._arm(table_id, RETRY_DEADLINE_AFTER)
        if self._uptime.up_since(game.table.place.guild_id) is None:
            return
        try:
            self._keep(await self.change(table_id, lambda due: clocks.fall_due(due, self.now(), self.chance)))
        except RefusedError as error:
            log.warning("Table %d: a deadline has to wait (%s)", table_id, error.reason.name)
