"""A bot process with tables that are played at a person's pace, and what it costs over a stretch of time."""

import asyncio
import contextlib
import time
from collections import Counter
from typing import NamedTuple

import psutil

from benchmarks.bare import ART
from bot.pictures.deck import KEYS
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import Crowd, Party

TABLES_A_SERVER = 10


class Stretch(NamedTuple):
    seconds: float
    cpu: float
    turns: int
    table_edits: int
    bot_requests: int
    # For each click, the seconds to its first answer.
    latencies: list
    megabytes: float


class Players(Party):
    """They count their turns. A turn can take two clicks, as with a draw and the card that it brings."""

    def _turn(self, hand):
        ids = [part.custom_id.split(":") for part in (*hand.buttons, *hand.selects)]
        return next((words[3].rpartition(".")[0] for words in ids if words[1] in ("move", "call")), None)

    async def click(self):
        """Make one click, and tell whether it ended a turn."""
        if (sent := self.act()) is None:
            await self.step()
            return False
        before = sent.clicked and self._turn(sent.clicked)
        await self.answers(sent)
        self.crowd.latencies.append(sent.latency or float("inf"))
        return before is not None and before != self._turn(sent.clicked)


class Clicker(Party):
    """At a bot with no game in it, every click counts as a whole turn."""

    hand = None

    def saw(self, message):
        pass

    async def click(self):
        [person] = self.people
        if self.hand is None:
            self.hand = await person.command(self.channel, "play").private_reply(timeout=60)
            return False
        sent = await person.click(self.hand, custom_id=self.hand.buttons[0].custom_id)
        self.crowd.latencies.append(sent.latency or float("inf"))
        return True


class Load(Crowd):
    def __init__(self, wire, process, kind):
        super().__init__(wire, seed=1, patience=30)
        self.process, self._kind = psutil.Process(process.pid), kind
        self.playing = []
        self.latencies, self._counts = [], Counter()
        wire.on_write.append(self._count)

    def _count(self, write):
        self._counts["table_edits"] += write.kind == "edit" and not write.message.ephemeral

    def add(self, tables, *, people=1, over, seconds_a_turn=None):
        """Open tables over some seconds. They click every one to three seconds, unless turns have a length."""
        for number in range(tables):
            if number % TABLES_A_SERVER == 0:
                server = self.wire.guild()
            party = self.seat(people, kind=self._kind, channel=self.wire.channel(server))
            self.playing.append(asyncio.create_task(self._play(party, over, seconds_a_turn)))

    async def _play(self, party, over, seconds_a_turn):
        await asyncio.sleep(1 + party.chance.uniform(0, over))
        began = time.monotonic()
        while True:
            ended = await party.click()
            self._counts["turns"] += ended
            if seconds_a_turn is None:
                await asyncio.sleep(party.chance.uniform(1, 3))
            elif ended:
                began += seconds_a_turn
                await asyncio.sleep(began - time.monotonic())
            else:
                await asyncio.sleep(1)

    def _meters(self):
        cpu, counts = self.process.cpu_times(), self._counts
        requests = self.wire.traffic.bot_requests
        return time.monotonic(), cpu.user + cpu.system, counts["turns"], counts["table_edits"], requests

    async def measure(self, seconds):
        self.latencies, before = [], self._meters()
        stopped, _ = await asyncio.wait(self.playing, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        for task in stopped:
            task.result()
        spent = (now - then for then, now in zip(before, self._meters(), strict=True))
        return Stretch(*spent, self.latencies, self.process.memory_info().rss / 1e6)


@contextlib.asynccontextmanager
async def loaded(database, bot=None, *, rate_limits=False):
    """`bot` names a module of this package to run in place of the real bot."""
    main, has_a_game = bot and f"benchmarks.{bot}:main", bot in (None, "profiled")
    async with StandIn(rate_limits=rate_limits) as wire, BotProcess(wire, database, main=main) as process:
        if has_a_game:
            await with_card_pictures(wire)
        else:
            wire.emojis.update({emoji.id: emoji.to_dict() for emoji in ART.values()})
        load = Load(wire, process, Players if has_a_game else Clicker)
        try:
            yield load
        finally:
            for task in load.playing:
                task.cancel()
    assert wire.violations == []


async def with_card_pictures(wire):
    """Screens cost more once the deck is uploaded, and that is how they spend their life."""
    await wire.until(lambda: len(wire.emojis) == len(KEYS), 60)
