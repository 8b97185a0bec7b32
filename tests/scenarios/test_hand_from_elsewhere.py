"""Commands typed beside a hand whose table is in another channel."""

import asyncio

import pytest

from tests.scenarios.club import MINUTE, UNRATED
from tests.scenarios.reading import cards, text
from tests.scenarios.slow import slow_game

BOBS_CARDS = {"7♥", "9♥", "10♥", "J♥", "Q♥", "4♠", "5♠"}


async def with_bobs_hand(club, place, **options):
    """A slow game in which Bob is on turn, and has opened his hand from this place."""
    table = await slow_game(club, **options)
    await place.follow(club.bob, "crazy8 games", "My hand 1")
    return table


async def no_table(club):
    return await club.at().told(club.fay, "hint")


@pytest.mark.parametrize("here", ["no table", "his own finished table", "other people's table"])
async def test_a_hint_is_for_the_hand_that_it_is_typed_beside(club, here):
    place = club.at()
    if here == "his own finished table":
        await club.finished(2, channel=place.channel)
    elif here == "other people's table":
        await club.dealt([club.cat, club.dan], channel=place.channel)
    await with_bobs_hand(club, place)
    unhinted = text(place.hand(club.bob))
    hand = await place.type(club.bob, "hint")
    assert set(cards(hand)) == BOBS_CARDS
    assert ("Hint" in unhinted, "Hint" in text(hand)) == (False, True)


@pytest.mark.parametrize("command", ["score", "crazy8 rules"])
async def test_the_score_and_the_rules_are_those_of_the_hands_table(club, command):
    table = await with_bobs_hand(club, place := club.at(), rules="bicycle")
    assert await place.told(club.bob, command) == await table.told(club.bob, command)


@pytest.mark.parametrize("command", ["crazy8 leave", "crazy8 end"])
async def test_leaving_and_ending_never_reach_another_channel(club, command):
    await with_bobs_hand(club, place := club.at())
    assert await place.told(club.bob, command) == await no_table(club)


async def test_a_hand_answers_only_for_its_person_and_in_its_channel(club):
    await with_bobs_hand(club, place := club.at())
    assert await place.told(club.ann, "hint") == await no_table(club)
    assert await club.at().told(club.bob, "hint") == await no_table(club)


@pytest.mark.parametrize(("minutes", "followed"), [(14, True), (16, False)])
async def test_a_hand_is_followed_for_a_quarter_of_an_hour(club, minutes, followed):
    await with_bobs_hand(club, place := club.at())
    await asyncio.sleep(minutes * MINUTE)
    assert (set(cards(await place.type(club.bob, "hint"))) == BOBS_CARDS) is followed


async def test_a_table_that_is_played_here_afterwards_comes_first(club):
    await with_bobs_hand(club, place := club.at())
    table = await club.lobby([club.bob, club.cat], UNRATED, channel=place.channel)
    await table.deal_these(("2C 3C 4C 5C 6C 7C 9C", "2D 3D 4D 5D 6D 7D 9D"), "AC")
    assert set(cards(await place.type(club.bob, "hint"))) == {f"{rank}♣" for rank in "2345679"}


async def test_a_table_here_comes_first_while_its_clock_runs_for_the_person(club):
    table = await club.lobby([club.cat, club.bob], UNRATED)
    await table.deal_these(("2C 3C 4C 5C 6C 7C 9C", "2D 3D 4D 5D 6D 7D 9D"), "AC")
    await with_bobs_hand(club, table)
    assert set(cards(await table.type(club.bob, "hint"))) == BOBS_CARDS
    await table.play(club.cat, "2♣")
    assert set(cards(await table.type(club.bob, "hint"))) == {f"{rank}♦" for rank in "2345679"}


async def test_a_hand_is_followed_in_each_channel_that_it_was_opened_in(club):
    await with_bobs_hand(club, first := club.at())
    await club.at().follow(club.bob, "crazy8 games", "My hand 1")
    assert set(cards(await first.type(club.bob, "hint"))) == BOBS_CARDS
