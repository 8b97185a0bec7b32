"""Slow games, as their players open and play them."""

import asyncio

from tests.scenarios.club import HOUR
from tests.scenarios.table import Table

TURN = 12 * HOUR
# On a starter of AH, each has a choice for five turns.
HEARTS = ("2H 3H 4H 5H 6H 2S 3S", "7H 9H 10H JH QH 4S 5S")
HEARTS_FOR_THREE = ("2H 3H 4H 5H 2S", "6H 7H 9H 10H 3S", "JH QH KH 4S 5S")
# Nothing in it fits a heart that anyone holds.
DEAD_STOCK = "KC KD KS"


async def slow_lobby(club, people=2, *choices, channel=None, **options):
    """In its thread, at 12 hours a turn. `people` is a number or a list."""
    people = club.people[:people] if isinstance(people, int) else list(people)
    place, options = club.at(channel), {"seats": max(2, len(people))} | options
    await place.type(people[0], "crazy8 start", pace="slow", **options)
    table = Table(club, place.channel.threads[-1], people, options["seats"])
    for guest in people[1:]:
        await table.press(guest, "Join")
    menus = await table.press(people[0], "Options")
    for choice in ("Hours a turn: 12", *choices):
        await table.choose(people[0], choice, menus)
    return table


async def slow_game(club, people=2, *choices, **options):
    """The host has played 2♥, so the second player has just been mentioned."""
    table = await slow_lobby(club, people, *choices, **options)
    await table.deal_these(HEARTS if len(table.people) == 2 else HEARTS_FOR_THREE, "AH")
    await take_turn(table, table.people[0], "2♥")
    return table


async def take_turn(table, person, *moves):
    """From a new hand, since hours may have passed."""
    hand = await table.press(person, "My hand")
    for move in moves:
        hand = await table.press(person, move, hand)
    return hand


async def until(club, moment):
    await asyncio.sleep(moment - club.wire.now())


async def turn_of(table):
    return table.people[(await table.game()).match.deal.turn]
