"""Every command and button, from when it is sent until its screen arrives, in a small and a large world."""

import asyncio
import contextlib
from collections import defaultdict
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import positions, stored
from benchmarks.game_night import NightTour
from benchmarks.load import with_card_pictures
from benchmarks.row import Row
from benchmarks.tour import TYPING
from bot.model.choosing import Choice, chosen
from bot.model.options import Level, Options
from bot.model.person import Location
from bot.model.rule_sets import MOST_SAVED_SETS
from bot.model.tournament.state import FEWEST_ENTRANTS, MOST_ENTRANTS
from bot.service.table_limits import MOST_SLOW_PER_PERSON
from bot.ui.custom_ids import Action
from engine.random_rules import random_rules
from tests.wire import BotProcess, StandIn
from tools.soak.house_rules import Manager

TABLES = 5


class World(NamedTuple):
    options: Options
    deal: int
    cards: int
    large_database: bool
    # With the one that a tour saves.
    saved_sets: int = 1
    countdown_moves: int = 0
    entrants: int = FEWEST_ENTRANTS
    # One person's. The list of them has a second page in either world.
    slow_games: int = 7


SMALL = World(Options(seats=2), 1, 0, large_database=False)
OLD = SMALL._replace(deal=30, large_database=True)
LARGE = World(
    Options(rules="bicycle", seats=8, ai=Level.EXPERT),
    deal=30,
    cards=40,
    large_database=True,
    saved_sets=MOST_SAVED_SETS,
    countdown_moves=500,
    entrants=MOST_ENTRANTS,
    slow_games=MOST_SLOW_PER_PERSON - 1,
)


def _games(tour, first_id, guild_id, keyring, world):
    def place(number, person, channel):
        return (
            first_id + 10**5 * number,
            Location(channel.id, guild_id, "en-US"),
            keyring.person(person.id, person.name),
        )

    pesten = chosen(world.options, Choice("rules", "pesten"))
    countdown = chosen(world.options, Choice("rules", "countdown"), Choice("last_card", 2))
    yield positions.match_at(
        *place(0, tour.ann, tour.channel), world.options, deal=world.deal, cards=world.cards
    )
    yield positions.shout_at(*place(1, *tour.catcher), pesten, catch=True, cards=world.cards)
    yield positions.shout_at(*place(2, *tour.caller), countdown, catch=False, moves=world.countdown_moves)


async def _fill(database, wire, tours, world):
    async with stored.opened(database) as opened:
        for number, tour in enumerate(tours, start=1):
            for game in _games(tour, 10**6 * number, wire.home.id, opened.keyring, world):
                await stored.save(opened, game)
    regulars = {person.id for tour in tours for person in (tour.ann, tour.bob)}
    if world.large_database:
        await stored.add_tables(database, Options(), live=0)
    players, results = (stored.PLAYERS, 2_000) if world.large_database else (20, 1)
    stored.add_results(database, wire.home.id, regulars, players=players, regulars_results=results)


async def _look_up(wire, person):
    channel = wire.channel()
    while True:
        await person.command(channel, "crazy8 leaderboard").reply()
        await person.command(channel, "crazy8 stats").reply()


def _commands(wire):
    for command in wire.commands[None]:
        names = [option["name"] for option in command.get("options") or ()]
        yield from [f"/{command['name']} {name}" for name in names] or [f"/{command['name']}"]


@contextlib.asynccontextmanager
async def _touring(database, world, timings):
    """A bot in a world, with a tour for each collection of timings."""
    async with StandIn(rate_limits=False) as wire:
        tours = [NightTour(wire, each, number) for number, each in enumerate(timings)]
        await _fill(database, wire, tours, world)
        async with BotProcess(wire, database):
            await with_card_pictures(wire)
            yield wire, tours
    assert wire.violations == []


def _medians(timings):
    return {name: 1000 * median(seconds) for name, seconds in timings.items()}


async def _everything(database, world):
    timings = defaultdict(list)
    async with _touring(database, world, [timings] * TABLES) as (wire, tours):
        manager, chance = Manager(wire), Random(1)
        for number in range(1, world.saved_sets):
            await manager.save(f"The rules of house number {number}", random_rules(chance))
        for tour in tours:
            await tour.everything(world.options)
            await tour.game_night(world.entrants, world.slow_games)
        # Only once, since it leaves no records to erase.
        await tours[0].erasing()
    untimed = {*Action, *_commands(wire), TYPING} - timings.keys()
    assert not untimed, untimed
    return _medians(timings)


async def _old_matches(database):
    """Some left in peace, and then some while someone looks up records."""
    old, busy = defaultdict(list), defaultdict(list)
    async with _touring(database, OLD, [old] * TABLES + [busy] * TABLES) as (wire, tours):
        for tour in tours[:TABLES]:
            await tour.match()
        looking = asyncio.create_task(_look_up(wire, tours[-1].bob))
        for tour in tours[TABLES:]:
            await tour.match()
        looking.cancel()
    return _medians(old), _medians(busy)


async def interfaces(folder):
    small = await _everything(folder / "tour-small.db", SMALL)
    old, busy = await _old_matches(folder / "tour-old.db")
    large = await _everything(folder / "tour-large.db", LARGE)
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
