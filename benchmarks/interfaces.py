"""Every command and button, from when it is sent until its screen arrives, in a small and a large world."""

import asyncio
import time
from collections import defaultdict
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import stored
from benchmarks.load import with_card_pictures
from benchmarks.row import Row
from bot.model.options import Level, Options, RuleSet
from bot.model.table import Person, Place
from bot.ui.custom_ids import Action
from tests.wire import BotProcess, StandIn
from tests.wire.crowd import CARD, move_on, shows, tables_in

TABLES = 5


class World(NamedTuple):
    options: Options
    deal: int
    cards: int
    large_database: bool
    lookups: bool = False


SMALL = World(Options(seats=2), 1, 0, large_database=False)
OLD = SMALL._replace(deal=30, large_database=True)
BUSY = OLD._replace(lookups=True)
LARGE = World(Options(rules=RuleSet.BICYCLE, seats=8, ai=Level.EXPERT), 30, 40, large_database=True)


class Tour:
    """Two people who use everything once, starting at a stored table."""

    def __init__(self, wire, timings):
        self._wire, self._timings, self._chance = wire, timings, Random(1)
        self.channel = wire.channel()
        self.ann, self.bob = wire.person("Ann", manage_guild=True), wire.person("Bob")
        wire.on_send.append(self._name)

    def _name(self, interaction, data):
        if "custom_id" in data:
            self._sent = data["custom_id"].split(":")[1]
        else:
            self._sent = " ".join([f"/{data['name']}", *(option["name"] for option in data["options"])])

    async def _timed(self, sent):
        name, screen = self._sent, await sent.reply()
        self._timings[name].append(time.monotonic() - sent.sent)
        # Let the other messages catch up, as they do before a person's next click.
        await asyncio.sleep(0.015)
        return screen

    def type(self, command, who=None, channel=None, **options):
        return self._timed((who or self.ann).command(channel or self.channel, command, **options))

    def press(self, screen, label, who=None):
        return self._timed((who or self.ann).click(screen, label))

    def pick(self, screen, label):
        return self._timed(self.ann.pick(screen, label))

    async def table_with(self, label):
        return await self._wire.until(
            lambda: next((t for t in tables_in(self.channel)[-1:] if shows(t, label)), None)
        )

    async def play_until(self, hand, label):
        while not shows(hand, label):
            eights = [
                b.label
                for b in hand.buttons
                if CARD.fullmatch(b.label) and b.custom_id.startswith("c8:eight") and not b.disabled
            ]
            if eights:
                await self.press(await self.press(hand, eights[0]), "Cancel")
            hand = await self._timed(move_on(self.ann, hand, self._chance))
        return hand

    async def match(self):
        hand = await self.type("crazy8 resume")
        await self.press(await self.table_with("My hand"), "Rules")
        await self.type("hint")
        await self.type("score")
        await self.type("crazy8 rules")
        hand = await self.press(await self.press(hand, "My hand"), "Hint")
        await self.press(await self.play_until(hand, "Review"), "Review")
        await self.press(await self.play_until(hand, "Rematch"), "Rematch")
        await self.press(await self.type("crazy8 leave"), "Resume")
        await self.type("crazy8 leave")

    async def hosting(self, options):
        await self.type("crazy8 start", seats=options.seats, ai=options.ai, rules=options.rules)
        lobby = await self.table_with("Deal")
        await self.pick(await self.press(lobby, "Options"), "Seconds a turn: 300")
        await self.press(await self.press(lobby, "Join", self.bob), "Leave", self.bob)
        await self.press(await self.press(lobby, "Join", self.bob), "My hand", self.bob)
        await self.press(await self.press(lobby, "Join"), "Deal")
        await self.press(table := await self.table_with("Pause"), "Pause")
        await self.pick(await self.press(await self.press(table, "Options"), "Close"), "Bob")
        await self.type("crazy8 leave")
        await self._timed(
            self.ann.pick(menu := await self.type("crazy8 resume"), next(iter(menu.selects[0].options)))
        )
        await self.press(await self.type("crazy8 start"), "New table in a thread")
        await self.type("crazy8 end")

    async def records(self):
        await self.type("crazy8 stats", player=self.bob)
        await self.press(await self.type("crazy8 leaderboard"), "Next page")
        await self.pick(await self.type("crazy8 settings"), "Seconds a turn: 120")
        await self.press(await self.play_until(await self.type("crazy8 daily"), "Share"), "Share")
        guest = self._wire.person("Cat", use_external_apps=False)
        elsewhere = self._wire.channel(self._wire.guild(has_bot=False))
        await self.press(await self.type("crazy8 start", guest, elsewhere), "Play solo", guest)
        await self.press(await self.type("crazy8 forget"), "Cancel")
        await self.press(await self.type("crazy8 forget"), "Forget me")


async def _fill(database, wire, tours, world):
    games = [
        stored.match_at(
            10**6 * number,
            Place(tour.channel.id, wire.home.id, "en-US"),
            Person(tour.ann.id, "Ann"),
            world.options,
            deal=world.deal,
            cards=world.cards,
        )
        for number, tour in enumerate(tours, start=1)
    ]
    await stored.save(database, games)
    regulars = {person.id for tour in tours for person in (tour.ann, tour.bob)}
    if world.large_database:
        await stored.add_tables(database, Options(), live=0)
    players, results = (stored.PLAYERS, 2_000) if world.large_database else (20, 1)
    stored.add_results(database, wire.home.id, regulars, players=players, regulars_results=results)


async def _look_up(wire, person, world):
    channel = wire.channel()
    while world.lookups:
        await person.command(channel, "crazy8 leaderboard").reply()
        await person.command(channel, "crazy8 stats").reply()


async def _timings(database, world):
    timings = defaultdict(list)
    async with StandIn(rate_limits=False) as wire:
        tours = [Tour(wire, timings) for _ in range(TABLES)]
        await _fill(database, wire, tours, world)
        async with BotProcess(wire, database):
            await with_card_pictures(wire)
            looking = asyncio.create_task(_look_up(wire, tours[-1].bob, world))
            for tour in tours:
                await tour.match()
                await tour.hosting(world.options)
                await tour.records()
            looking.cancel()
    assert wire.violations == []
    assert set(Action) <= timings.keys(), set(Action) - timings.keys()
    return {name: 1000 * median(seconds) for name, seconds in timings.items()}


async def interfaces(folder):
    small, old, busy, large = [
        await _timings(folder / f"tour-{n}.db", w) for n, w in enumerate((SMALL, OLD, BUSY, LARGE))
    ]
    yield Row(
        "`move` in deal 30 of a match, in the large database",
        f"{old['move']:.1f} ms",
        f"in deal 1 of a new one {small['move']:.1f} ms",
    )
    yield Row(
        "The same, while someone asks for stats and the leaderboard without a pause", f"{busy['move']:.1f} ms"
    )
    for name in sorted(large):
        yield Row(f"`{name}`", f"largest {large[name]:.1f} ms", f"smallest {small[name]:.1f} ms")
