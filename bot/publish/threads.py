"""Threads for further tables. A button makes one, however often it is pressed."""

from collections import OrderedDict

import discord

from bot.model.refusal import Refusal, RefusedError
from bot.publish.error_codes import DISCORD_ERRORS
from bot.runtime.locks import Locks

THREADS_REMEMBERED = 1000


class Threads:
    def __init__(self) -> None:
        # Both by the id of the message whose button asks for the thread.
        self.made: OrderedDict[int, int] = OrderedDict()
        self.locks = Locks()

    async def make(self, channel: discord.TextChannel, name: str, message_id: int) -> int:
        try:
            thread = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        except DISCORD_ERRORS:
            raise RefusedError(Refusal.NO_THREAD_HERE) from None
        self.made[message_id] = thread.id
        if len(self.made) > THREADS_REMEMBERED:
            self.made.popitem(last=False)
        return thread.id
