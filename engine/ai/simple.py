"""Reference players with no strategy."""

from random import Random

from engine.cards import JOKER, SUITS, Card, Suit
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
    """How many cards of each suit the seat holds. Wild cards and jokers count for none."""
    lengths, wild = dict.fromkeys(SUITS, 0), view.roles.wild
    for card in view.hand:
        if card not in wild and card is not JOKER:
            lengths[card.suit] += 1
    return lengths


def with_longest_suit(view: SeatView, card: Card) -> Move:
    if play(card) in view.legal:
        return play(card)
    return play(card, max(SUITS, key=suit_lengths(view).__getitem__))
