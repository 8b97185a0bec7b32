"""This month's leaderboard, and the titles that months end in."""

import asyncio

import pytest

from tests.scenarios.club import DAY, HOUR, MINUTE, TO_50, UNRATED
from tests.scenarios.moderating import (
    FEBRUARY,
    bar,
    beats,
    erase,
    gains,
    jump_to,
    lift_bar,
    season,
    titles,
    void,
    wait_until,
)
from tests.scenarios.reading import changes, places, ranking, text

JANUARY = ["Season champion · January 2030"]


async def ann_leads_cat(club):
    """On the last evening of January, so that the bot's daily chores are not due as the month ends."""
    await jump_to(club, FEBRUARY - HOUR)
    for winner, loser in [(club.ann, club.bob), (club.ann, club.bob), (club.cat, club.dan)]:
        table = await beats(club, winner, loser)
    return table


async def champions(club):
    place = club.at()
    return [person.name for person in club.people if await titles(place, person) == JANUARY]


async def test_a_season_is_the_sum_of_the_changes_that_the_results_showed(club):
    ann, bob, cat = club.people[:3]
    shown = [changes((await beats(club, *pair)).message) for pair in [(ann, bob), (bob, cat), (ann, cat)]]
    await club.finished([cat, ann], UNRATED)
    place = club.at()
    board = await season(place, bob)
    sums = {name: sum(each.get(name, 0) for each in shown) for name in ("Ann", "Bob", "Cat")}
    assert list(gains(board).items()) == list(sums.items())
    assert "Leaderboard · January 2030" in board.text
    assert f"Bob (you) · {sums['Bob']:+} · 2 matches" in text(board)
    await place.press(bob, "Share", board)
    assert (gains(place.channel.messages[-1]), "Shared by Bob" in place.channel.messages[-1].text) == (
        sums,
        True,
    )
    await place.press(bob, "All time", board)
    assert ranking(board) == {name: f"{1000 + gain}?" for name, gain in sums.items()}


async def test_a_match_belongs_to_the_month_in_which_it_ends(club):
    await jump_to(club, FEBRUARY - 5 * MINUTE)
    await beats(club, club.ann, club.bob)
    late = await club.lobby([club.cat, club.dan], TO_50)
    await wait_until(club, FEBRUARY - 15)
    await late.deal(club.cat, 50)
    assert set(gains(await season(late, club.eve))) == {"Ann", "Bob"}
    await wait_until(club, FEBRUARY)
    board = await season(late, club.ann)
    assert ("February 2030" in board.text, "Nobody has had a rated match here this month" in board.text) == (
        True,
        True,
    )
    await late.finish_deal()
    board = await season(late, club.ann)
    assert (gains(board), "You have had no rated match here this month" in board.text) == (
        changes(late.message),
        True,
    )
    assert set(await late.ranking()) == {"Ann", "Bob", "Cat", "Dan"}
    assert await champions(club) == ["Ann"]


@pytest.mark.parametrize("bot", ["up", "down for months"])
async def test_the_greatest_gain_wins_a_title_once_the_month_is_over(club, bot):
    await ann_leads_cat(club)
    assert await champions(club) == []
    await (wait_until(club, FEBRUARY) if bot == "up" else jump_to(club, FEBRUARY + 70 * DAY))
    assert await champions(club) == ["Ann"]
    await club.restart()
    assert JANUARY[0] in await club.at().told(club.bob, "crazy8 stats", player=club.ann)
    assert await champions(club) == ["Ann"]


async def test_equal_gains_share_a_rank_and_the_title(club):
    await beats(club, club.ann, club.bob)
    table = await beats(club, club.cat, club.dan)
    assert places(await season(table, club.ann)) == {"Ann": 1, "Cat": 1, "Bob": 3, "Dan": 3}
    await jump_to(club, FEBRUARY)
    assert await champions(club) == ["Ann", "Cat"]


