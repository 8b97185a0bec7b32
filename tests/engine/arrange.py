"""Positions and shuffles written as card text, such as ``"8C 10H QS"``."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine.cards import parse_cards, shuffler
from engine.deal import Deal
from engine.effects import Effect
from engine.groups import Group
from engine.legality import legal_moves, refusal
from engine.match import Match, apply
from engine.moves import parse_move
from engine.presets import BICYCLE, CLASSIC, POWER_CARDS
from engine.rules import Blocked, Terms

POWER = CLASSIC.with_effects(POWER_CARDS)
STACKING = replace(POWER, stacking=True)
DRAW_THREE = replace(CLASSIC, draw_limit=3)
DRAW_ANY = replace(CLASSIC, draw_limit=None)
BICYCLE_SCORED = replace(BICYCLE, blocked=Blocked.LOWEST_HAND_WINS)


def house(effects="", **choices):
    """Classic with these choices, and with effects such as ``"J=skip redJ=cancel 8=nothing"``."""
    pairs = (each.split("=") for each in effects.split())
    return replace(CLASSIC, **choices).with_effects({Group(group): Effect(does) for group, does in pairs})


def seeded(seed):
    return shuffler(Random(seed))


def rigged(hands, starter, stock="", *, dealer=-1, rules=CLASSIC):
    """A shuffler that gives every deal these cards, and leaves any other pile in its order.

    `hands` are in seat order and must be of the size the rules deal. `dealer` must be the match's dealer;
    the default is the last seat, so that seat 0 moves first. `starter` may begin with wild cards to set aside.
    `stock` lists the next draws in order, and the rest of the pack lies under them.
    """
    held = [parse_cards(hand) for hand in hands]
    first = (dealer + 1) % len(held)
    named = [card for lap in zip(*held[first:], *held[:first], strict=True) for card in lap]
    named += parse_cards(f"{starter} {stock}")
    whole = Counter(rules.pack * rules.packs(len(held)))
    if extra := Counter(named) - whole:
        raise ValueError(f"the pack has too few of {list(extra)}")
    pack = (*named, *(whole - Counter(named)).elements())
    return lambda cards: pack if len(cards) == len(pack) else tuple(cards)


def arranged(hands, discard, stock="", *, rules=CLASSIC, target=None, scores=None, **deal_fields):
    """A match holding only these cards, with seat 0 to move.

    The discard's top card comes last, and the stock's next draw first. In Countdown every seat is on
    the starting number, unless `numbers` is given.
    """
    seats = len(hands)
    numbers = (rules.countdown,) * seats if rules.countdown else ()
    deal = Deal(
        rules,
        tuple(map(parse_cards, hands)),
        parse_cards(stock)[::-1],
        parse_cards(discard),
        **{"turn": 0, "history": (), "numbers": numbers, **deal_fields},
    )
    return Match(Terms(rules, seats, target), deal, seats - 1, 1, scores or (0,) * seats)


def after(match, moves, shuffle=tuple):
    """The match after moves such as ``"draw 8C>H pass done last0 1catch0"``."""
    for code in moves.split():
        match, _ = apply(match, parse_move(code), shuffle)
    return match


def legal(match):
    return {move.code for move in legal_moves(match.deal)}


def calls(wild):
    return {f"{wild}>{suit}" for suit in "CDHS"}


def why_not(match, move):
    return refusal(match.deal, parse_move(move))


def hand_sizes(match):
    return [len(hand) for hand in match.deal.hands]
