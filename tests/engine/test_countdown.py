import pytest
from msgspec.structs import replace

from engine.cards import parse_cards
from engine.deal import new_deal
from engine.events import CountedDown
from engine.match import new_match, next_deal
from engine.moves import Illegal
from engine.presets import PRESETS
from engine.rules import Terms
from tests.engine.arrange import after, arranged, calls, hand_sizes, house, legal, rigged, seeded, why_not

COUNTDOWN = PRESETS["countdown"]
STOCK = "3D 4D 5D 6D 7D 9D 10D QD KD"


def table(hands, numbers, rules=COUNTDOWN, stock=STOCK, **fields):
    return arranged(hands, "KC", stock, rules=rules, numbers=numbers, **fields)


@pytest.mark.parametrize("start", range(2, 9))
def test_every_seat_starts_on_the_agreed_number_with_that_many_cards_and_the_starter_is_not_of_it(start):
    for seed in range(40):
        deal = new_deal(replace(COUNTDOWN, countdown=start), 3, 0, seeded(seed))
        assert deal.numbers == tuple(map(len, deal.hands)) == (start,) * 3
        assert deal.discard[0].rank != start


def test_a_seat_that_goes_out_takes_one_from_its_number_and_draws_that_many_and_play_goes_on():
    match = after(table(["4C", "5S 6S"], (8, 8)), "4C")
    assert (match.deal.numbers, hand_sizes(match), match.deal.turn) == ((7, 8), [7, 2], 1)
    assert (match.deal.history[-1], match.deal.outcome, match.winners) == (CountedDown(0, 7, 7), None, None)


def test_its_last_card_takes_full_effect():
    assert after(table(["2C", "5S"], (5, 8)), "2C").deal.owed == 2
    assert after(table(["4C", "5S", "6S"], (5, 8, 8), house("4=skip", countdown=8)), "4C").deal.turn == 2


def test_a_last_wild_card_calls_a_suit_unless_it_wins():
    assert legal(table(["5H", "5S"], (5, 8))) == {*calls("5H"), "draw"}
    assert legal(table(["AH", "5S"], (1, 8))) == {"AH", "draw"}


def test_a_last_card_acts_by_the_number_that_it_was_played_on():
    assert after(table(["2C", "5S"], (3, 8)), "2C").deal.owed == 2
    assert after(table(["2C", "5S"], (2, 8)), "2C>H").deal.owed == 0


def test_a_last_card_that_plays_again_does_not_count_down():
    match = after(table(["4C", "5S"], (5, 8), house("4=again", countdown=8)), "4C")
    assert (match.deal.numbers, hand_sizes(match), match.deal.turn) == ((5, 8), [1, 1], 1)


def test_on_one_the_ace_is_wild():
    assert legal(table(["AH 8H", "5S"], (1, 8))) == {*calls("AH"), "draw"}


def test_a_rank_that_the_set_makes_wild_is_plain():
    assert legal(table(["JH JC", "5S"], (8, 8), house("J=wild", countdown=8))) == {"JC", "draw"}


def test_a_two_that_is_wild_for_a_seat_does_not_answer_a_draw():
    assert why_not(after(table(["2C 9S", "2H 5S"], (8, 2)), "2C"), "2H>S") is Illegal.DRAW_OWED


def test_after_a_wild_card_only_the_called_suit_or_ones_own_wild_rank_fits():
    match = after(table(["7S 9S", "7C 8C 5H 5S"], (7, 8)), "7S>H")
    assert legal(match) == {"5H", *calls("8C"), "draw"}


def test_the_first_to_go_out_at_one_wins():
    match = after(table(["4C", "5S"], (1, 1)), "4C")
    assert (match.winners, hand_sizes(match), match.deal.outcome.blocked) == ((0,), [0, 1], False)


@pytest.mark.parametrize(
    ("numbers", "hands", "winners"),
    [
        ((4, 3, 4), ["5H", "9H 10H JH", "6H"], (1,)),
        ((3, 3, 4), ["5H 6H", "KH", "7H"], (1,)),
        ((3, 3, 4), ["5H", "QH", "7H"], ()),
    ],
)
def test_a_blocked_game_goes_by_number_then_cards_held_and_never_by_points(numbers, hands, winners):
    match = after(table(hands, numbers, stock=""), "pass pass pass")
    assert (match.deal.outcome.blocked, match.winners, match.scores) == (True, winners, (0, 0, 0))


def test_the_move_limit_starts_again_when_a_seat_goes_out():
    match = after(table(["4C", "5C 6C"], (3, 8), move_count=1999), "4C 5C")
    assert match.deal.outcome is None


def test_a_practice_deal_ends_at_the_first_going_out_and_the_game_starts_afresh():
    rules = replace(COUNTDOWN, countdown=2)
    shuffle = rigged(["3C 4C", "5C 6C"], "KC", rules=rules)
    match = after(new_match(Terms(rules, 2, practice=True), 1, shuffle), "3C 5C 4C")
    assert (match.deal.outcome.winners, match.winners, match.scores) == ((0,), None, (0, 0))
    match = after(next_deal(match, shuffle), "3C 5C 4C")
    assert (match.deal.numbers, match.deal.hands[0], match.winners) == ((2, 1), parse_cards("6C"), None)
