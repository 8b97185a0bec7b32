"""A bot process with tables that are played at a person's pace, and what it costs over a stretch of time."""

import asyncio
import contextlib
import time
from collections import Counter
from typing import NamedTuple

import psutil

from benchmarks.bare import ART
from benchmarks.players import BaselinePlayers, FloorPlayers, Players
from bot.pictures.deck import KEYS
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import Crowd

# Seconds a turn at one table: of people who hardly stop to think, and of those who do.
BRISK, USUAL = 2.5, 10
TABLES_A_SERVER = 10
# By the people at each. Any faster, and opening them would be a load of its own.
TABLES_OPENED_A_SECOND = {1: 100, 4: 50}
# Turns that a table makes up for, after a lobby or a wait.
MOST_TURNS_OWED = 3
_WITHOUT_A_GAME = {"textbook": BaselinePlayers, "bare": FloorPlayers}


class Stretch(NamedTuple):
    seconds: float
    cpu: float
    # With the simulated players, who share its process.
    stand_in_cpu: float
    bot_requests: int
    # Those that count towards a ban.
    invalid_requests: int
    table_edits: int
    deals: int
    matches: int
    turns: list
    # For each click, the seconds to its first answer.
    latencies: list
    megabytes: float
    # Those that have had a turn, since a busy bot refuses to open more.
    tables: int

    @property
    def turns_a_second(self):
        return len(self.turns) / self.seconds

    @property
    def counted_a_second(self):
        return sum(turn.counts for turn in self.turns) / self.seconds

    @property
    def late_share(self):
        return sum(not turn.counts for turn in self.turns) / len(self.turns) if self.turns else 1

    @property
    def cores(self):
        return f"the bot {self.cpu / self.seconds:.0%} of a core, the stand-in {self.stand_in_cpu / self.seconds:.0%}"


class Load(Crowd):
    """Tables of so many people, each with a turn every `pace` seconds on average."""

    def __init__(self, wire, pid=None, *, kind=Players, people=1, pace=BRISK):
        super().__init__(wire, seed=1, patience=30)
        self.process, self._kind, self.people, self.pace = psutil.Process(pid), kind, people, pace
        self.playing = []
        self.turns, self.latencies, self.counts = [], [], Counter()
        wire.on_write.append(self._count)

    def _count(self, write):
        self.counts["table_edits"] += write.kind == "edit" and not write.message.ephemeral

    async def grow_to(self, tables, *, over=None):
        """Open those that are missing, evenly over some seconds."""
        missing = tables - len(self.parties)
        over = over or max(missing / TABLES_OPENED_A_SECOND[self.people], self.pace)
        for number in range(missing):
            if number % TABLES_A_SERVER == 0:
                server = self.wire.guild()
            party = self.seat(self.people, kind=self._kind, channel=self.wire.channel(server))
            self.playing.append(asyncio.create_task(self._play(party, 1 + over * number / missing)))
        await self.play_for(1 + over)

    async def _play(self, party, after):
        await asyncio.sleep(after)
        due = None
        while not party.done:
            ended, now = await party.click(), time.monotonic()
            soonest = now + min(1, 0.4 * self.pace)
            if ended:
                due = max(due or now, now - MOST_TURNS_OWED * self.pace)
                due += self.pace * party.chance.uniform(0.6, 1.4)
            await asyncio.sleep((max(due, soonest) if ended else soonest) - now)

    async def play_for(self, seconds):
        await asyncio.sleep(seconds)
        for task in self.playing:
            if task.done():
                task.result()

    def _meters(self):
        cpu, traffic = self.process.cpu_times(), self.wire.traffic
        return (
            time.monotonic(),
            cpu.user + cpu.system,
            time.process_time(),
            traffic.bot_requests,
            sum(traffic.statuses[status] for status in (401, 403, 429)),
            self.counts["table_edits"],
            self.counts["deals"],
            self.games,
        )

    async def measure(self, seconds):
        """Its last turns may not be on their tables yet."""
        first_turn, first_click, before = len(self.turns), len(self.latencies), self._meters()
        await self.play_for(seconds)
        spent = (now - then for then, now in zip(before, self._meters(), strict=True))
        megabytes = self.process.memory_info().rss / 1e6
        tables = sum(party.has_played for party in self.parties.values())
        return Stretch(*spent, self.turns[first_turn:], self.latencies[first_click:], megabytes, tables)

    async def judge(self, seconds):
        """Measure, then keep up the same load until every turn of the stretch is on its table or late."""
        stretch = await self.measure(seconds)
        still_open = stretch.turns
        while still_open := open_among(still_open):
            await self.play_for(0.25)
        return stretch


def open_among(turns):
    now = time.monotonic()
    return [turn for turn in turns if turn.is_open(now)]


def table_of(people):
    return "one person" if people == 1 else f"{people} people"


@contextlib.asynccontextmanager
async def loaded(database, bot=None, *, rate_limits=False, **how):
    """`bot` names a module of this package to run in place of the real bot."""
    main = bot and f"benchmarks.{bot}:main"
    async with StandIn(rate_limits=rate_limits) as wire, BotProcess(wire, database, main=main) as process:
        if bot in _WITHOUT_A_GAME:
            wire.emojis.update({emoji.id: emoji.to_dict() for emoji in ART.values()})
        else:
            await with_card_pictures(wire)
        load = Load(wire, process.pid, kind=_WITHOUT_A_GAME.get(bot, Players), **how)
        try:
            yield load
        finally:
            for task in load.playing:
                task.cancel()
    assert wire.violations == []


async def with_card_pictures(wire):
    """Screens cost more once the deck is uploaded, and that is how they spend their life."""
    await wire.until(lambda: len(wire.emojis) == len(KEYS), 60)
