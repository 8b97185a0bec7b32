"""Runs each tournament. Every step is worked out from what is stored, so any of them can be repeated."""

import asyncio
import logging
import math
from collections.abc import Callable
from functools import partial
from typing import Protocol

from bot.model.game import Game
from bot.model.kinds import InTournament
from bot.model.pace import MINUTE
from bot.model.phases import Ending
from bot.model.refusal import Refusal, RefusedError
from bot.model.tournament import schedule
from bot.model.tournament.state import Break, Close, Closed, Hitch, Round, Seating, SignUp, Tournament
from bot.model.transitions import rounds, stopping
from bot.model.typed_replace import replace
from bot.runtime.background import Background
from bot.runtime.clock import Clock, id_at
from bot.service.lobbies import Lobbies
from bot.service.tables import Tables
from bot.service.tournaments import Step, Tournaments

log = logging.getLogger(__name__)

# Each costs two bot-token requests, and Discord allows 50 a second for everything.
TABLES_OPENED_A_SECOND = 10
RETRY_AFTER = 10
THREAD_RETRY_AFTER = MINUTE
# A table that is damaged or deleted tells nobody.
LOOKS_EVERY = MINUTE


class Venue(Protocol):
    async def still_stands(self, tournament: Tournament) -> bool: ...

    async def next_thread(self, tournament: Tournament) -> int | Hitch: ...

    async def is_usable(self, thread_id: int) -> bool: ...


