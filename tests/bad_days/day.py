"""A bot, a stand-in and some people, with short ways to set a table and to see what it shows."""

import asyncio
import contextlib
from random import Random

from bot.app import CrazyEights
from bot.runtime.settings import Settings
from bot.store.table_writes import status_of
from tests.bot.harness import Croupier, game_in
from tests.wire.crowd import is_more, is_nudge, move_on, shows, tables_in

# Ann and Bob can play their hearts in turn, and Bob's next card after those is a spade.
HANDS = ("3H 5H 7H 9H 8C KC QC", "4H 6H 10H JH 2S 3S 4S")
THREE_HANDS = ("3H 5H 8C KC QC", "4H 6H 2S 3S 4S", "7H 9H 5S 6S 7S")
STARTER, STOCK = "KH", "5D 6D 7D 9D"
# Long enough for every edit that cannot wait, and too short for a nudge.
A_MOMENT = 3
# The longest that a person's table may lag when they play alone.
SOLO_LAG = 15
TOKEN_EDIT = ("PATCH", "/webhooks/*")
BOT_EDIT = ("PATCH", "/channels/*")
FOLLOW_UP = ("POST", "/webhooks/*")
BOT_POST = ("POST", "/channels/*/messages")
FIRST_ANSWER = ("POST", "/interactions/*")


class Table:
    """One channel as its people see it."""

    def __init__(self, day, channel, people):
        self._day, self.channel, self.people = day, channel, people
        self.ann, self.bob = (*people, None)[:2]

    @property
    def message(self):
        [only] = tables_in(self.channel)
        return only

    @property
    def nudges(self):
        return [message for message in self.channel.messages if is_nudge(message)]

    def hand(self, person):
        return person.private_messages(self.channel)[-1]

    async def press(self, person, label, on=None, wait=A_MOMENT):
        click = person.click(on or self.hand(person), label)
        await asyncio.sleep(wait)
        return click

    async def more(self, person):
        click = person.click(self.hand(person), "More")
        return await self._day.wire.until(lambda: next(filter(is_more, click.replies), None))

    async def ask_for_hand(self, person, wait=A_MOMENT):
        """From their hand, without touching the table: More, then My hand."""
        if not shows(self.hand(person), "My hand"):
            await self.more(person)
        return await self.press(person, "My hand", wait=wait)

    async def move(self, wait=A_MOMENT):
        """Make any move that anyone is offered."""
        moves = (move_on(person, self.hand(person), self._day.chance) for person in self.people)
        await (click := next(filter(None, moves))).reply()
        await asyncio.sleep(wait)
        return click

    async def finish_deal(self):
        while not shows(self.hand(self.ann), "Next deal"):
            await self.move(wait=1)

    async def game(self):
        """The truth behind the screens."""
        return await game_in(self._day.bot, self.channel.id)

    async def moves_made(self):
        return (await self.game()).match.deal.move_count

    async def status(self):
        return status_of((await self.game()).table)


class Day:
    def __init__(self, wire, clock, database):
        self.wire, self.clock, self._database = wire, clock, database
        self.chance, self.croupier = Random(1), Croupier(1)
        self._running = contextlib.AsyncExitStack()
        self.writes = []
        wire.on_write.append(lambda write: self.writes.append(write._replace(message=write.message.copy())))

    async def start(self):
        self.bot = CrazyEights(Settings(self._database, pictures=False), self.croupier)
        await self._running.enter_async_context(self.wire.running(self.bot))
        await self.bot.wait_until_ready()

    async def stop(self):
        # The clock stands still while the database closes, so a slow close would never end.
        self.clock.disk_delay = 0
        await self._running.aclose()

    async def restart(self, down_for=0):
        """The new bot holds no interaction token."""
        await self.stop()
        await asyncio.sleep(down_for)
        await self.start()
        await asyncio.sleep(A_MOMENT)

    def table(self, channel=None, people=2):
        names = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")[:people]
        return Table(self, channel or self.wire.channel(), [self.wire.person(name) for name in names])

    async def lobby(self, channel=None, people=2, **options):
        table = self.table(channel, people)
        await table.ann.command(table.channel, "crazy8 start", **options).reply()
        for guest in table.people[1:]:
            await guest.click(table.message, "Join").private_reply()
        return table

    async def deal(self, channel=None, people=2, hands=HANDS, **options):
        """A table with these hands and Ann to play, or with shuffled cards if `hands` is None."""
        table = await self.lobby(channel, people, **({"seats": len(hands)} if hands else {}) | options)
        if hands:
            self.croupier.stack(hands, STARTER, STOCK)
        await table.press(table.ann, "Deal", table.message)
        return table

    async def set_default(self, page, choice):
        """For the home server, in `/crazy8 settings`."""
        manager = self.wire.person("Manager", manage_guild=True)
        settings = await manager.command(self.wire.channel(), "crazy8 settings").reply()
        await manager.pick(await manager.click(settings, page).reply(), choice).reply()

    @property
    def requests(self):
        return self.wire.traffic.bot_requests + self.wire.traffic.token_requests

    async def falls_silent(self):
        """Whether the bot, left alone until its tables are parked, stops sending requests."""
        await asyncio.sleep(3600)
        before = self.requests
        await asyncio.sleep(3600)
        return self.requests == before
