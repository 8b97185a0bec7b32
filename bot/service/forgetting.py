"""Erasing a person when they ask, and again after a restore."""

import asyncio
import logging
from contextlib import suppress

from bot.model.deadlines import next_deadline
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.transitions import entering
from bot.model.transitions.forgetting import forget
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.service.tables import UNREADABLE, Tables
from bot.service.tournaments import Tournaments
from bot.store import identities
from bot.store.forgotten import people_in
from bot.store.quotas import Limited
from bot.store.stores import Stores

log = logging.getLogger(__name__)

TABLES_AT_ONCE = 16
# The newest entry in the list of the forgotten that this database has carried out. A backup keeps its own.
_FORGOTTEN_UP_TO = "forgotten up to"


class Forgetting:
    def __init__(
        self, tables: Tables, tournaments: Tournaments, stores: Stores, clock: Clock, people: Locks
    ) -> None:
        self._tournaments = tournaments
        self._tables = tables
        self._stores = stores
        self._clock = clock
        self._people = people
        self._listing = asyncio.Lock()

    async def rated_matches_of(self, person: Person) -> list[Table]:
        """Those that being forgotten would resign."""
        found = []
        for table_id in await self._stores.search.unfinished_of(person):
            with suppress(RefusedError):
                found.append(await self._tables.without_cards(table_id))
        return [table for table in found if table.seat_of(person) in table.still_in]

    async def forget(self, person: Person) -> None:
        """Every step can be repeated, so after a refusal the person only has to ask again."""
        async with self._people[person.key]:
            try:
                await self._erase(person)
                await self._list(person)
                erased = await self._stores.database.empty_journal()
            except RefusedError:
                erased = False
            except OSError as error:
                log.error("Cannot add to the list of the forgotten: %s", error)
                erased = False
        if not erased:
            raise RefusedError(Refusal.ERASURE_UNFINISHED)

    async def forget_again(self) -> int:
        """Erase everyone who has asked since this database was a backup, and tell how many they are.

        Someone who asked before then and came back keeps what they have played since.
        """
        stores, database = self._stores, self._stores.database
        entries = await asyncio.to_thread(database.forgotten.since, await self._forgotten_up_to())
        if not entries:
            return 0
        newest = max(entry.at for entry in entries)
        # Discord stamped it, so it has come. During a restore it is the only time that can be trusted.
        if not self._clock.known:
            self._clock.observe(newest / 1000)
        people = people_in(entries, await identities.everyone(database))
        for person in people:
            await self._erase(person)
        await stores.metadata.set(_FORGOTTEN_UP_TO, str(newest))
        await database.empty_journal()
        return len({entry.key for entry in entries})

    async def _forgotten_up_to(self) -> int:
        return int(await self._stores.metadata.get(_FORGOTTEN_UP_TO) or 0)

    async def _list(self, person: Person) -> None:
        """The database is marked first, so that no crash can make it seem older than the list."""
        async with self._listing:
            at = max(int(self._clock.now() * 1000), await self._forgotten_up_to() + 1)
            await self._stores.metadata.set(_FORGOTTEN_UP_TO, str(at))
            await asyncio.to_thread(self._stores.database.forgotten.add, person, at)

    async def _erase(self, person: Person) -> None:
        for tournament_id in await self._stores.tournaments.naming(person):
            try:
                await self._tournaments.change(
                    tournament_id, lambda current, _: entering.forget(current, person)
                )
            except RefusedError as error:
                if error.reason is not Refusal.TOURNAMENT_GONE:
                    raise
        table_ids = await self._stores.search.naming(person)
        for start in range(0, len(table_ids), TABLES_AT_ONCE):
            # Together they share commits.
            some = [
                self._forget_at(table_id, person) for table_id in table_ids[start : start + TABLES_AT_ONCE]
            ]
            for failure in await asyncio.gather(*some, return_exceptions=True):
                if failure is not None:
                    raise failure
        await self._stores.erase(person)

    async def _forget_at(self, table_id: int, person: Person) -> None:
        stores = self._stores
        try:
            table = await self._tables.without_cards(table_id)
            if table.parked and table.seat_of(person) is not None:
                parked = stores.quotas.of(Limited.PARKED, person.key)
                await stores.quotas.use_now(parked, table_id, next_deadline(table).at)
            alone = set(table.people) == {table.seat_ever_of(person)}
            if table.live or table.contested or table.guests or not alone:
                record = (
                    await stores.careers.match_record(table.location.scope, person)
                    if table.entrants
                    else None
                )
                game = await self._tables.change(
                    table_id, lambda game, now: forget(game, person, record.skill if record else None, now)
                )
                alone = not game.table.people
        except RefusedError as error:
            # Such a table holds only the person's key, which will stand for nobody.
            if error.reason not in (*UNREADABLE, Refusal.TABLE_TOO_NEW):
                raise
            return
        # A round is scored from its tables.
        if alone and not table.in_tournament:
            await self._tables.delete(table_id)