async def test_a_month_in_which_nobody_gained_has_no_champion(club):
    table = await club.dealt()
    await table.resign(club.bob)
    assert list(gains(await season(table, club.ann))) == ["Bob"]
    await jump_to(club, FEBRUARY)
    assert await champions(club) == []


async def test_each_server_has_its_own_season_and_titles(club):
    elsewhere = club.wire.guild()
    await club.restart()
    here = await beats(club, club.ann, club.bob)
    there = await beats(club, club.bob, club.cat, channel=club.wire.channel(elsewhere))
    for table in (here, there):
        assert gains(await season(table, club.bob)) == changes(table.message)
    await jump_to(club, FEBRUARY)
    assert await champions(club) == ["Ann"]
    assert (await titles(there, club.ann), await titles(there, club.bob)) == ([], JANUARY)


async def test_titles_add_up_newest_first(club):
    await beats(club, club.ann, club.bob)
    await jump_to(club, FEBRUARY)
    table = await beats(club, club.ann, club.cat)
    await jump_to(club, FEBRUARY + 28 * DAY)
    assert await titles(table, club.ann) == ["Season champion · February 2030", *JANUARY]


@pytest.mark.parametrize("then", ["nothing", "another match is voided"])
@pytest.mark.parametrize("fate", ["barred", "forgotten"])
async def test_a_title_does_not_pass_on_through_what_later_becomes_of_its_winner(club, fate, then):
    await ann_leads_cat(club)
    table = await beats(club, club.eve, club.fay)
    await wait_until(club, FEBRUARY)
    await (bar(table, club.moderator, club.ann) if fate == "barred" else table.forget(club.ann))
    if then != "nothing":
        await champions(club)
        await void(table, club.moderator, club.eve)
    assert await champions(club) == (["Ann"] if fate == "barred" else [])


@pytest.mark.parametrize("then", ["nothing", "another match is voided"])
async def test_someone_who_is_barred_as_the_month_ends_neither_gets_its_title_nor_passes_it_on(club, then):
    await ann_leads_cat(club)
    table = await beats(club, club.dan, club.eve)
    await bar(table, club.moderator, club.ann)
    await wait_until(club, FEBRUARY)
    await lift_bar(table, club.moderator, club.ann)
    if then != "nothing":
        await void(table, club.moderator, club.eve)
    assert await champions(club) == []


async def test_a_bar_that_is_lifted_within_the_month_costs_nothing(club):
    table = await ann_leads_cat(club)
    await bar(table, club.moderator, club.ann)
    await lift_bar(table, club.moderator, club.ann)
    await wait_until(club, FEBRUARY)
    assert await champions(club) == ["Ann"]


@pytest.mark.parametrize("awarded", [True, False], ids=["after the award", "before it"])
async def test_voiding_the_winners_matches_moves_the_title(club, awarded):
    table = await ann_leads_cat(club)
    await wait_until(club, FEBRUARY)
    if awarded:
        assert await champions(club) == ["Ann"]
    await void(table, club.moderator, club.ann)
    assert await champions(club) == ["Ann", "Cat"]
    await void(table, club.moderator, club.ann)
    assert await champions(club) == ["Cat"]


async def test_voiding_a_match_awards_no_title_early(club):
    table = await ann_leads_cat(club)
    await void(table, club.moderator, club.cat)
    assert await champions(club) == []


@pytest.mark.parametrize("how", ["forgotten", "erased"])
async def test_a_season_and_a_title_go_with_the_rest_of_a_record(club, how):
    await beats(club, club.ann, club.bob)
    await jump_to(club, FEBRUARY)
    table = await beats(club, club.ann, club.bob)
    assert await champions(club) == ["Ann"]
    await (table.forget(club.ann) if how == "forgotten" else erase(table, club.moderator))
    await asyncio.sleep(MINUTE)
    again = await beats(club, club.ann, club.cat)
    assert gains(await season(again, club.ann))["Ann"] == changes(again.message)["Ann"]
    assert await champions(club) == []
