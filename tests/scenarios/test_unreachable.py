"""No deadline of a rated match runs against someone whom the bot could not tell."""

import asyncio
import math

import pytest

from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.reading import medals, places


def posts_fail(club):
    for route in ("/webhooks/*", "/channels/*/messages"):
        club.wire.faults.add("POST", route, code=50013, times=math.inf)


@pytest.mark.parametrize("trouble", ["every request fails", "no token and no mention"])
async def test_a_turn_that_could_not_be_shown_parks_the_match_and_costs_nothing(club, trouble):
    table = await club.ann_leads()
    if trouble == "every request fails":
        club.wire.faults.add("PATCH", "*", status=503, times=math.inf)
    else:
        await club.restart()
    posts_fail(club)
    while table.on_turn is not club.ann and (await table.game()).public.turn:
        await table.move()
    before = (await table.game()).match
    await asyncio.sleep(20 * MINUTE)
    game = await table.game()
    assert (game.match, game.table.parked) == (before, True)


@pytest.mark.parametrize("called_later", [False, True])
async def test_nobody_is_out_for_missing_a_recall_that_was_never_posted(club, called_later):
    table = await club.ann_leads()
    await table.vote("continue later", *table.people)
    posts_fail(club)
    await table.type(club.bob, "crazy8 resume")
    await asyncio.sleep(HOUR)
    assert "is out" not in table.text
    club.wire.faults.clear()
    if called_later:
        await table.type(club.bob, "crazy8 resume")
    await asyncio.sleep(8 * DAY)
    if called_later:
        assert (places(table.message), medals(table.message)) == ({"Bob": 1, "Ann": 2}, ["🥇"])
    else:
        assert ("parked" in table.text, "away too long" in table.text, medals(table.message)) == (
            True,
            False,
            [],
        )
