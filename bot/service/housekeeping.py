"""Deleting data: when its time is up, or its place has gone."""

from collections.abc import Collection

from bot.model.career import RECORDS_KEPT_DAYS
from bot.model.daily import day_of
from bot.model.pace import DAY
from bot.model.reports import Trouble
from bot.runtime.clock import Clock
from bot.service.tables import Tables
from bot.service.tournaments import Tournaments
from bot.store import identities
from bot.store.stores import Stores

DEFAULTS_KEPT_FOR = TOURNAMENTS_KEPT_FOR = 30 * DAY
ACTS_KEPT_FOR = 365 * DAY


class Housekeeping:
    def __init__(self, tables: Tables, tournaments: Tournaments, stores: Stores, clock: Clock) -> None:
        self._tournaments = tournaments
        self._tables = tables
        self._stores = stores
        self._clock = clock

    async def prune(self, guild_ids: Collection[int] | None) -> None:
        """`guild_ids` is every server that has the bot, available or not, or None if that is not known now."""
        now, stores = self._clock.now(), self._stores
        await stores.careers.prune(now - RECORDS_KEPT_DAYS * DAY)
        await stores.dailies.prune(day_of(now) - RECORDS_KEPT_DAYS)
        await stores.quotas.prune(now)
        await stores.tournaments.prune(now - TOURNAMENTS_KEPT_FOR)
        await stores.moderation.prune(now - ACTS_KEPT_FOR)
        await identities.prune(stores.database)
        if guild_ids is not None:
            await stores.servers.note_members(guild_ids, now, DEFAULTS_KEPT_FOR)

    async def close_channel(self, channel_id: int) -> None:
        if (tournament_id := await self._stores.tournaments.in_channel(channel_id)) is not None:
            await self._tournaments.take_report(tournament_id, Trouble.CHANNEL_GONE)
        for table_id in await self._stores.search.unfinished_in_channel(channel_id):
            await self._tables.take_report(table_id, Trouble.CHANNEL_GONE)

    async def close_server(self, guild_id: int) -> None:
        for tournament_id in await self._stores.tournaments.unfinished_in(guild_id):
            await self._tournaments.take_report(tournament_id, Trouble.CHANNEL_GONE)
        for table_id in await self._stores.search.unfinished_in_server(guild_id):
            await self._tables.take_report(table_id, Trouble.CHANNEL_GONE)
        await self._stores.servers.drop(guild_id)
