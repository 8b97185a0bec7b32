"""Places, ratings and stats where each keeps their own points, and in Countdown."""

import asyncio

import pytest

from tests.scenarios.club import DAY, MINUTE, UNRATED
from tests.scenarios.reading import changes, labels, medals, places, scores, text, winner

FIVES = ("5♣", "5♦", "5♥")


async def own_points(club, bob, cat, *choices):
    """A match of Switch to 50, after a first deal in which Ann left the others these cards."""
    table = await club.lobby(3, "Cards each: 3", "Target: 50", *choices, rules="switch")
    await table.deal_these(["5C 5D 5H", bob, cat], "9C")
    await table.play(club.ann, *FIVES)
    return table


async def test_the_lowest_total_wins_and_ratings_and_records_follow_the_places(club):
    table = await own_points(club, "AS KS QS", "3S 4S 8S")
    assert winner(table.message) == "Ann"
    for screen in (table.message, await table.type(club.bob, "score")):
        assert scores(screen) == {"Ann": 0, "Cat": 15, "Bob": 70}
        assert places(screen) == {"Ann": 1, "Cat": 2, "Bob": 3}
    moved = changes(table.message)
    assert moved["Ann"] > moved["Cat"] > moved["Bob"]
    assert list(await table.ranking()) == ["Ann", "Cat", "Bob"]
    records = [await table.record(person) for person in table.people]
    assert [(each.matches, each.deals) for each in records] == [((1, 1), (1, 1)), *[((0, 1), (0, 1))] * 2]
    assert "10 + 10 + 50 = 70" in text(await table.press(club.cat, "Details"))


async def test_level_leaders_play_another_deal_though_someone_is_past_the_target(club):
    table = await own_points(club, "3S 4S 6S", "AS KS QS", "Target: 100")
    club.croupier.stack(["3S 4S 6S", "5C 5D 5H", "AS KS QS"], "9C", dealer=0)
    for person in table.people:
        await table.play(person, "Next deal")
    await table.play(club.bob, *FIVES)
    assert scores(table.message) == {"Ann": 13, "Bob": 13, "Cat": 140}
    assert "leaders are level" in table.text
    assert medals(table.message) == []


async def test_resigning_on_the_lowest_total_still_places_last(club):
    table = await own_points(club, "KS QS 10S", "3S 4S 6S")
    await table.resign(club.ann)
    await table.resign(club.cat)
    assert places(table.message) == {"Bob": 1, "Cat": 2, "Ann": 3}
    assert changes(table.message)["Ann"] < 0 < changes(table.message)["Bob"]


async def test_a_match_that_is_not_taken_up_again_goes_to_the_lowest_total(club):
    table = await own_points(club, "KS QS 10S", "3S 4S 6S")
    await table.vote("continue later", *table.people)
    await asyncio.sleep(31 * DAY)
    assert places(await table.type(club.ann, "score")) == {"Ann": 1, "Cat": 2, "Bob": 3}


async def test_it_is_the_higher_total_that_is_behind_when_an_unrated_match_is_ended(club):
    club.bob.permissions.update(manage_messages=True)
    table = await own_points(club, "KS QS 10S", "3S 4S 6S", UNRATED)
    assert "a match that you lost" not in await table.told(club.ann, "crazy8 end")
    assert "a match that you lost" in await table.told(club.bob, "crazy8 end")


async def test_stats_keep_the_points_of_different_rules_apart_and_name_them(club):
    classic = await club.lobby()
    await classic.win_deal(club.ann, 50)
    await own_points(club, "AS KS QS", "3S 4S 8S")
    await own_points(club, "KS QS 10S", "3S 4S 6S", "Scoring: winner")
    switch = await club.lobby(2, rules="switch", length="single")
    await switch.deal_these(["8C 8D 8H 8S 5S 5C 5D", "3S 4S 6S 7S 9S 10S QS"], "9C")
    await switch.play(club.ann, "8♣", "8♦", "8♥", "8♠", "5♠", "5♣", "5♦")
    await club.restart()
    ann, bob = [await classic.told(person, "crazy8 stats") for person in (club.ann, club.bob)]
    assert "Deals won: 4 of 4" in ann
    assert "Classic and Bicycle · 50 points · best deal 50" in ann
    assert "House rules (winner collects) · 43 points · best deal 43" in ann
    assert "Switch · points kept a deal: 49" in bob
    assert "House rules (own points) · points kept a deal: 70" in bob
    assert (await classic.record(club.bob)).points == 0
    await classic.forget(club.bob)
    assert "Switch" not in await classic.told(club.bob, "crazy8 stats")


async def countdown_from_five(club, people=2):
    """Ann is to play, and can go out with a 2 and her four nines."""
    table = await club.lobby(people, "Countdown: from 5", "Several of a rank: on", rules="countdown")
    return await table.deal_these(
        ["2C 9C 9D 9H 9S", "3D 4D 6D 7D 10D", "3H 4H 6H 7H 10H"][:people], "KC", "3S 4S"
    )


