"""Posting one's stats or the leaderboard for the channel to see."""

import asyncio

import pytest

from tests.scenarios.club import MINUTE
from tests.scenarios.reading import labels, ranking, record, text

STATS, LEADERBOARD = "crazy8 stats", "crazy8 leaderboard"
either = pytest.mark.parametrize("command", [STATS, LEADERBOARD])


@pytest.fixture
async def here(club):
    """An empty channel of a server where Ann has beaten Bob."""
    await club.finished()
    return club.at()


@either
async def test_share_posts_the_same_figures_in_public_with_no_button_and_no_ping(club, here, command):
    own = await here.type(club.ann, command)
    assert here.channel.messages == []
    before, pings = club.wire.traffic.bot_requests, len(club.wire.pings)
    shared = await here.press(club.ann, "Share", own)
    assert (here.channel.messages, labels(shared)) == ([shared], [])
    read = record if command == STATS else ranking
    assert read(shared) == read(own)
    assert "Ann" in shared.text
    assert (club.wire.traffic.bot_requests, len(club.wire.pings)) == (before, pings)


@pytest.mark.parametrize(("who", "you"), [("ann", "Ann (you)"), ("cat", "You have had no rated match")])
async def test_a_shared_leaderboard_says_who_shared_it_and_calls_nobody_you(club, here, who, you):
    person = getattr(club, who)
    own = await here.type(person, LEADERBOARD)
    assert you in text(own)
    shared = text(await here.press(person, "Share", own))
    assert f"Shared by {person.name}" in shared
    assert "you" not in shared.lower()


async def test_only_ones_own_stats_can_be_shared_and_they_call_nobody_you(club, here):
    others = await here.type(club.ann, STATS, player=club.bob)
    assert ("Against you" in others.text, labels(others)) == (True, [])
    assert "you" not in text(await here.follow(club.bob, STATS, "Share")).lower()


@pytest.mark.parametrize("between", ["nothing", "forgetting", "a restart"])
async def test_a_person_shares_three_times_in_ten_minutes(club, here, between):
    for command in STATS, LEADERBOARD, STATS:
        await here.follow(club.ann, command, "Share")
    if between != "nothing":
        await (here.forget(club.ann) if between == "forgetting" else club.restart())
    refused = await here.follow(club.ann, LEADERBOARD, "Share")
    assert (refused.ephemeral, "shared 3 times" in refused.text, len(here.channel.messages)) == (
        True,
        True,
        3,
    )
    assert not (await here.follow(club.bob, LEADERBOARD, "Share")).ephemeral
    await asyncio.sleep(10 * MINUTE)
    assert not (await here.follow(club.ann, LEADERBOARD, "Share")).ephemeral


@either
async def test_pressing_share_many_times_at_once_passes_no_limit(club, here, command):
    own = await here.type(club.ann, command)
    await asyncio.gather(*(here.press(club.ann, "Share", own) for _ in range(6)))
    assert len(here.channel.messages) == 3


@either
async def test_a_share_that_discord_refuses_says_so_and_can_be_retried(club, here, command):
    own = await here.type(club.ann, command)
    # A screen with a chart is tried once more without it.
    club.wire.faults.add("POST", "/interactions/*", code=200000, times=1 + len(own.attachments))
    assert "again to retry" in text(await here.press(club.ann, "Share", own))
    assert here.channel.messages == []
    assert [await here.press(club.ann, "Share", own)] == here.channel.messages
