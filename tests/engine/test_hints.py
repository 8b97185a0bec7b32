"""Hints under rules that the expert does not know. Each claim is checked by the oracle, or by playing on."""

from collections import Counter
from random import Random

import pytest

from engine.ai import reasons
from engine.ai.coach import advise
from engine.ai.normal import normal_player
from engine.cards import JOKER, SUITS
from engine.events import FellShort, Penalised, Skipped
from engine.legality import legal_moves
from engine.match import apply
from engine.moves import DONE
from engine.presets import PRESETS, STANDARD
from engine.rules import Terms
from engine.view import seat_view
from tests.engine import oracle
from tests.engine.arrange import after, arranged, house
from tests.engine.random_play import played, random_game, short_terms

ONLY_UNDER_OTHER_RULES = {
    reasons.CountsDown,
    reasons.ShedsLastCard,
    reasons.AnswersDraw,
    reasons.KeepsDrawOwed,
    reasons.PlaysTwice,
    reasons.StartsRun,
    reasons.RuleOfThumb,
}
SHARED_WITH_THE_EXPERT = {
    reasons.GoesOut,
    reasons.NothingFits,
    reasons.PlayRatherThanWait,
    reasons.StopsNextSeat,
    reasons.LongestSuit,
    reasons.ShedsPoints,
    reasons.KeepsWild,
    reasons.KeepsPowerCard,
}


def turn_ended_with(match, move):
    """The deal once the seat has made this move and no other, and what that made public."""
    match, events = apply(match, move, tuple)
    if match.deal.run:
        match, events = apply(match, DONE, tuple)
    return match.deal, events


def check(match, move, reason):
    deal, seat, card = match.deal, match.deal.turn, move.card
    hand, legal = deal.hands[seat], legal_moves(deal)
    assert move in legal
    fitting = [held for held in hand if oracle.fits(deal, held)]
    kept = list((Counter(hand) - Counter([card])).elements())
    ended, events = turn_ended_with(match, move)
    match reason:
        case reasons.GoesOut():
            assert (kept, ended.outcome.winners) == ([], (seat,))
        case reasons.CountsDown(number):
            assert kept == []
            assert ended.numbers[seat] == number == deal.numbers[seat] - 1
        case reasons.ShedsLastCard():
            assert kept == []
            assert FellShort(seat, 1) in events
        case reasons.NothingFits():
            assert (fitting, legal) == ([], (move,))
        case reasons.PlayRatherThanWait(left):
            assert 0 < left == len(kept) < len(hand)
        case reasons.AnswersDraw(owed):
            assert card is not None
            assert 0 < owed == deal.owed
            assert len(ended.hands[seat]) == len(kept)
        case reasons.KeepsDrawOwed(owed):
            assert move is DONE
            assert 0 < owed == oracle.owed_after(deal, deal.run)
            assert {oracle.owed_after(deal, (*deal.run, other)) for other in fitting} == {0}
        case reasons.PlaysTwice(follower):
            assert (ended.turn, follower in kept) == (seat, True)
            assert oracle.fits(ended, follower)
        case reasons.StartsRun(cards):
            assert 1 < cards == sum(held.rank == card.rank for held in hand)
            assert longest_run(match, move) == cards
        case reasons.StopsNextSeat(victim, cards):
            assert victim == (seat + deal.direction) % len(deal.hands)
            assert cards == len(deal.hands[victim]) <= 3
            stopped = [event.seat for event in events if isinstance(event, Skipped | Penalised)]
            assert victim in stopped or (ended.turn == victim and ended.owed)
        case reasons.LongestSuit(suit, held):
            suits = [each.suit for each in kept if not oracle.is_wild(deal, each)]
            assert suit == (ended.discard[-1].suit if ended.called is None else ended.called)
            assert 0 < held == suits.count(suit) == max(map(suits.count, SUITS))
        case reasons.ShedsPoints(points, other):
            assert match.deal_number
            assert match.terms.target or match.terms.deals > 1
            assert other in fitting
            assert points == oracle.worth(deal, card) > oracle.worth(deal, other)
        case reasons.KeepsWild():
            assert not oracle.is_wild(deal, card)
            assert any(oracle.is_wild(deal, other) for other in fitting)
        case reasons.KeepsPowerCard(other):
            assert other in fitting
            assert other in kept
            assert other is JOKER or oracle.effect(deal, seat, other) not in ("nothing", "wild")
        case _:
            assert reason == reasons.RuleOfThumb()
            assert move is normal_player(seat_view(match, seat), None)


def longest_run(match, move):
    """How many cards the seat can play in this turn."""
    match, _ = apply(match, move, tuple)
    if not match.deal.run:
        return 1
    return 1 + longest_run(match, legal_moves(match.deal)[0])


def checked_hints(game):
    """The kind of each hint that the game's positions get."""
    for match in game.positions:
        # On the last move allowed, the deal is blocked whatever the hint says.
        if match.deal.outcome is None and match.deal.move_count + 5 < match.deal.blocks_at:
            advice = advise(seat_view(match, match.deal.turn))
            check(match, advice.move, advice.reason)
            yield type(advice.reason)


@pytest.mark.parametrize("name", [name for name, rules in PRESETS.items() if rules not in STANDARD])
def test_hints_are_legal_and_true_at_each_preset(name):
    chance = Random(name)
    games = [played(short_terms(PRESETS[name], seats, chance), chance) for seats in (2, 3, 4, 6)]
    assert len({kind for game in games for kind in checked_hints(game)}) >= 8


def test_hints_are_legal_and_true_at_random_rule_sets_and_every_kind_comes_up():
    # Few random sets have a rank with both a draw and a cancel, as Switch does.
    games = [*map(random_game, range(1000, 1042)), played(Terms(PRESETS["switch"], 2, 500), Random(1))]
    seen = {kind for game in games for kind in checked_hints(game)}
    assert seen == ONLY_UNDER_OTHER_RULES | SHARED_WITH_THE_EXPERT


@pytest.mark.parametrize(("queen", "reason"), [("QD", reasons.StartsRun(3)), ("QS", reasons.RuleOfThumb())])
def test_a_hint_counts_all_of_a_rank_only_if_none_of_them_is_wild(queen, reason):
    match = arranged([f"QC QH {queen} 4C", "5S 6S 7S"], "KC", "2D", rules=house("QS=wild", runs=True))
    assert advise(seat_view(match, 0)).reason == reason


def test_a_hint_does_not_cancel_the_seats_own_draw():
    match = after(arranged(["JS JH 4D", "5S"], "4S", "2D", rules=PRESETS["switch"]), "JS")
    advice = advise(seat_view(match, 0))
    assert (advice.move, advice.reason) == (DONE, reasons.KeepsDrawOwed(5))
