"""Ends the tables of channels, threads and servers that the bot no longer has."""

import discord
from discord.ext import commands

from bot.service.housekeeping import Housekeeping


class Deletions(commands.Cog):
    def __init__(self, housekeeping: Housekeeping) -> None:
        self._housekeeping = housekeeping

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # Discord sends no event for the threads that go with their channel.
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for channel_id in (channel.id, *threads):
            await self._housekeeping.close_channel(channel_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._housekeeping.close_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._housekeeping.close_server(guild.id)