class Director:
    def __init__(
        self,
        tournaments: Tournaments,
        tables: Tables,
        lobbies: Lobbies,
        venue: Venue,
        clock: Clock,
        background: Background,
    ) -> None:
        self._tournaments = tournaments
        self._tables = tables
        self._lobbies = lobbies
        self._venue = venue
        self._clock = clock
        self._background = background
        self.on_deadline: Callable[[float], None] = lambda moment: None
        # By tournament: when to look at it, and when a thread may next be asked for.
        self._due: dict[int, float] = {}
        self._threads_at: dict[int, float] = {}
        # Since when its round has been waiting for threads, with the bot up.
        self._stuck_since: dict[int, float] = {}
        self._running: set[int] = set()

    async def take_up_all(self) -> None:
        await self._tournaments.take_up_all()

    def changed(self, tournament: Tournament) -> None:
        self._look_by(tournament.id, 0)

    def table_changed(self, before: Game, game: Game) -> None:
        if isinstance(kind := game.table.kind, InTournament) and game.table.ending is not None:
            self._look_by(kind.tournament, 0)

    def _look_by(self, tournament_id: int, moment: float) -> None:
        self._due[tournament_id] = min(moment, self._due.get(tournament_id, math.inf))
        self.on_deadline(moment)

    def meet_deadlines(self, now: float) -> float:
        """Start what is due, and tell when the next thing is."""
        idle = {key: at for key, at in self._due.items() if key not in self._running}
        for tournament_id in [key for key, at in idle.items() if at <= now]:
            del self._due[tournament_id], idle[tournament_id]
            self._running.add(tournament_id)
            self._background.start(partial(self._run, tournament_id))
        return min(idle.values(), default=math.inf)

    async def _run(self, tournament_id: int) -> None:
        again: float | None = self._clock.now() + RETRY_AFTER
        try:
            again = await self._step(await self._tournaments.get(tournament_id))
        except RefusedError as error:
            log.warning("Tournament %d has to wait (%s)", tournament_id, error.reason.name)
            again = None if error.reason is Refusal.TOURNAMENT_GONE else again
        finally:
            self._running.discard(tournament_id)
            if again is not None or tournament_id in self._due:
                self._look_by(tournament_id, math.inf if again is None else again)
                self.on_deadline(self._due[tournament_id])

    async def _step(self, tournament: Tournament) -> float | None:
        """Tells when to look again, though any change to the tournament brings that forward."""
        phase, now = tournament.phase, self._clock.now()
        if not schedule.lacks_threads(tournament):
            self._forget_waits(tournament.id)
        if isinstance(phase, Closed):
            await self._wind_up(tournament, phase)
            return None
        if not await self._venue.still_stands(tournament):
            return now + RETRY_AFTER
        if isinstance(phase, Round):
            await (self._score if phase.opened else self._open)(tournament, phase)
            return now + LOOKS_EVERY
        if isinstance(phase, SignUp) and now >= phase.until:
            await self._change(tournament, rounds.end_sign_up)
        elif schedule.lacks_threads(tournament):
            return await self._add_thread(tournament, phase)
        elif now >= phase.until:
            await self._seat(tournament)
        return phase.until

    def _forget_waits(self, tournament_id: int) -> None:
        self._threads_at.pop(tournament_id, None)
        self._stuck_since.pop(tournament_id, None)

    async def _change(self, tournament: Tournament, step: Step) -> None:
        await self._tournaments.change(tournament.id, step)

    async def _add_thread(self, tournament: Tournament, phase: SignUp | Break) -> float:
        now = self._clock.now()
        if now >= self._threads_at.get(tournament.id, 0):
            made = await self._venue.next_thread(tournament)
            await self._change(tournament, lambda current, _: rounds.with_thread(current, made))
            if not isinstance(made, Hitch):
                self._forget_waits(tournament.id)
                return now
            self._threads_at[tournament.id] = now + THREAD_RETRY_AFTER
            # A refusal is not repeated for days: in a sign-up, the next person to join brings another try.
            if isinstance(phase, SignUp) and made is not Hitch.FAILED:
                return phase.until
        if (
            isinstance(phase, Break)
            and now - self._stuck_since.setdefault(tournament.id, now) >= schedule.WAITS_FOR_THREADS
        ):
            await self._change(tournament, lambda current, now: rounds.close(current, Close.NO_THREADS, now))
        retry_at = self._threads_at[tournament.id]
        if isinstance(phase, SignUp):
            return min(retry_at, phase.until) if tournament.hitch is Hitch.FAILED else phase.until
        return retry_at

    async def _seat(self, tournament: Tournament) -> None:
        needed = tournament.threads[: schedule.threads_needed(tournament)]
        lost = [thread for thread in needed if not await self._venue.is_usable(thread)]
        chance = self._tables.chance

        def seat(current: Tournament, now: float) -> Tournament:
            if lost:
                return replace(current, threads=tuple(each for each in current.threads if each not in lost))
            return rounds.seat(current, id_at(now, chance), now, chance)

        await self._change(tournament, seat)

    async def _open(self, tournament: Tournament, phase: Round) -> None:
        for seating in phase.seatings:
            if await self._tables.readable(seating.table_id) is None:
                await self._make_table(tournament.id, phase, seating)
                await asyncio.sleep(1 / TABLES_OPENED_A_SECOND)
        await self._change(tournament, lambda current, _: rounds.opened(current))

    async def _make_table(self, tournament_id: int, phase: Round, seating: Seating) -> None:
        if (squatter := await self._lobbies.live_in(seating.thread_id)) is not None:
            await self._tables.change(squatter.table.id, stopping.park)
        # Holding it keeps anyone from being forgotten between the two.
        async with self._tournaments.held(tournament_id) as tournament:
            game = rounds.table_for(tournament, phase, seating, self._clock.now(), self._tables.chance)
            if not tournament.closed and game.table.people:
                await self._tables.add(game)

    async def _score(self, tournament: Tournament, phase: Round) -> None:
        if any(self._tables.in_memory(seating.table_id) for seating in phase.seatings):
            return
        games = [await self._tables.readable(seating.table_id) for seating in phase.seatings]
        if all(game is None or game.table.ending for game in games):
            await self._change(tournament, lambda current, now: rounds.score(current, games, now))

    async def _wind_up(self, tournament: Tournament, phase: Closed) -> None:
        for table_id in phase.tables_to_end:
            if await self._tables.readable(table_id) is not None:
                await self._tables.change(
                    table_id, lambda game, now: stopping.finish(game, Ending.CALLED_OFF, now)
                )
                await asyncio.sleep(1 / TABLES_OPENED_A_SECOND)
        await self._change(tournament, lambda current, _: rounds.wound_up(current))
