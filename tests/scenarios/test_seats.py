"""Joining, leaving and being removed."""

import asyncio
from collections import Counter
from random import Random

import pytest

from bot.model.phases import InPlay
from engine.cards import PACK
from tests.scenarios.club import HOUR, TO_500, UNRATED
from tests.scenarios.reading import cards, labels, text
from tests.wire.crowd import move_on


async def test_leaving_on_your_own_turn_skips_nobody_and_you_can_come_back(club):
    table = await club.dealt(3)
    await table.move()
    await table.leave(club.bob)
    match = (await table.game()).match
    assert (table.on_turn, match.deal.turn_count) == (club.cat, 2)
    hand = await table.press(club.bob, "My hand")
    assert sorted(cards(hand)) == sorted(card.label for card in match.deal.hands[1])
    assert (await table.game()).match == match


async def test_a_latecomer_sits_down_at_the_next_deal_in_a_seat_that_was_never_a_persons(club):
    table = await club.dealt(2, UNRATED, TO_500, seats=3)
    offer, before = await table.type(club.dan, "crazy8 start"), (await table.game()).match
    waiting = await table.press(club.cat, "Join")
    assert (cards(waiting), cards(await table.press(club.cat, "My hand"))) == ([], [])
    assert (await table.game()).match == before
    await table.leave(club.bob)
    assert "Every seat" in text(await table.press(club.dan, "Join", offer))
    await table.finish_deal()
    await table.deal()
    held = (await table.game()).match.deal.hands[2]
    assert sorted(cards(table.hand(club.cat))) == sorted(card.label for card in held)


async def test_a_closed_table_turns_a_latecomer_away_until_it_is_opened(club):
    table = await club.dealt(2, UNRATED, seats=3)
    offer, options = await table.type(club.cat, "crazy8 start"), await table.press(club.ann, "Options")
    await table.press(club.ann, "Close the table", options)
    assert "Join" not in labels(table.message)
    assert "closed this table" in text(await table.press(club.cat, "Join", offer.copy()))
    await table.press(club.ann, "Let people join", options)
    assert "You have a seat" in text(await table.press(club.cat, "Join"))


@pytest.mark.parametrize("dealt", [False, True])
async def test_a_removed_player_cannot_return(club, dealt):
    table = await club.lobby(2, UNRATED, seats=3)
    if dealt:
        await table.deal()
    assert "Only the host" in text(await table.press(club.bob, "Options"))
    hand = await table.press(club.bob, "Join")
    await table.remove(club.ann, club.bob)
    assert ("removed you" in hand.text, cards(hand)) == (True, [])
    assert "removed you" in text(await table.press(club.bob, "Join"))


async def test_a_person_playing_alone_is_asked_first_and_only_they_can_answer(club):
    table = await club.dealt(1, TO_500)
    await table.press(club.bob, "Join")
    assert "Bob would like to join" in text(table.hand(club.ann))
    for other in club.bob, club.cat:
        await table.press(other, "Accept")
    assert "Turn ends" not in table.text
    await table.press(club.ann, "Accept")
    await table.finish_deal()
    await table.deal()
    assert cards(table.hand(club.bob))


@pytest.mark.parametrize("answer", ["Decline", "none", "the asker leaves", "the asker is forgotten"])
async def test_a_request_to_join_a_person_alone_is_made_once_a_deal(club, answer):
    table = await club.dealt(1, TO_500)
    await table.press(club.bob, "Join")
    if answer == "Decline":
        await table.press(club.ann, "Decline")
    elif answer == "none":
        await asyncio.sleep(110)
        assert "Accept" in labels(table.message)
        await asyncio.sleep(10)
    else:
        await (table.leave if answer.endswith("leaves") else table.forget)(club.bob)
    assert "ask again in the next deal" in text(await table.press(club.bob, "Join"))
    assert "Accept" not in labels(table.message)
    await table.finish_deal()
    await table.deal()
    await table.press(club.bob, "Join")
    assert "Accept" in labels(table.message)


@pytest.mark.parametrize("strangers", [1, 3])
async def test_strangers_cannot_have_a_person_who_plays_alone_mentioned_or_played_for(club, strangers):
    table = await club.dealt(1, seats=3)
    old, before = table.message.copy(), (await table.game()).match
    for stranger in (club.people[1 : strangers + 1] * 12)[:12]:
        await table.press(stranger, "Join", old)
        await table.press(stranger, "My hand", old)
        await asyncio.sleep(21)
        await table.leave(stranger)
    await asyncio.sleep(HOUR)
    assert (list(club.wire.pings), (await table.game()).match) == ([], before)


@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
@pytest.mark.parametrize("seed", range(2))
async def test_no_coming_or_going_loses_a_card_or_a_point(club, seed, choices):
    chance = Random(seed)
    table = await club.lobby(3, TO_500, *choices, seats=4, power_cards=True)
    await table.press(club.ann, "Deal")
    for _ in range(60):
        person, roll = chance.choice(table.people), chance.random()
        if roll < 0.15:
            await table.leave(person)
        elif roll < 0.35:
            await table.type(person, "crazy8 resume")
        elif roll < 0.55:
            await asyncio.sleep(chance.choice([21, 61, 601]))
        elif (hand := table.hand(person)) and move_on(person, hand, chance):
            await asyncio.sleep(1)
        game = await table.game()
        deal = game.match.deal
        assert Counter([*deal.stock, *deal.discard, *sum(deal.hands, ())]) == Counter(PACK)
        assert list(game.match.scores) == [sum(each[seat] for each in game.match.gains) for seat in range(4)]
        if isinstance(game.table.phase, InPlay):
            assert game.table.player(deal.turn).plays
