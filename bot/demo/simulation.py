"""The real bot in simcord's in-memory Discord, for the demo, the screenshots and most tests."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, Literal

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.app import CrazyEights
from bot.demo.preview import PlayablePreview
from bot.pictures import deck
from bot.publish.voice import silence_voice_warnings
from bot.runtime.settings import Settings
from bot.runtime.setup_error import SetupError

TOPIC = "Press Deal to play the AI. Type / for commands. To be someone else, use “Viewing as”, here or in another tab."
SECOND_CHANCES = 5


class SimulatedBot(CrazyEights):
    async def setup_hook(self) -> None:
        # simcord's replies have no Date header, but it sets the time that discord.py reads.
        self.services.clock.observe(discord.utils.utcnow().timestamp())
        await super().setup_hook()


class PatientEnv(simcord.Env):
    """simcord gives up on a bot that is still busy after five seconds, even if the machine was frozen for them.

    A longer limit would not do, since it also waits out every timer that is due within it.
    """

    async def _settle_internal(self, **how: Any) -> None:
        # Only the simulated clock passes a deadline, and it catches up by itself.
        for _ in range(0 if "_deadline" in how else SECOND_CHANCES):
            with suppress(TimeoutError):
                return await super()._settle_internal(**how)
        return await super()._settle_internal(**how)


class World:
    """One server with one channel and a few people."""

    def __init__(self, env: simcord.Env, bot: CrazyEights, names: Sequence[str]) -> None:
        self.env = env
        self.bot = bot
        env.backend.bot_user.name = "Crazy Eights"
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games", topic=TOPIC)
        managers = self.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        self.people = [
            self.guild.add_member(env.create_user(name), roles=[managers] if number == 0 else [])
            for number, name in enumerate(names)
        ]

    async def restart(self) -> None:
        """Replace the bot with a new one that has only the database to go on."""
        services = self.bot.services
        await self.env.settle()
        await self.bot.database.close()
        self.bot = SimulatedBot(services.settings, services.tables.chance, spacing=0)
        await self.env.restart_bot(self.bot)

    @asynccontextmanager
    async def preview(
        self, port: int | None = None, layout: Literal["channel", "message"] = "channel"
    ) -> AsyncIterator[PlayablePreview]:
        # simcord discards an emoji's image, so the page is given each one under the addresses it will ask for.
        assets = {
            url: (f"{key}.png", deck.draw(key))
            for key, emoji in self.bot.art.items()
            for url in (f"{CDN_BASE}/emojis/{emoji.id}.png", emoji.url)
        }
        async with AsyncExitStack() as stack:
            try:
                page = PlayablePreview(self.env, self.channel, self.people, layout, assets, port or 0)
                await stack.enter_async_context(page)
            except (OSError, simcord.SetupError) as error:
                raise SetupError(f"Cannot open the preview: {error}") from None
            yield page


@asynccontextmanager
async def simulated(
    database: Path, names: Sequence[str], chance: Random | None = None, *, pictures: bool = True
) -> AsyncIterator[World]:
    silence_voice_warnings()
    # simcord waits out short timers in real time, so edits are not spaced.
    bot = SimulatedBot(Settings(database, pictures=pictures), chance, spacing=0)
    world, running = None, simcord.run(bot, shard_count=1)
    running._env = PatientEnv(bot, shard_count=1)
    try:
        async with running as env:
            world = World(env, bot, names)
            await env.settle()
            yield world
    finally:
        # simcord never closes a bot, and an open connection keeps Python from exiting.
        await (world.bot if world else bot).database.close()
