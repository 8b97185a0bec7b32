import pickle
from collections import Counter

import pytest

from engine.cards import CARDS, PACK, parse_card, parse_cards
from engine.deal import new_deal
from engine.events import Turned
from engine.match import new_match
from engine.moves import MOVES, parse_move
from engine.presets import BICYCLE, CLASSIC
from engine.rules import Terms, default_target
from tests.engine.arrange import POWER, after, rigged, seeded

HANDS = ["3C 4C 5C 6C 7C", "3D 4D 5D 6D 7D", "3H 4H 5H 6H 7H"]


@pytest.mark.parametrize(
    ("cards", "worth"),
    [("8D", 50), ("KS", 10), ("QS", 10), ("JS", 10), ("10S", 10), ("AH", 1), ("2C 9C", 11)],
)
def test_cards_are_worth_their_published_points(cards, worth):
    assert CLASSIC.roles.worth(parse_cards(cards)) == worth


def test_a_label_is_the_rank_then_the_suit_symbol():
    assert [card.label for card in parse_cards("10H QS AC 2D")] == ["10♥", "Q♠", "A♣", "2♦"]


def test_a_hand_sorts_by_suit_then_rank_with_eights_last():
    assert tuple(CLASSIC.roles.in_order(parse_cards("8C KS 10C 2C AH"))) == parse_cards("2C 10C AH KS 8C")


def test_cards_and_moves_keep_their_identity_across_processes():
    assert all(pickle.loads(pickle.dumps(value)) is value for value in (*CARDS, *MOVES.values()))


@pytest.mark.parametrize("text", ["", "1H", "7h", "JK>C", "0catch0", "last8", "8C>X"])
def test_malformed_text_is_neither_a_card_nor_a_move(text):
    with pytest.raises(ValueError, match="not a card"):
        parse_card(text)
    with pytest.raises(ValueError, match="not a move"):
        parse_move(text)


@pytest.mark.parametrize(
    ("rules", "seats", "each"), [(CLASSIC, 2, 7), (CLASSIC, 3, 5), (CLASSIC, 8, 5), (BICYCLE, 2, 5)]
)
def test_hands_have_five_cards_but_seven_in_classic_for_two(rules, seats, each):
    assert [len(hand) for hand in new_deal(rules, seats, 0, seeded(1)).hands] == [each] * seats


def test_cards_go_out_one_at_a_time_from_the_dealers_left_and_that_seat_moves_first():
    deal = new_deal(CLASSIC, 3, dealer=1, shuffle=tuple)
    assert [hand[:2] for hand in deal.hands] == [parse_cards(two) for two in ("2C 5C", "3C 6C", "AC 4C")]
    assert deal.turn == 2


@pytest.mark.parametrize("dealer", range(3))
def test_a_rigged_shuffle_deals_the_cards_it_was_given(dealer):
    deal = new_deal(CLASSIC, 3, dealer, rigged(HANDS, "KS", "QS JS", dealer=dealer))
    assert deal.hands == tuple(map(parse_cards, HANDS))
    assert deal.discard + deal.stock[:-3:-1] == parse_cards("KS QS JS")


@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE])
def test_eights_turned_up_as_starter_go_back_into_the_stock(rules):
    deal = new_deal(rules, 3, 2, rigged(HANDS, "8C 8D KS"))
    assert deal.discard == parse_cards("KS")
    assert deal.history == (Turned(parse_card("KS"), parse_cards("8C 8D")),)
    assert set(parse_cards("8C 8D")) <= set(deal.stock)
    assert len(deal.stock) == 52 - 15 - 1


def test_an_eight_set_aside_goes_back_anywhere_but_on_top():
    pack = rigged(HANDS, "8C KS", "QS")(PACK)

    def place_of_the_eight(seed):
        deal = new_deal(CLASSIC, 3, 2, lambda cards: pack if len(cards) == 52 else seeded(seed)(cards))
        return deal.stock[::-1].index(parse_card("8C"))

    assert {place_of_the_eight(seed) for seed in range(400)} == set(range(1, 36))


def test_the_starter_is_never_an_eight():
    assert all(new_deal(CLASSIC, 8, 0, seeded(seed)).discard[0].rank != 8 for seed in range(100))


@pytest.mark.parametrize("starter", ["2C", "QC", "AC"])
def test_a_power_card_as_starter_has_no_effect(starter):
    match = after(new_match(Terms(POWER, 3), 2, rigged(HANDS, starter)), "3C")
    assert match.deal.turn == 1
    assert [len(hand) for hand in match.deal.hands] == [4, 5, 5]


@pytest.mark.parametrize(("seats", "packs"), [(2, 1), (5, 1), (6, 2), (8, 2)])
def test_six_to_eight_seats_use_two_packs(seats, packs):
    deal = new_deal(CLASSIC, seats, 0, seeded(1))
    assert Counter(sum(deal.hands, deal.stock + deal.discard)) == Counter(PACK * packs)


@pytest.mark.parametrize("seats", [1, 9])
def test_a_table_has_two_to_eight_seats(seats):
    with pytest.raises(ValueError, match="2 to 8 seats"):
        Terms(CLASSIC, seats)


def test_the_default_target_rises_from_five_seats_up():
    assert [default_target(CLASSIC, seats) for seats in (2, 4, 5, 8)] == [100, 100, 250, 250]
