"""What the stand-in's own tests share."""

import asyncio
import contextlib

import discord
import pytest


@contextlib.contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as error:
        yield
    assert error.value.code == code


class Scene:
    """The toy bot on a stand-in, with one channel and two people."""

    def __init__(self, wire, bot):
        self.wire, self.bot = wire, bot
        self.channel, self.ann, self.bob = wire.channel(), wire.person("Ann"), wire.person("Bob")

    async def received(self):
        return await asyncio.wait_for(self.bot.inbox.get(), 5)

    async def ask(self, channel=None, person=None, **options):
        """Run a command, and return it as the person and as the bot see it."""
        return (person or self.ann).command(
            channel or self.channel, "toy ask", **options
        ), await self.received()

    def route(self, channel=None):
        return self.bot.get_partial_messageable((channel or self.channel).id)
