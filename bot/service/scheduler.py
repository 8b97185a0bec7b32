"""The one timer. It reads every table's next deadline from the database, so none depends on memory."""

import asyncio
import logging
import math
from itertools import islice

from bot.model.deadlines import next_deadline
from bot.model.game import Game
from bot.model.pace import DAY, HOUR
from bot.model.refusal import Refusal, RefusedError
from bot.runtime.admission import Admission
from bot.runtime.background import Background, Work
from bot.runtime.clock import Clock
from bot.service.director import Director
from bot.service.downtime import Downtime
from bot.service.tables import UNREADABLE, Tables
from bot.service.uptime import Uptime
from bot.store.table_search import TableSearch

log = logging.getLogger(__name__)

# Waking a table costs up to two bot-token requests, and Discord allows 50 a second for everything.
TABLES_LOADED_A_SECOND = 20
# A slow game's turn costs up to twice that, since it has no interaction token.
SLOW_GAMES_A_SECOND = 10
# Few, so that a burst that is late cannot run into the next.
SLOW_GAMES_AT_ONCE = 2
# How long a deadline waits when the gateway or the database is out.
RETRY_AFTER = 10
SHORTEST_WAIT = 0.001
# A timer that rings this late means that the process has not been listening.
STALLED = 1
WHILE_BUSY_EVERY = 1


class Scheduler:
    def __init__(
        self,
        tables: Tables,
        search: TableSearch,
        director: Director,
        uptime: Uptime,
        downtime: Downtime,
        admission: Admission,
        clock: Clock,
        background: Background,
        chores: Work,
    ) -> None:
        """`chores` is run once a day."""
        self._tables = tables
        self._search = search
        self._director = director
        director.on_deadline = self._wake_by
        self._uptime = uptime
        self._downtime = downtime
        self._admission = admission
        self._clock = clock
        self._background = background
        self._chores = chores
        self._chores_at = 0.0
        self._started = self._taken_up = False
        self._timer: asyncio.TimerHandle | None = None
        self._wakes_at = math.inf
        self._sweeping = False
        self._loads_at = 0.0
        # Live tables that an earlier process left, and whose clocks must restart even if none is due.
        self._left_live: dict[int, None] = {}
        self._put_off: dict[int, float] = {}

    def start(self) -> None:
        self._started = True
        self.wake()

    def wake(self) -> None:
        self._wakes_at = math.inf
        self._wake_by(self._clock.now())

    def changed(self, before: Game, game: Game) -> None:
        self._wake_by(next_deadline(game.table).at)
        if game.table.slow and game.table.live:
            self._wake_by(self._downtime.save_at)

    def _wake_by(self, moment: float) -> None:
        if moment >= self._wakes_at or not (self._started and self._clock.known):
            return
        self._wakes_at = moment
        if self._timer is not None:
            self._timer.cancel()
        if not self._sweeping:
            self._timer = self._background.later(max(moment - self._clock.now(), SHORTEST_WAIT), self._sweep)

    async def _sweep(self) -> None:
        if self._sweeping:
            return
        late = 0 if self._timer is None else asyncio.get_running_loop().time() - self._timer.when()
        if late > STALLED:
            self._admission.note_busy()
            self._uptime.stood_still(late)
        self._sweeping, self._wakes_at = True, math.inf
        try:
            now = self._clock.now()
            if self._admission.busy:
                # A click that was made in time may still be waiting to be read.
                await self._meet_deadlines(min(now, self._admission.heard_until))
                self._wakes_at = now + WHILE_BUSY_EVERY
            else:
                await self._meet_deadlines(now)
        except Exception as error:
            log.log(_level(error), "The deadlines have to wait", exc_info=not isinstance(error, RefusedError))
            self._wake_by(self._clock.now() + RETRY_AFTER)
        finally:
            self._sweeping, moment, self._wakes_at = False, self._wakes_at, math.inf
            self._wake_by(moment)

    async def _meet_deadlines(self, now: float) -> None:
        if not self._taken_up:
            self._left_live = dict.fromkeys(await self._search.live())
            await self._director.take_up_all()
            self._taken_up = True
        if now >= self._chores_at:
            self._chores_at = now + DAY
            self._background.start(self._chores)
        self._put_off = {table_id: until for table_id, until in self._put_off.items() if until > now}
        in_memory: list[int] = []
        on_disk: dict[int, None] = {}
        for table_id, guild_id in await self._search.due(
            now, len(self._put_off) + TABLES_LOADED_A_SECOND + 1
        ):
            if table_id in self._put_off:
                continue
            if self._uptime.up_since(guild_id) is None:
                self._put_off[table_id] = now + RETRY_AFTER
            elif self._tables.in_memory(table_id):
                in_memory.append(table_id)
            else:
                on_disk[table_id] = None
        await asyncio.gather(*map(self._meet, in_memory + self._share_of(on_disk | self._left_live, now)))
        if self._uptime.all_up:
            self._wake_by(self._director.meet_deadlines(now))
            await self._meet_slow_deadlines(now)
        else:
            self._wake_by(now + RETRY_AFTER)
        next_due, to_delete = await self._search.next_due_after(now)
        if to_delete:
            await self._search.delete_due(now)
        self._wake_by(
            min(now if to_delete else next_due or math.inf, self._chores_at, *self._put_off.values())
        )

    async def _meet_slow_deadlines(self, now: float) -> None:
        """They stand still while any shard is down, since all of that time is added to them."""
        first = await self._search.slow_due(len(self._put_off) + SLOW_GAMES_AT_ONCE)
        if not first:
            return
        downtime = self._downtime.total()
        waiting = {table_id: at + downtime for table_id, at in first if table_id not in self._put_off}
        due = [table_id for table_id, at in waiting.items() if at <= now]
        if due and now >= self._loads_at:
            share = due[:SLOW_GAMES_AT_ONCE]
            self._loads_at = now + len(share) / SLOW_GAMES_A_SECOND
            await asyncio.gather(*map(self._meet, share))
        # If any was due, this looks again as soon as more may be loaded.
        self._wake_by(max(min(waiting.values(), default=math.inf), self._loads_at))
        await self._downtime.save_if_due()
        self._wake_by(self._downtime.save_at)

    def _share_of(self, on_disk: dict[int, None], now: float) -> list[int]:
        share = list(islice(on_disk, TABLES_LOADED_A_SECOND)) if now >= self._loads_at else []
        if share:
            self._loads_at = now + len(share) / TABLES_LOADED_A_SECOND
        if len(on_disk) > len(share):
            self._wake_by(self._loads_at)
        return share

    async def _meet(self, table_id: int) -> None:
        self._left_live.pop(table_id, None)
        try:
            self._wake_by(await self._tables.meet_deadline(table_id))
        except Exception as error:
            reason = error.reason if isinstance(error, RefusedError) else None
            if reason not in UNREADABLE:
                log.log(
                    _level(error),
                    "Table %d: a deadline has to wait (%s)",
                    table_id,
                    reason,
                    exc_info=not reason,
                )
                wait = HOUR if reason is Refusal.TABLE_TOO_NEW else RETRY_AFTER
                self._put_off[table_id] = self._clock.now() + wait


def _level(error: Exception) -> int:
    return logging.WARNING if isinstance(error, RefusedError) else logging.ERROR
