"""Positions and shuffles written as card text, such as ``"8C 10H QS"``."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine.cards import PACK, parse_cards, shuffler
from engine.deal import Deal, legal_moves, refusal
from engine.match import Match, apply
from engine.moves import parse_move
from engine.rules import BICYCLE, CLASSIC, Blocked, Terms, packs_for

POWER = replace(CLASSIC, power_cards=True)
STACKING = replace(POWER, twos_stack=True)
DRAW_THREE = replace(CLASSIC, draw_limit=3)
DRAW_ANY = replace(CLASSIC, draw_limit=None)
BICYCLE_SCORED = replace(BICYCLE, blocked=Blocked.LOWEST_HAND_WINS)


def seeded(seed):
    return shuffler(Random(seed))


def rigged(hands, starter, stock="", *, dealer=-1):
    """A shuffler that gives every deal these cards, and leaves any other pile in its order.

    `hands` are in seat order and must be of the size the rules deal. `dealer` must be the match's dealer;
    the default is the last seat, so that seat 0 moves first. `starter` may begin with eights to set aside.
    `stock` lists the next draws in order, and the rest of the pack lies under them.
    """
    held = [parse_cards(hand) for hand in hands]
    first = (dealer + 1) % len(held)
    named = [card for lap in zip(*held[first:], *held[:first], strict=True) for card in lap]
    named += parse_cards(f"{starter} {stock}")
    whole = Counter(PACK * packs_for(len(held)))
    if extra := Counter(named) - whole:
        raise ValueError(f"the pack has too few of {list(extra)}")
    pack = (*named, *(whole - Counter(named)).elements())
    return lambda cards: pack if len(cards) == len(pack) else tuple(cards)


def arranged(hands, discard, stock="", *, rules=CLASSIC, target=None, scores=None, **deal_fields):
    """A match holding only these cards, with seat 0 to move.

    The discard's top card comes last, and the stock's next draw first.
    """
    deal = Deal(
        rules,
        tuple(map(parse_cards, hands)),
        parse_cards(stock)[::-1],
        parse_cards(discard),
        **{"turn": 0, "history": (), **deal_fields},
    )
    seats = len(hands)
    return Match(Terms(rules, seats, target), deal, seats - 1, 1, scores or (0,) * seats)


def after(match, moves, shuffle=tuple):
    """The match after moves such as ``"draw 8C>H pass"``."""
    for code in moves.split():
        match, _ = apply(match, parse_move(code), shuffle)
    return match


def legal(match):
    return {move.code for move in legal_moves(match.deal)}


def why_not(match, move):
    return refusal(match.deal, parse_move(move))


def hand_sizes(match):
    return [len(hand) for hand in match.deal.hands]
