"""The Discord client: starting, stopping, and news of the gateway."""

import logging
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.model.refusal import Refusal, RefusedError
from bot.publish.card_emoji import upload_deck
from bot.publish.command_sync import sync_commands
from bot.publish.discord_time import first_date_trace
from bot.publish.permissions import invite_link
from bot.publish.publisher import TABLE_SPACING
from bot.runtime.clock import Clock
from bot.runtime.settings import Settings
from bot.service.scheduler import TABLES_LOADED_A_SECOND
from bot.store.database import Database
from cogs.clicks import Clicks
from cogs.commands import Commands
from cogs.deletions import Deletions
from cogs.request import Request
from cogs.services import Services
from cogs.serving import serve

log = logging.getLogger(__name__)

# A table that stopped this soon before the bot did may not have been redrawn.
STOPPED_LATELY = 120
SECONDS_TO_FINISH, SECONDS_TO_FLUSH = 5, 3
# Well within the usual limit of 1,024 open files. The gateway is another host, so it always finds room.
MOST_CONNECTIONS, FOR_THE_GATEWAY = 512, 64


class CrazyEights(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, chance: Random | None = None, spacing: float = TABLE_SPACING
    ) -> None:
        clock = Clock()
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
            connector=aiohttp.TCPConnector(
                limit=MOST_CONNECTIONS, limit_per_host=MOST_CONNECTIONS - FOR_THE_GATEWAY
            ),
            http_trace=first_date_trace(clock),
        )
        self.database = Database(settings.database)
        self.art: dict[str, discord.PartialEmoji] = {}
        self.services = Services(
            self, settings, self.database, clock, chance or SystemRandom(), self.art, spacing
        )
        self._stopped_lately: list[int] = []

    @property
    def connected(self) -> bool:
        return self.services.uptime.all_up

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.services.downtime.load()
        self._stopped_lately = await self.services.stores.search.stopped_lately(STOPPED_LATELY)
        await self.services.coaching.take_up_ungraded()
        await self.add_cog(typed := Commands(self.services))
        self.tree.add_command(typed.apps_entry)
        await self.add_cog(Clicks(self.services))
        await self.add_cog(Deletions(self.services.housekeeping))
        self.tree.error(self._on_command_error)
        await sync_commands(self.tree, self.services.background)
        if self.services.settings.pictures:
            self.services.background.start(self._load_art)
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))

    async def close(self) -> None:
        await self.services.background.stop(SECONDS_TO_FINISH)
        await self.services.publisher.flush(SECONDS_TO_FLUSH)
        if self.connected:
            with suppress(RefusedError):
                await self.services.downtime.save()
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
        self.services.uptime.shard_count = self.shard_count or 1
        self.services.uptime.connected(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.downtime.count_to_now()
        self.services.uptime.disconnected(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        self.services.scheduler.start()
        stopped, self._stopped_lately = self._stopped_lately, []
        self.services.background.start(partial(self._redraw, stopped))

    async def _redraw(self, table_ids: list[int]) -> None:
        for _ in range(min(TABLES_LOADED_A_SECOND, len(table_ids))):
            with suppress(RefusedError):
                game = await self.services.tables.get(table_ids.pop())
                self.services.publisher.changed(game, game)
        if table_ids:
            self.services.background.later(1, partial(self._redraw, table_ids))

    async def _load_art(self) -> None:
        self.art.update(await upload_deck(self))
