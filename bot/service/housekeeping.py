"""Deleting data: on a schedule, and when a person asks."""

from contextlib import suppress

from bot.model.career import RECORDS_KEPT_DAYS
from bot.model.daily import SECONDS_A_DAY, day_of
from bot.model.refusal import RefusedError
from bot.model.table import KEPT_FOR, Status
from bot.service import seating
from bot.service.dailies import Dailies
from bot.service.tables import Tables
from bot.store.stores import Stores


class Housekeeping:
    def __init__(self, tables: Tables, dailies: Dailies, stores: Stores) -> None:
        self._tables = tables
        self._dailies = dailies
        self._stores = stores

    async def prune(self) -> None:
        now, stores = self._tables.now(), self._stores
        # Walking away from a rated match must not make it vanish, so it is settled as it stands.
        for table_id in await stores.tables.rated_and_parked(now - KEPT_FOR):
            with suppress(RefusedError):
                await self._tables.change(table_id, lambda game: game.with_table(status=Status.ENDED))
                await self._tables.delete(table_id)
        await stores.tables.prune(now - KEPT_FOR)
        await stores.careers.prune(now - RECORDS_KEPT_DAYS * SECONDS_A_DAY)
        await stores.dailies.prune(day_of(now), RECORDS_KEPT_DAYS)

    async def forget(self, user_id: int) -> None:
        for table_id in await self._stores.tables.tables_of(user_id):
            game = await self._tables.readable(table_id)
            if game is None or game.table.owner == user_id:
                await self._tables.delete(table_id)
            else:
                await self._tables.change(table_id, lambda game: seating.forget(game, user_id))
        await self._dailies.forget(user_id)
        await self._stores.careers.forget(user_id)
