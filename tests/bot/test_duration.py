"""The lobby's estimate of how long a match will take."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from bot.model.duration import SECONDS_A_TURN, SECONDS_BETWEEN_DEALS, minutes
from bot.model.options import Length, Options, terms_of
from engine.ai.normal import normal_player
from engine.cards import shuffler
from engine.match import apply, new_match, next_deal
from engine.presets import PRESETS
from engine.rules import TARGETS, Terms
from engine.view import seat_view


def estimate(room):
    return int(re.search(r"About (\d+) minute", room.table().text)[1])


async def test_the_lobby_says_how_long_it_will_take(room):
    ann, bob = room.players[:2]
    await ann.type("crazy8 start", seats=2)
    assert estimate(room) == pytest.approx(10, rel=0.2)
    await bob.press_table("Join")
    assert estimate(room) == pytest.approx(30, rel=0.2)
    await ann.press_table("Options")
    await ann.pick("Length: 3 deals")
    assert estimate(room) == pytest.approx(9, rel=0.2)


async def test_the_estimate_follows_the_rules(room):
    ann, bob = room.players[:2]
    await ann.type("crazy8 start", rules="countdown", seats=2)
    await bob.press_table("Join")
    await ann.press_table("Options")
    from_eight = estimate(room)
    await ann.pick("Countdown: from 3")
    assert estimate(room) < from_eight / 2


@pytest.mark.parametrize("preset", [key for key, rules in PRESETS.items() if not rules.countdown])
def test_every_table_has_a_length_and_a_longer_match_never_takes_less(preset):
    for seats in (2, 5, 8):
        taken = [minutes(Terms(PRESETS[preset], seats, target), seats) for target in TARGETS]
        assert taken == sorted(taken)
        assert taken[0] < taken[-1]


def test_a_single_deal_alone_takes_a_minute_and_practice_adds_to_a_match():
    assert minutes(terms_of(Options(length=Length.SINGLE)), 1) == 1
    three = terms_of(Options(length=Length.THREE, seats=2))
    assert minutes(replace(three, practice=True), 2) > minutes(three, 2)


def minutes_played(terms, chance):
    shuffle, seconds = shuffler(chance), 0
    match = new_match(terms, 0, shuffle)
    while True:
        while match.deal.outcome is None:
            match, _ = apply(match, normal_player(seat_view(match, match.deal.turn), chance), shuffle)
        seconds += match.deal.turn_count * SECONDS_A_TURN + SECONDS_BETWEEN_DEALS
        if match.winners is not None:
            return seconds / 60
        match = next_deal(match, shuffle)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_estimate_is_near_what_whole_matches_take(preset):
    terms, chance = terms_of(Options(rules=preset, seats=2)), Random(2)
    played = [minutes_played(terms, chance) for _ in range(20 if terms.rules.countdown else 60)]
    assert minutes(terms, 2) == pytest.approx(sum(played) / len(played), rel=0.3)
