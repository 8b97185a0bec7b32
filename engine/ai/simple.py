"""Reference players with no strategy."""

from random import Random

from engine.cards import SUITS, Card
from engine.moves import Move, play
from engine.view import SeatView, playable_cards, suit_lengths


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


def with_longest_suit(view: SeatView, card: Card) -> Move:
    if play(card) in view.legal:
        return play(card)
    return play(card, max(SUITS, key=suit_lengths(view).__getitem__))