async def ann_goes_out(table):
    ann, bob, *others = table.people
    await table.play(ann, "2♣")
    await table.play(bob, "Draw")
    for other in others:
        await table.play(other, "Draw")
        if table.on_turn is other:
            await table.play(other, "Pass")
    await table.play(ann, "9♣", "9♦", "9♥", "9♠")


async def test_going_out_lowers_the_number_and_play_goes_on_after_a_restart_too(club):
    table = await countdown_from_five(club)
    await ann_goes_out(table)
    assert "Ann is down to 4!" in table.text
    assert "You went out" in text(table.hand(club.ann))
    before = (await table.game()).match
    await club.restart()
    assert (await table.game()).match == before
    score = (await table.told(club.bob, "score")).replace("\N{NO-BREAK SPACE}", " ")
    assert "1 Ann · on 4" in score
    assert "2 Bob · on 5" in score
    assert await table.hand_sizes() == [4, 7]


async def test_each_seat_is_offered_its_own_number_as_wild(club):
    table = await club.lobby(2, "Countdown: from 3", "Several of a rank: on", rules="countdown")
    await table.deal_these(["9C 9D 9H", "3S 2S 4H"], "KC", "2D 3D")
    await table.play(club.ann, "9♣", "9♦", "9♥")
    assert "3♠ wild" in table.hand(club.bob).selects[0].placeholder
    assert "2♠ +2" in labels(table.hand(club.bob))
    await table.play(club.bob, "4♥")
    assert "2♦ wild" in table.hand(club.ann).selects[0].placeholder
    assert table.hand(club.ann).button("3♦").disabled
    await table.play(club.ann, "♠")
    assert await table.hand_sizes() == [1, 2]
    assert "to draw" not in table.text


async def test_a_whole_countdown_is_placed_by_number_then_by_cards_and_rated_without_points(club):
    table = await countdown_from_five(club, 3)
    while table.on_turn:
        await table.play_plainly()
    deal = (await table.game()).match.deal
    keys = {each.name: (deal.numbers[seat], len(deal.hands[seat])) for seat, each in enumerate(table.people)}
    assert places(table.message) == {
        name: 1 + sum(k < key for k in keys.values()) for name, key in keys.items()
    }
    first, *_, last = sorted(keys, key=keys.get)
    assert (winner(table.message), keys[first]) == (first, (1, 0))
    assert changes(table.message)[first] > 0 > changes(table.message)[last]
    await club.restart()
    assert "point" not in text(await table.press(club.ann, "Details"))
    for person in table.people:
        assert (await table.record(person)).matches == (person.name == first, 1)
        assert "Countdown · no points" in await table.told(person, "crazy8 stats")
    assert "Countdown · from 5 down" in text(await table.press(club.ann, "Rematch"))


async def test_a_short_countdown_is_not_rated_and_takes_no_newcomers(club):
    table = await club.lobby(2, "Countdown: from 5", rules="countdown", seats=3)
    assert "Rated" in table.text
    for start in (4, 2):
        await table.choose(club.ann, f"Countdown: from {start}", await table.press(club.ann, "Options"))
        assert "Rated" not in table.text
    lobby = table.message.copy()
    await table.press(club.ann, "Deal")
    assert "Join" not in labels(table.message)
    assert "last deal has begun" in text(await table.press(club.cat, "Join", lobby))
    while table.on_turn:
        await table.play_plainly()
    assert winner(table.message)
    assert changes(table.message) == await table.ranking() == {}


@pytest.mark.parametrize("gone_out", [False, True])
async def test_resigning_from_countdown_pays_the_other_only_once_someone_has_gone_out(club, gone_out):
    table = await countdown_from_five(club)
    if gone_out:
        await ann_goes_out(table)
    await table.resign(club.ann)
    assert places(table.message)["Ann"] == 2
    assert changes(table.message)["Ann"] < 0
    assert (changes(table.message).get("Bob", 0) > 0) is gone_out
    await club.restart()
    assert "Your turn" in text(await table.press(club.bob, "Play on"))


async def test_a_going_out_renews_the_pause_and_lapses_a_vote_as_a_new_deal_does(club):
    table = await countdown_from_five(club)
    await table.press(club.bob, "Pause")
    await table.press(club.bob, "Resume")
    assert "already paused" in text(await table.press(club.bob, "Pause"))
    await table.vote("call it off", club.ann)
    assert "For calling the match off: Ann" in table.text
    asked = await table.type(club.bob, "crazy8 end")
    await ann_goes_out(table)
    assert "For calling the match off" not in table.text
    assert "lapsed" in text(await table.press(club.bob, "Vote to call it off", asked))
    await table.press(club.bob, "Pause")
    assert "Paused by Bob" in table.text


async def test_a_parked_countdown_comes_back_as_it_was_or_stands_by_the_numbers(club):
    table = await countdown_from_five(club)
    await ann_goes_out(table)
    before = (await table.game()).match
    await table.vote("continue later", *table.people)
    await club.restart(down_for=10 * MINUTE)
    for person in table.people:
        await table.type(person, "crazy8 resume")
    assert (await table.game()).table.live
    assert (await table.game()).match == before
    await table.vote("continue later", *table.people)
    await asyncio.sleep(31 * DAY)
    assert places(await table.type(club.ann, "score")) == {"Ann": 1, "Bob": 2}
