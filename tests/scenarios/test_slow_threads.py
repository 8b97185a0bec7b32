"""A slow game's thread is kept out of memory, and nothing that needs a thread misses it."""

import asyncio

import pytest

from bot.i18n import CATALOGUES, language
from bot.publish.threads import ENDS_WITH_A_TAG
from tests.scenarios.table import A_MOMENT
from tests.wire import payloads


def _reopened(club, thread):
    club.wire.set_thread(thread, archived=True)
    club.wire.set_thread(thread, archived=False)
    return asyncio.sleep(A_MOMENT)


def _listed(club, thread):
    event = {"guild_id": str(thread.guild.id), "threads": [payloads.channel(thread)], "members": []}
    club.wire.gateway.dispatch("THREAD_LIST_SYNC", event, thread.guild)
    return asyncio.sleep(A_MOMENT)


WAYS_TO_HEAR_OF_IT = {
    "made": lambda club, thread: asyncio.sleep(A_MOMENT),
    "restart": lambda club, thread: club.restart(),
    "reopened": _reopened,
    "listed": _listed,
}


@pytest.mark.parametrize("way", WAYS_TO_HEAR_OF_IT)
async def test_a_slow_games_thread_is_not_cached_and_its_game_still_ends_with_its_channel(club, way):
    place, elsewhere = club.at(), club.at()
    await place.type(club.ann, "crazy8 start", pace="slow")
    [thread] = place.channel.threads
    await WAYS_TO_HEAR_OF_IT[way](club, thread)
    assert club.bot.get_channel(thread.id) is None
    assert str(thread.id) in (await elsewhere.type(club.ann, "crazy8 games")).text
    club.wire.delete_channel(place.channel)
    await asyncio.sleep(A_MOMENT)
    assert str(thread.id) not in (await elsewhere.type(club.ann, "crazy8 games")).text


@pytest.mark.parametrize("code", CATALOGUES)
def test_no_language_names_a_tournaments_thread_like_a_slow_games(code):
    name = language(code)("Tournament {tag}, table {number}", tag="0A1B2", number=50)
    assert not ENDS_WITH_A_TAG.search(name)
