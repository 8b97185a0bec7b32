"""The presets, the packs that a rule set is dealt from, and the sets that cannot be played."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.cards import JOKER, PACK, parse_cards
from engine.deal import new_deal
from engine.presets import BICYCLE, CLASSIC, PRESETS
from engine.random_rules import random_rules
from engine.rules import Scoring, Terms, Unplayable, UnplayableError, default_target
from tests.engine.arrange import house, rigged, seeded

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
OWN = Scoring.OWN_POINTS
# Cards in a pack, cards each, what cards do, and the other choices.
ROWS = {
    "countdown": (52, 8, {"8": "wild", "2": "draw2", "QS": "draw5"}, {"stacking": True, "countdown": 8}),
    "mau-mau": (
        32,
        5,
        {"J": "wild", "7": "draw2", "8": "skip"},
        {"stacking": True, "last_card": 2, "scoring": OWN},
    ),
    "pesten": (
        54,
        7,
        {"J": "wild", "2": "draw2", "JK": "draw5", "8": "skip", "A": "reverse", "7": "again"},
        {"stacking": True, "last_card": 2, "scoring": OWN},
    ),
    "switch": (
        52,
        7,
        {"A": "wild", "2": "draw2", "8": "skip", "K": "reverse"}
        | {"JC": "draw5", "JS": "draw5", "JD": "cancel", "JH": "cancel"},
        {"stacking": True, "runs": True, "last_card": 1, "scoring": OWN},
    ),
    "huit-americain": (
        52,
        8,
        {"8": "wild", "2": "draw2", "7": "skip", "J": "reverse", "10": "again"},
        {"last_card": 2, "scoring": OWN},
    ),
}


def every_card(deal):
    return Counter(sum(deal.hands, deal.stock + deal.discard))


def test_the_presets_are_the_two_published_sets_and_five_others():
    assert {"classic": CLASSIC, "bicycle": BICYCLE}.items() <= PRESETS.items()
    assert list(PRESETS) == ["classic", "bicycle", *ROWS]


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("name", ROWS)
def test_a_preset_is_classic_with_the_choices_of_its_row(name, seats):
    size, each, effects, others = ROWS[name]
    rules = PRESETS[name]
    deal = new_deal(rules, seats, 0, seeded(1))
    cards = every_card(deal)
    assert (cards.total(), list(map(len, deal.hands))) == (size, [each] * seats)
    assert deal.roles(0).effect == {
        card: effects.get(card.code, effects.get(card.code[:-1], "nothing")) for card in cards
    }
    rest = replace(rules, effects=CLASSIC.effects, short_pack=False, jokers=False, cards_each=None)
    assert rest == replace(CLASSIC, **others)


def test_the_short_pack_runs_from_seven_to_ace():
    cards = every_card(new_deal(house(short_pack=True), 2, 0, seeded(1)))
    assert cards == Counter(card for card in PACK if card.code[:-1] in ("A", *RANKS[6:]))


@pytest.mark.parametrize(("seats", "jokers"), [(2, 2), (6, 4)])
def test_there_are_two_jokers_a_pack(seats, jokers):
    assert every_card(new_deal(house(jokers=True), seats, 0, seeded(1)))[JOKER] == jokers


@pytest.mark.parametrize(("short", "jokers"), list(product([False, True], repeat=2)))
def test_the_fewest_packs_leave_ten_in_the_stock_and_six_seats_have_two_at_least(short, jokers):
    size = (32 if short else 52) + 2 * jokers
    for each, seats in product(range(3, 11), range(2, 9)):
        deal = new_deal(house(short_pack=short, jokers=jokers, cards_each=each), seats, 0, seeded(1))
        packs, odd = divmod(every_card(deal).total(), size)
        least = 2 if seats >= 6 else 1
        assert (odd, list(map(len, deal.hands))) == (0, [each] * seats)
        assert len(deal.stock) >= 10
        assert packs == least or (packs > least and len(deal.stock) - size < 10)


@pytest.mark.parametrize(
    ("name", "seats", "packs"),
    [("mau-mau", 4, 1), ("mau-mau", 5, 2), ("pesten", 5, 1), ("pesten", 6, 2), ("countdown", 5, 1)],
)
def test_the_packs_of_the_presets(name, seats, packs):
    assert PRESETS[name].packs(seats) == packs


def test_no_wild_card_or_joker_is_the_starter():
    rules = house("J=wild 8=nothing", jokers=True, cards_each=3)
    deal = new_deal(rules, 2, 1, rigged(["2C 3C 4C", "2D 3D 4D"], "JK JH 8S", rules=rules))
    assert deal.discard == parse_cards("8S")
    assert set(parse_cards("JK JH")) <= set(deal.stock[:-1])


def test_the_cards_are_dealt_again_if_only_wild_ones_are_left():
    rules = house(" ".join(f"{rank}=wild" for rank in RANKS[:-1]), cards_each=3)
    kings_dealt = rigged(["KC KD 2C", "KH KS 2D"], "3C", rules=rules)
    king_left = rigged(["KC KD 2C", "KH 3C 2D"], "KS", rules=rules)
    shuffles = iter([kings_dealt, king_left])
    assert new_deal(rules, 2, 1, lambda cards: next(shuffles)(cards)).discard == parse_cards("KS")


def skipping(ranks):
    return " ".join(f"{rank}=skip" for rank in ranks)


@pytest.mark.parametrize(
    ("effects", "choices", "reason"),
    [
        (skipping(RANKS), {}, Unplayable.NO_PLAIN_RANK),
        (skipping(RANKS), {"jokers": True}, Unplayable.NO_PLAIN_RANK),
        (skipping(["A", *RANKS[6:]]), {"short_pack": True}, Unplayable.NO_PLAIN_RANK),
        (skipping([*RANKS[:10], "Q", "K", "blackJ", "redJ"]), {}, Unplayable.NO_PLAIN_RANK),
        ("", {"countdown": 8, "short_pack": True}, Unplayable.COUNTDOWN_NEEDS_FULL_PACK),
        ("", {"cards_each": 2}, Unplayable.OUT_OF_RANGE),
        ("", {"cards_each": 11}, Unplayable.OUT_OF_RANGE),
        ("", {"last_card": 6}, Unplayable.OUT_OF_RANGE),
        ("", {"countdown": 9}, Unplayable.OUT_OF_RANGE),
    ],
)
def test_a_set_that_cannot_be_played_is_refused_with_the_reason(effects, choices, reason):
    with pytest.raises(UnplayableError) as refused:
        house(effects, **choices)
    assert refused.value.reason is reason


def test_one_plain_rank_is_enough_if_it_is_in_the_pack():
    rules = house(skipping(rank for rank in RANKS if rank != "3"))
    assert len(rules.roles.powerful) == 48
    with pytest.raises(UnplayableError):
        replace(rules, short_pack=True)


@pytest.mark.parametrize("length", [{"target": 100}, {"deals": 3}])
def test_countdown_has_no_other_length(length):
    with pytest.raises(ValueError, match="Countdown"):
        Terms(PRESETS["countdown"], 2, **length)


def test_with_own_points_the_default_target_is_100_at_every_table():
    assert {default_target(house(scoring=OWN), seats) for seats in range(2, 9)} == {100}


def test_dropping_the_choices_that_mean_nothing_leaves_the_same_game():
    for seed in range(200):
        rules = random_rules(Random(seed))
        plain, seats = rules.in_effect, 2 + seed % 7
        assert plain.in_effect == plain
        assert replace(new_deal(plain, seats, 0, seeded(seed)), rules=rules) == new_deal(
            rules, seats, 0, seeded(seed)
        )
        for numbers in [(number,) for number in range(1, rules.countdown + 1)] or [()]:
            ours, theirs = plain.roles_for(numbers, 0), rules.roles_for(numbers, 0)
            assert (ours.effect, ours.answers) == (theirs.effect, theirs.answers)
