"""Deals whose winner is known before they start. The seats are given in their order of play."""

from itertools import combinations_with_replacement, count
from typing import NamedTuple

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "9", "10", "J", "Q", "K")
_RANKS_WORTH = {50: ("8",), 10: _RANKS[-4:], 1: ("A",)} | {int(rank): (rank,) for rank in _RANKS[1:8]}
_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


class Rigged(NamedTuple):
    hands: dict[int, list[str]]
    starter: str
    stock: list[str]
    # The labels to press, in order. Without them the winner plays and the rest draw and pass.
    presses: list[str] | None = None


def _hand_size(order):
    return 7 if len(order) == 2 else 5


def walkover(order, winner):
    """Only the winner can ever play, so an AI may have any of up to three seats. It is worth 100 to 200."""
    size = _hand_size(order)
    useless = [rank + suit for rank in _RANKS[size:] for suit in "CDS"]
    hands = {seat: [useless.pop() for _ in range(size)] for seat in order if seat != winner}
    return Rigged(hands | {winner: [rank + "H" for rank in _RANKS[1 : size + 1]]}, "AH", useless)


def worth(order, winner, points):
    """For people only. Each plays a card a turn, or draws where more cards are needed to make the points."""
    size = _hand_size(order)
    turns = order * (size - 1) + order[: order.index(winner) + 1]
    # Those ahead of the winner would otherwise go out first.
    draws = set(range(order.index(winner)))
    for spare in count(len(order)):
        pack = [rank + suit for suit in "CDHS" for rank in (*_RANKS, "8")] * (1 + (len(order) > 5))
        drawn_early = sum(turn >= len(order) for turn in draws)
        if left := _take_worth(pack, len(order) - 1 + len(draws) + drawn_early, points):
            break
        if turns[spare] != winner:
            draws.add(spare)
    starter, *run = _run_of(pack, 1 + len(turns) - len(draws))
    hands, stock, presses = {seat: [] for seat in order}, [], []
    for turn, seat in enumerate(turns):
        if turn in draws:
            stock.append(left.pop())
            presses.append("Draw")
        else:
            hands[seat].append(card := run.pop(0))
            presses.append(card.translate(_SYMBOLS))
    for hand in hands.values():
        hand += [left.pop() for _ in range(size - len(hand))]
    return Rigged(hands, starter, stock, presses)


def _take_worth(pack, how_many, points):
    for values in combinations_with_replacement(_RANKS_WORTH, how_many):
        if sum(values) == points and all(values.count(value) <= 4 for value in values if value != 10):
            taken = []
            for value in values:
                last = max(at for at, card in enumerate(pack) if card[:-1] in _RANKS_WORTH[value])
                taken.append(pack.pop(last))
            return taken
    return None


def _run_of(pack, length):
    """Cards that each fit on the one before."""
    rest = [card for card in pack if card[0] != "8"]
    run = [rest.pop(0)]
    while len(run) < length:
        fitting = [card for card in rest if card[-1] == run[-1][-1]]
        run.append((fitting or [card for card in rest if card[:-1] == run[-1][:-1]])[0])
        rest.remove(run[-1])
    return run
