"""Plays a move against `crazy8 run` as installed from a wheel. `.ci/check-install` calls this."""

import asyncio
import sys
from pathlib import Path

import bot
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import can_draw


async def main():
    assert Path(bot.__file__).is_relative_to(sys.prefix)
    async with StandIn.unhurried() as wire, BotProcess(wire, Path("data.db").absolute()) as process:
        channel, ann = wire.channel(), wire.person("Ann")
        lobby = await ann.command(channel, "crazy8 start", ai="expert").reply()
        hand = await ann.click(lobby, "Deal").private_reply()
        assert await can_draw(ann, hand)
        assert "Tisch" in (await wire.person("Bo", locale="de").command(channel, "hint").private_reply()).text
        assert await process.terminate() == 0
        assert wire.violations == []


asyncio.run(main())
