"""Whole matches, played by people who know only what their screens show."""

import asyncio

from discord import PartialEmoji

from bot.pictures import deck
from tests.bad_days.day import A_MOMENT
from tests.wire.crowd import move_on, shows, tables_in

PLACES = {
    "server": lambda wire, people: wire.channel(),
    "group DM": lambda wire, people: wire.group_dm(*people),
    "user install": lambda wire, people: wire.channel(wire.guild(has_bot=False)),
    "commands only": lambda wire, people: wire.channel(wire.guild(commands_only=True)),
}


def give_card_pictures(day):
    """As if the deck had been uploaded, without the time it takes to draw it."""
    for number, key in enumerate(deck.KEYS, 10**18):
        name = f"c8_{key}_0000"
        day.wire.emojis[number] = {"id": str(number), "name": name}
        day.bot.art[key] = PartialEmoji(name=name, id=number)


def table_in(day, place, people=2):
    table = day.table(people=people)
    table.channel = PLACES[place](day.wire, table.people)
    return table


def newest(table):
    return tables_in(table.channel)[-1]


async def open_lobby(table, **options):
    await table.ann.command(table.channel, "crazy8 start", seats=max(2, len(table.people)), **options).reply()


async def join_and_deal(table):
    for guest in table.people[1:]:
        await table.press(guest, "Join", newest(table))
    await table.press(table.ann, "Deal", newest(table))


async def take_turn(day, table, wait=A_MOMENT):
    """Make any move on offer. With none, everyone asks for their hand, and the answer is False."""
    offered = any(
        move_on(person, table.hand(person), day.chance)
        for person in table.people
        if person.private_messages(table.channel)
    )
    if not offered:
        for person in table.people:
            await table.press(person, "My hand", newest(table), wait=1)
    await asyncio.sleep(wait)
    return offered


async def play_out(day, table, wait=A_MOMENT):
    """Play to the end, and tell how often nobody's screen showed a move."""
    stuck = 0
    while (await table.game()).table.live:
        stuck += not await take_turn(day, table, wait)
        assert stuck < 100
    await asyncio.sleep(2 * A_MOMENT)
    assert shows(newest(table), "Rematch")
    return stuck
