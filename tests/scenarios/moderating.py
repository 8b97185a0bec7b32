"""A moderator's acts, and the rated matches and seasons that they act on."""

import asyncio
import re
from datetime import UTC, datetime

from tests.scenarios.club import TO_50
from tests.scenarios.reading import text

# The fake clock starts on 1 January 2030.
FEBRUARY = datetime(2030, 2, 1, tzinfo=UTC).timestamp()


async def beats(club, winner, loser, **options):
    table = await club.lobby([winner, loser], TO_50, **options)
    await table.win_deal(winner, 50)
    return table


async def jump_to(club, moment):
    """With the bot down meanwhile, which costs no time."""
    await club.restart(moment - club.wire.now())


async def wait_until(club, moment):
    await asyncio.sleep(moment - club.wire.now())


async def season(place, reader):
    return await place.follow(reader, "crazy8 leaderboard", "This month")


def gains(board):
    """By name, in a season's order."""
    return {name: int(gain) for name, gain in re.findall(r"\*\*(.+?)\*\*.* · ([+-]\d+) · ", board.text)}


async def titles(place, person):
    return re.findall(r"🏆 (.+)", await place.told(person, "crazy8 stats"))


async def dossier(place, moderator, person):
    return await place.pick(moderator, person, await place.type(moderator, "crazy8 moderate"))


async def ask_to_bar(place, moderator, person, label="Bar"):
    return await place.press(moderator, label, await dossier(place, moderator, person))


async def bar(place, moderator, person, label="Bar"):
    return await place.press(moderator, "Yes", await ask_to_bar(place, moderator, person, label))


async def lift_bar(place, moderator, person):
    return await bar(place, moderator, person, "Lift the bar")


async def ask_to_void(place, moderator, person, back=0):
    """Their newest match, or one that many before it."""
    offered = await dossier(place, moderator, person)
    [menu] = [part for row in offered.components for part in row["components"] if "options" in part]
    picked = moderator.pick(offered, menu["options"][back]["value"], custom_id=menu["custom_id"])
    return await picked.reply()


async def void(place, moderator, person, back=0):
    return await place.press(moderator, "Yes", await ask_to_void(place, moderator, person, back))


async def ask_to_erase(place, manager):
    return await place.follow(manager, "crazy8 moderate", "Erase records")


async def erase(place, manager):
    return await place.press(manager, "Yes", await ask_to_erase(place, manager))


async def ask_to_confine(place, manager, channel):
    return await place.pick(manager, channel, await place.type(manager, "crazy8 moderate"))


async def confine(place, manager, channel):
    """Add the channel, or drop it if it is there."""
    return await place.press(manager, "Yes", await ask_to_confine(place, manager, channel))


async def log(place, moderator):
    """The acts listed, newest first."""
    return re.findall(
        r"^-# <t:\d+:R> (.+)", text(await place.type(moderator, "crazy8 moderate")), re.MULTILINE
    )


def said_in(place):
    return [text(message) for message in place.channel.messages]
