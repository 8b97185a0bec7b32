"""A finished table leaves nothing in memory."""

import asyncio
import gc
from collections import Counter

from tests.scenarios.club import HOUR


def held():
    """By type, the bot's own objects and the tasks that are alive."""
    gc.collect()
    kinds = Counter(type(each) for each in gc.get_objects())
    return Counter(
        {
            kind.__name__: count
            for kind, count in kinds.items()
            if kind is asyncio.Task or str(kind.__module__).startswith(("bot.", "cogs."))
        }
    )


async def test_more_finished_tables_leave_no_more_objects_behind(club):
    async def play_and_wait():
        for people in (1, 2, 3):
            await club.finished(people)
        await asyncio.sleep(2 * HOUR)
        return held()

    before = await play_and_wait()

    assert await play_and_wait() - before == {}
