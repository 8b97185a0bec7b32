"""A stand-in for Discord's REST API and gateway on 127.0.0.1, for races, limits, faults and crashes.

It is written from Discord's documentation and has not been compared with Discord itself.

    async with StandIn(rate_limits=False) as wire, wire.running(bot):
        channel, ann = wire.channel(), wire.person("Ann", locale="de")
        lobby = await ann.command(channel, "crazy8 start", seats=2).reply()
        hand = await ann.click(lobby, "Deal").private_reply()

        old = hand.copy()  # `hand` follows later edits, and this does not
        wire.faults.add("PATCH", "/webhooks/*", status=503)
        race = ann.click(hand, "Draw"), ann.click(old, "Draw")  # sent at once, awaited later
        assert all(click.acknowledged for click in await asyncio.gather(*race))

        typed = await ann.type_into(channel, "toy paint", "colour", "ro")  # see typed.suggestions
        opened = await ann.click(message, "Set")  # see opened.modal
        await ann.submit(opened, {"New count": "42"})

        wire.advance(16 * 60)  # every token so far has expired
        assert wire.violations == []

Where the documentation is silent, `wire.unknowns` has a switch for the other way that Discord might behave.

In a test, give it the `clock` fixture's `now`. To crash the bot, run it as a child process instead:

    async with StandIn.unhurried() as wire, BotProcess(wire, tmp_path / "crazy8.db") as process:
        await process.kill()
        await process.start()
"""

from tests.wire.process import BotProcess
from tests.wire.stand_in import StandIn

__all__ = ["BotProcess", "StandIn"]
