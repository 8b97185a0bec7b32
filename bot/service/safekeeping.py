"""Looking after the database while the bot runs: checking all of it, backing it up, and expiring backups."""

import asyncio
import logging
import math
import os
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import TypeVar

from bot.model.pace import DAY, HOUR
from bot.runtime.clock import Clock
from bot.runtime.setup_error import SetupError
from bot.store.backups import Backups
from bot.store.database import Database
from bot.store.failures import DamageError
from bot.store.soundness import check_and_note

log = logging.getLogger(__name__)

Result = TypeVar("Result")
# Also before the first round, so that a start has the disk to itself.
LOOK_EVERY = 2
_ONLY_COPY = (
    "The database's file is gone. Do not stop the bot, which holds the only copy and is trying to save it."
)


class Safekeeping:
    def __init__(self, database: Database, backups: Backups, clock: Clock) -> None:
        self._database = database
        self._backups = backups
        self._clock = clock
        self._give_up = Event()
        self._round_at = self._checked_at = -math.inf
        # Why the last round failed, if it did.
        self.problem: str | None = None

    async def run(self) -> None:
        """Ends only with DamageError. Playing on would lose more moves, and let the good backups expire."""
        opened = self._database.path.stat()
        while True:
            await asyncio.sleep(LOOK_EVERY)
            now = self._clock.now()
            if self._has_lost(opened):
                await self._rescue(now)
            elif self._clock.known and (now - self._round_at >= HOUR or self._database.met_damage):
                self._round_at = now
                try:
                    await self._round(now)
                except DamageError:
                    raise
                except (SetupError, OSError) as error:
                    self.problem = str(error)
                    log.error("%s The bot will try again in an hour.", error)
                else:
                    self.problem = None

    def _has_lost(self, opened: os.stat_result) -> bool:
        try:
            return not os.path.samestat(opened, self._database.path.stat())
        except OSError as error:
            return isinstance(error, FileNotFoundError)

    async def _rescue(self, now: float) -> None:
        """The open file is the only good copy, so the bot does not let go of it until there is another."""
        finding = "it was deleted or replaced while the bot ran"
        copy = self._backups.place_for_rescue(now if self._clock.known else None)
        try:
            await self._database.rescue(copy)
        except SetupError as error:
            if not (self.problem or "").startswith(_ONLY_COPY):
                log.error("%s %s", _ONLY_COPY, error)
            self.problem = f"{_ONLY_COPY} {error}"
        else:
            raise DamageError(self._database.path, finding, f"Every move is saved in {copy}. ")

    async def _round(self, now: float) -> None:
        database, backups = self._database, self._backups
        suspect, database.met_damage = database.met_damage, False
        due = False
        # A folder that cannot be read is reported below, and must not put off the check.
        with suppress(OSError):
            due = await asyncio.to_thread(backups.is_due, now)
        if suspect or due or now - self._checked_at >= DAY:
            await self._reading_it_all(lambda: check_and_note(database.path, self._give_up))
            self._checked_at = now
        try:
            if due:
                log.info(
                    "Backed up to %s", await self._reading_it_all(lambda: backups.daily(now, self._give_up))
                )
        except SetupError:
            # The database is sound, so old backups expire on time even when no new one can be made.
            with suppress(OSError):
                await asyncio.to_thread(backups.tidy, now)
            raise
        await asyncio.to_thread(backups.tidy, now)

    async def _reading_it_all(self, work: Callable[[], Result]) -> Result:
        async with self._database.reading_it_all:
            working = asyncio.ensure_future(asyncio.to_thread(work))
            try:
                return await asyncio.shield(working)
            except asyncio.CancelledError:
                # Its connection must close before the database's own, which then empties the journal.
                self._give_up.set()
                await asyncio.gather(working, return_exceptions=True)
                raise
