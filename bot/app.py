"""The Discord client, and the wiring of its parts."""

import logging
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.daily import SECONDS_A_DAY
from bot.model.refusal import Refusal, RefusedError
from bot.publish.card_emoji import upload_deck
from bot.publish.command_sync import sync_commands
from bot.publish.permissions import invite_link
from bot.publish.publisher import TABLE_SPACING, Publisher
from bot.runtime.background import Background
from bot.runtime.settings import Settings
from bot.service.dailies import Dailies
from bot.service.hall import Hall
from bot.service.housekeeping import Housekeeping
from bot.service.records import Records
from bot.service.tables import Tables
from bot.service.uptime import Uptime
from bot.store.database import Database
from bot.store.stores import Stores
from cogs.clicks import Clicks
from cogs.commands import Commands
from cogs.places import Places
from cogs.request import Request, Services, serve

log = logging.getLogger(__name__)

PRUNE_EVERY = SECONDS_A_DAY
# Waking a table costs a bot-token request, and Discord allows 50 a second for everything.
TABLES_WOKEN_A_SECOND = 20
# A table that stopped this soon before the bot did may not have been redrawn.
STOPPED_LATELY = 120
SECONDS_TO_FINISH = 5


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class CrazyEights(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, chance: Random | None = None, spacing: float = TABLE_SPACING
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
        )
        self.database = Database(settings.database)
        self._stores = stores = Stores(self.database)
        self._background = background = Background()
        self._uptime = Uptime(_now)
        self.art: dict[str, discord.PartialEmoji] = {}
        records = Records(stores.careers)
        tables = Tables(stores.tables, records, background, self._uptime, _now, chance or SystemRandom())
        publisher = Publisher(self, tables, background, self.art, spacing)
        tables.on_change = publisher.changed
        hall = Hall(tables, stores.tables, stores.servers)
        dailies = Dailies(tables, stores.dailies, stores.facts)
        housekeeping = Housekeeping(tables, dailies, stores)
        self.services = Services(
            settings, tables, hall, records, dailies, housekeeping, publisher, background
        )
        self._asleep: list[int] = []

    @property
    def connected(self) -> bool:
        return self._uptime.all_up

    async def setup_hook(self) -> None:
        await self.database.open()
        self._asleep = await self._stores.tables.on_show(STOPPED_LATELY)
        await self.add_cog(Commands(self.services))
        await self.add_cog(Clicks(self.services))
        await self.add_cog(Places(self.services.hall))
        self.tree.error(self._on_command_error)
        await sync_commands(self.tree, self._stores.facts)
        self._background.start(self._prune)
        if self.services.settings.pictures:
            self._background.start(self._load_art)
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))

    async def close(self) -> None:
        await self._background.stop(SECONDS_TO_FINISH)
        await super().close()
        await self.database.close()

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Only a command that Discord remembers from another version gets this far."""

        async def refuse(request: Request) -> None:
            log.warning("A command could not be read: %s", error)
            raise RefusedError(Refusal.UNKNOWN_COMMAND)

        await serve(self.services, interaction, refuse)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._uptime.shard_count = self.shard_count or 1
        self._uptime.connected(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._uptime.disconnected(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        asleep, self._asleep = self._asleep, []
        self._background.start(partial(self._wake, asleep))

    async def _wake(self, table_ids: list[int]) -> None:
        """Rearm the clocks of stored tables and redraw them. One that is clicked first wakes by itself."""
        for _ in range(min(TABLES_WOKEN_A_SECOND, len(table_ids))):
            with suppress(RefusedError):
                self.services.publisher.repair(
                    await self.services.tables.change(table_ids.pop(), lambda game: game)
                )
        if table_ids:
            self._background.later(1, partial(self._wake, table_ids))

    async def _load_art(self) -> None:
        self.art.update(await upload_deck(self))

    async def _prune(self) -> None:
        self._background.later(PRUNE_EVERY, self._prune)
        with suppress(RefusedError):
            await self.services.housekeeping.prune()
