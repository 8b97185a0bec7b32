"""A bot on the stand-in, under a fake clock, and the people who play there."""

import asyncio
import contextlib

from bot.app import CrazyEights
from bot.runtime.settings import Settings
from tests.bot.harness import Croupier
from tests.scenarios.table import A_MOMENT, Table

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
UNRATED, TO_50, TO_500 = "Rated: off", "Points to win: 50", "Points to win: 500"


class Club:
    errors_expected = False

    def __init__(self, wire, database):
        self.wire, self.database, self.croupier = wire, database, Croupier(1)
        self.people = [wire.person(name) for name in NAMES]
        self.ann, self.bob, self.cat, self.dan, self.eve, self.fay = self.people
        self.moderator = wire.person("Mod", manage_messages=True, manage_guild=True)
        self._running = contextlib.AsyncExitStack()

    async def start(self):
        self.bot = CrazyEights(Settings(self.database, pictures=False), self.croupier)
        # Heartbeats keep real time, so the bot would otherwise reconnect in every quiet minute.
        self.bot._connection.heartbeat_timeout = 10_000 * DAY
        await self._running.enter_async_context(self.wire.running(self.bot))
        await self.bot.wait_until_ready()

    async def stop(self):
        await self._running.aclose()

    async def restart(self, down_for=0):
        await self.stop()
        await asyncio.sleep(down_for)
        await self.start()
        await asyncio.sleep(A_MOMENT)

    def at(self, channel=None):
        """A place to type commands in, by default a new channel of the home server."""
        return Table(self, channel or self.wire.channel(), [])

    async def lobby(self, people=2, *choices, channel=None, **options):
        """`people` is a number or a list. There are no AI seats unless asked for, or needed to make two."""
        people = self.people[:people] if isinstance(people, int) else list(people)
        options = {"seats": max(2, len(people))} | options
        table = Table(self, channel or self.wire.channel(), people, options["seats"])
        await table.type(people[0], "crazy8 start", **options)
        for guest in people[1:]:
            await table.press(guest, "Join")
        if choices:
            menus = await table.press(people[0], "Options")
            for choice in choices:
                await table.choose(people[0], choice, menus)
        return table

    async def dealt(self, people=2, *choices, **options):
        """A first deal that the host begins and is bound to win."""
        table = await self.lobby(people, *choices, **options)
        await table.deal()
        return table

    async def ann_leads(self, people=2, *choices, **options):
        """A match to 100 in its second deal, with Ann on 50 and Bob to play."""
        table = await self.lobby(people, *choices, **options)
        await table.win_deal(self.ann, 50)
        await table.deal()
        return table

    async def finished(self, people=2, *choices, **options):
        """A match that its host has won."""
        table = await self.lobby(people, *choices, **options)
        await table.win_deal(table.people[0])
        return table

    def pings(self, person):
        return sum(ping.target == person.id for ping in self.wire.pings)

    async def until_hour(self, hour):
        """Wait for the next time that it is this hour in UTC."""
        await asyncio.sleep((hour * HOUR - self.wire.now()) % DAY)
