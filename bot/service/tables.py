"""The one writer of every table: lock, change, let the AI reply, commit, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from bot.model.deadlines import next_deadline
from bot.model.game import Game
from bot.model.kinds import Daily
from bot.model.person import Location, Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Report
from bot.model.table import Table
from bot.model.transitions import clocks, play, resuming
from bot.model.transitions.delivery import take_report
from bot.model.transitions.downtime import allowing_for
from bot.model.typed_replace import replace
from bot.runtime.admission import Admission
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.service.crediting import Crediting
from bot.service.downtime import Downtime
from bot.service.uptime import Uptime
from bot.store import table_writes
from bot.store.tables import TableStore
from bot.store.transaction import Transaction
from engine.view import PublicView, public_view

log = logging.getLogger(__name__)

# Called with the game and the time.
Transition = Callable[[Game, float], Game]
# Adds what must be committed with a table.
Also = Callable[[Transaction], None]
# A long run of AI moves lets other tables in this often.
AI_MOVES_PER_YIELD = 8
UNREADABLE = (Refusal.TABLE_DAMAGED, Refusal.TABLE_GONE)


class Tables:
    def __init__(
        self,
        store: TableStore,
        crediting: Crediting,
        uptime: Uptime,
        downtime: Downtime,
        admission: Admission,
        clock: Clock,
        chance: Random,
    ) -> None:
        self._store = store
        self._crediting = crediting
        self._uptime = uptime
        self._downtime = downtime
        self._admission = admission
        self._clock = clock
        self.chance = chance
        # Each is called with the game before and after every commit.
        self.listeners: list[Callable[[Game, Game], None]] = []
        # Whether a person's hand at a table can still be redrawn.
        self.hand_is_live: Callable[[int, Person], bool] = lambda table_id, person: False
        # Whether it is known to show the table as it is.
        self.hand_is_current = self.hand_is_live
        # Only tables that are being played right now stay in memory, and each has a deadline that ends its stay.
        self._live: dict[int, Game] = {}
        # When a click on a live table was last dropped, which is downtime for that table.
        self._unheard_at: dict[int, float] = {}
        self._locks = Locks()

    def in_memory(self, table_id: int) -> bool:
        return table_id in self._live

    def went_unheard(self, table_id: int, user_id: int) -> None:
        if (game := self._live.get(table_id)) is not None and clocks.runs_against(game, user_id):
            self._unheard_at[table_id] = self._clock.now()

    async def get(self, table_id: int) -> Game:
        """The game as last committed."""
        if (game := self._live.get(table_id)) is not None:
            return game
        async with self._locks[table_id]:
            return await self._load(table_id)

    async def without_cards(self, table_id: int) -> Table:
        game = self._live.get(table_id)
        return self._up_to_date(await self._store.load_table(table_id)) if game is None else game.table

    async def finished_deal(self, table_id: int, number: int) -> PublicView:
        """How a deal ended, though others may have followed it."""
        game = await self.get(table_id)
        if not game.has_finished(number):
            raise RefusedError(Refusal.NOTHING_TO_SUM)
        if (match := game.dealt).deal_number != number:
            *_, (_, match) = (await self._store.load_deal(table_id, number)).steps()
        return public_view(match)

    async def readable(self, table_id: int | None) -> Game | None:
        """A damaged table is set aside as it is read, and then counts as no table."""
        try:
            return None if table_id is None else await self.get(table_id)
        except RefusedError as error:
            if error.reason not in UNREADABLE:
                raise
            return None

    async def add(self, game: Game, also: Also | None = None) -> Game:
        if self._admission.busy and not game.table.in_tournament:
            raise RefusedError(Refusal.TOO_BUSY)
        if game.table.slow:
            game = game.with_table(replace(game.table, downtime=self._downtime.total()))
        async with self._locks[game.table.id]:
            return await self._commit(None, game, also)

    async def delete(self, table_id: int) -> None:
        async with self._locks[table_id]:
            await self._store.delete(table_id)
            self._release(table_id)

    async def change(self, table_id: int, transition: Transition, also: Also | None = None) -> Game:
        async with self._locks[table_id]:
            before, now = await self._load(table_id), self._clock.now()
            # A click can arrive before its shard reports ready, which is the end of downtime all the same.
            up_since = self._uptime.up_since(before.table.location.guild_id) or now
            was_down = before.table.changed_at < max(up_since, self._unheard_at.get(table_id, 0))
            # A slow game has allowed for it as it was loaded.
            was_down = was_down and not (before.table.slow and before.table.live)
            current = (
                clocks.after_downtime(before, up_since, now) if was_down else clocks.brought_to(before, now)
            )
            # The scheduler takes stopped tables a few at a time, and nobody may slip in ahead of it.
            lapsed = current if current.table.live else clocks.fall_due(current, now, self.chance)
            if not current.table.live and lapsed.table.phase != before.table.phase:
                before = current = await self._commit(before, lapsed)
            game = transition(current, now)
            if game is current and not (was_down and game.table.live):
                return before
            return await self._commit(before, game, also)

    async def act(
        self,
        table_id: int,
        person: Person,
        location: Location,
        transition: Transition,
        also: Also | None = None,
    ) -> Game:
        """Make a change that a person asked for. Even if it is refused, it shows that they are there."""
        refused: list[RefusedError] = []

        def press(game: Game, now: float) -> Game:
            present = resuming.pressed(game, person, now)
            if present is not game and isinstance(game.table.kind, Daily):
                present = present.with_table(replace(present.table, location=location))
            try:
                return transition(present, now)
            except RefusedError as error:
                if not resuming.was_missed(game.table, present.table, person):
                    raise
                refused.append(error)
                return present

        game = await self.change(table_id, press, also)
        if refused:
            raise refused[0]
        return game

    async def take_report(self, table_id: int, report: Report) -> None:
        """If this cannot be saved, the messages still stand."""
        with suppress(RefusedError):
            await self.change(table_id, lambda game, now: take_report(game, report, now))

    async def meet_deadline(self, table_id: int) -> float:
        """Do what is due, if anything, and tell when the table's next deadline is."""
        current = partial(self.hand_is_current, table_id)
        game = await self.change(table_id, lambda game, now: clocks.fall_due(game, now, self.chance, current))
        return next_deadline(game.table).at

    async def _load(self, table_id: int) -> Game:
        if (game := self._live.get(table_id)) is not None:
            return game
        game = await self._store.load(table_id)
        return self._keep(game.with_table(self._up_to_date(game.table)))

    def _up_to_date(self, table: Table) -> Table:
        return allowing_for(table, self._downtime.total()) if table.slow else table

    async def _commit(self, before: Game | None, game: Game, also: Also | None = None) -> Game:
        table_id, now, began, steps = game.table.id, game.table.changed_at, before or game, 0
        while (stepped := play.automatic_step(game, now, self.chance)) is not None:
            game = stepped
            if (steps := steps + 1) % AI_MOVES_PER_YIELD == 0:
                await asyncio.sleep(0)
        game = clocks.set_clocks(game, now, lambda person: self.hand_is_live(table_id, person))
        old, transaction = None if before is None else before.table, Transaction()

        async def commit(game: Game) -> Game:
            table_writes.save(transaction, old, game)
            if also is not None:
                also(transaction)
            if game.table.slow:
                self._downtime.add_to(transaction)
            table_writes.save_gains(transaction, game, began.table.credited_deals)
            await self._store.commit(transaction)
            return game

        game = await self._crediting.commit_with_credit(transaction, old, game, commit)
        if old is None or old.live != game.table.live or old.ending is not game.table.ending:
            log.info("Table %d: %s", table_id, table_writes.status_of(game.table))
        game = self._keep(Game(game.table, game.match, game.line_count, seed=game.seed))
        for listener in self.listeners:
            listener(began, game)
        return game

    def _keep(self, game: Game) -> Game:
        if game.table.brisk:
            self._live[game.table.id] = game
        else:
            self._release(game.table.id)
        return game

    def _release(self, table_id: int) -> None:
        self._live.pop(table_id, None)
        self._unheard_at.pop(table_id, None)
