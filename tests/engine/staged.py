"""Arranged positions and made-up grades, so that a test of the coach rests on no judgement of the network."""

from engine.ai.coach import advise
from engine.ai.expert import Verdict
from engine.ai.explain import explain
from engine.ai.grading import MOST_FOR_A_MISTAKE, Graded
from engine.ai.turn_end import turn_end
from engine.cards import card_codes, parse_cards
from engine.events import Turned
from engine.match import apply
from engine.moves import parse_move
from engine.presets import CLASSIC
from tests.engine.arrange import arranged
from tests.engine.claims import check_reason
from tests.engine.truth import Line, Position, without


def moves(codes):
    return tuple(map(parse_move, codes.split()))


def position(hands, discard, then="", *, stock=None, rules=CLASSIC, **fields):
    """After the moves in `then`. The rest of the pack is the stock, or else, if that is given, in the discard."""
    named = parse_cards(" ".join([*hands, discard, stock or ""]))
    rest = card_codes(without(rules.pack * rules.packs(len(hands)), named))
    discard, stock = (discard, rest) if stock is None else (f"{rest} {discard}", stock)
    history = (Turned(parse_cards(discard)[-1]),)
    match, log = arranged(hands, discard, stock, rules=rules, history=history, **fields), []
    for move in moves(then):
        log.append((match.deal, move))
        match, _ = apply(match, move, tuple)
    return Position(match, log)


def grades(at, best, costs=None):
    """Every other move is a mistake, unless `costs` has its code."""
    given = {best: 0.0} | (costs or {})
    every = {move: given.get(move.code, MOST_FOR_A_MISTAKE) for move in at.legal}
    ranked = sorted(every, key=lambda move: (move.code != best, every[move]))
    return Graded(Verdict(parse_move(best)), {move: every[move] for move in ranked})


def checked(at, advice):
    other = Line(at, advice.instead_of) if advice.instead_of else None
    for reason in advice.reasons:
        check_reason(reason, at, Line(at, advice.line), other)
    return advice


def advice_for(at, best, made=None, costs=None):
    """What the coach says if the expert prefers `best`."""
    return checked(at, advise(at.view, made and parse_move(made), grades(at, best, costs)))


def reason_for(at, better, worse):
    """Each is a move, or all the moves of a run."""
    ends = []
    for first, *rest in (moves(better), moves(worse)):
        ends.append(turn_end(at.view, first, lambda view, rest=rest: rest.pop(0)))
    if (reason := explain(at.view, *ends)) is not None:
        check_reason(reason, at, *(Line(at, end.line) for end in ends))
    return reason
