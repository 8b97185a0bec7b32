"""Reference players with no strategy."""

from random import Random

from engine.cards import EIGHT, SUITS, Card, Suit
from engine.moves import Move, play
from engine.view import SeatView


def random_player(view: SeatView, chance: Random) -> Move:
    """Any legal move, draws and passes included."""
    return chance.choice(view.legal)


def first_player(view: SeatView, chance: Random) -> Move:
    """The first card that fits, in the order received."""
    cards = playable_cards(view)
    return with_longest_suit(view, cards[0]) if cards else view.legal[0]


def easy_player(view: SeatView, chance: Random) -> Move:
    """Any card that fits."""
    cards = playable_cards(view)
    return with_longest_suit(view, chance.choice(cards)) if cards else view.legal[0]


def playable_cards(view: SeatView) -> list[Card]:
    return list(dict.fromkeys(move.card for move in view.legal if move.card is not None))


def suit_lengths(view: SeatView) -> dict[Suit, int]:
    """How many cards of each suit the seat holds. Eights are wild, so they count for none."""
    lengths = dict.fromkeys(SUITS, 0)
    for card in view.hand:
        if card.rank != EIGHT:
            lengths[card.suit] += 1
    return lengths


def with_longest_suit(view: SeatView, card: Card) -> Move:
    if card.rank != EIGHT or len(view.hand) == 1:
        return play(card)
    return play(card, max(SUITS, key=suit_lengths(view).__getitem__))
