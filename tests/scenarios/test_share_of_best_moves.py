"""The share of best moves in a person's stats."""

import asyncio
import re

import pytest

from bot.service import coaching
from tests.scenarios.club import DAY
from tests.scenarios.test_reviews import ann_plays, review_of


async def win_with_best_moves(club):
    table = await club.lobby(1, "Cards each: 3", rules="switch", length="single")
    await table.deal_these(["5C 5D 5H", "3S 4S 6S"], "9C")
    await table.play(club.ann, "5♣", "5♦", "5♥")
    return table


@pytest.mark.parametrize("restart", [False, True])
async def test_it_covers_the_whole_of_a_countdown_as_the_review_does(club, restart):
    table = await club.lobby(2, "Countdown: from 2", rules="countdown")
    await table.deal_these(["9H 10H", "KC QC"], "KH", "4C 5H 6C AS 7C")
    await ann_plays(club, table, "9♥", "10♥")
    assert "best moves" not in await table.told(club.ann, "crazy8 stats")
    if restart:
        await club.restart()
        for person in table.people:
            await table.press(person, "My hand")
    await ann_plays(club, table, "Draw 5♥", "A♠")
    [(good, choices)] = re.findall(r"best moves in (\d+) of (\d+) choices", await review_of(table, club.ann))
    assert int(good) < int(choices)
    stats = await table.told(club.ann, "crazy8 stats")
    assert f"best moves: {round(100 * int(good) / int(choices))}%" in stats


async def test_a_deal_that_ends_just_before_a_restart_is_graded_after_it(club):
    table = await win_with_best_moves(club)
    await club.restart()
    assert "best moves: 100%" in await table.told(club.ann, "crazy8 stats")


async def test_a_lone_deal_is_graded_after_a_short_wait_though_nobody_asks(club):
    await win_with_best_moves(club)
    await asyncio.sleep(coaching.LONGEST_WAIT + 1)
    assert await club.bot.services.stores.search.ungraded_deals() == []


async def test_a_full_batch_of_deals_does_not_wait(club, monkeypatch):
    monkeypatch.setattr(coaching, "LONGEST_WAIT", DAY)
    monkeypatch.setattr(coaching, "DEALS_PER_COMMIT", 2)
    for ungraded in 1, 0:
        await win_with_best_moves(club)
        await asyncio.sleep(1)
        assert len(await club.bot.services.stores.search.ungraded_deals()) == ungraded
