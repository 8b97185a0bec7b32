"""Playing the daily deal, whose cards cannot be rigged."""

import asyncio
from random import Random

from tests.scenarios.reading import labels
from tests.wire.crowd import move_on


async def finish_daily(place, person):
    hand, chance = await place.type(person, "crazy8 daily"), Random(1)
    while "Share" not in labels(hand):
        hand = await move_on(person, hand, chance).reply()
        await asyncio.sleep(0.1)
    return hand
