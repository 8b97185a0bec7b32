"""Every reason is checked against the whole deal and a log of its moves, neither of which the coach sees."""

from collections import Counter
from random import Random
from typing import get_args

from engine.ai import reasons
from engine.ai.coach import advise
from engine.ai.expert import expert_player
from engine.ai.explain import explain
from engine.ai.normal import normal_player
from engine.ai.simple import random_player
from engine.cards import ACE, QUEEN, SUITS, shuffler
from engine.match import apply, new_match
from engine.moves import DRAW
from engine.presets import BICYCLE, CLASSIC
from engine.rules import Terms
from engine.view import seat_view
from tests.engine.arrange import DRAW_THREE, POWER, STACKING
from tests.engine.test_hints import ONLY_UNDER_OTHER_RULES

TWO, EIGHT = 2, 8
TABLES = [
    Terms(CLASSIC, 2, 100),
    Terms(CLASSIC, 4),
    Terms(BICYCLE, 2, 100),
    Terms(POWER, 2, 100, practice=True),
    Terms(STACKING, 4, 100),
    Terms(DRAW_THREE, 6, 250),
]


class Truth:
    def __init__(self, match, log):
        self.match, self.deal, self.log = match, match.deal, log
        deal = match.deal
        self.hand = deal.hands[deal.turn]
        self.next_seat = (deal.turn + deal.direction) % len(deal.hands)
        self.others = {seat: hand for seat, hand in enumerate(deal.hands) if seat != deal.turn}
        self.unseen = [card for card in sum(self.others.values(), deal.stock) if card.rank != EIGHT]
        self.scored = match.terms.target is not None and not match.terms.practice
        self.fewest = min(map(len, self.others.values()))

    def kept(self, move):
        return [card for card in (Counter(self.hand) - Counter([move.card])).elements() if card.rank != EIGHT]

    def held(self, move, suit):
        return [card.suit for card in self.kept(move)].count(suit)

    def left(self, move):
        return suit_to_follow(self.after(move))

    def after(self, move):
        return apply(self.match, move, tuple)[0].deal

    def fits(self, move):
        kept = self.kept(move)
        return sum(
            any(card.suit == top.suit or card.rank == top.rank for card in kept) for top in self.unseen
        )

    def has_power(self, move):
        return (
            self.deal.rules in (POWER, STACKING)
            and move.card is not None
            and move.card.rank in (ACE, TWO, QUEEN)
        )

    def draws_on(self, suit):
        times = 0
        for before, move in reversed(self.log):
            if before.turn == self.next_seat:
                if move.card is not None and suit in (move.card.suit, move.call):
                    break
                times += (
                    move is DRAW and not before.drawn and not before.owed and suit_to_follow(before) == suit
                )
        return times

    def call_stands(self, suit):
        for before, move in reversed(self.log):
            if before.turn == self.next_seat:
                if move.call is not None:
                    return move.call == suit
                if move is DRAW and not before.owed and suit_to_follow(before) == suit:
                    return False
                if move.card is not None and move.card.suit == suit:
                    return False
        return False


def suit_to_follow(deal):
    return deal.discard[-1].suit if deal.called is None else deal.called


def is_eight(move):
    return move.card is not None and move.card.rank == EIGHT


def check(reason, truth, legal, move, rival):
    """The reason's facts are true, and it does not speak equally for the rival."""
    match reason:
        case reasons.GoesOut():
            assert truth.after(move).outcome.winners == (truth.deal.turn,)
        case reasons.NothingFits():
            assert (legal, move.card) == ((move,), None)
        case reasons.OnlyMove():
            assert legal == (move,)
            assert move.card is not None
        case reasons.PlayRatherThanWait(left):
            assert len(truth.after(move).hands[truth.deal.turn]) == left
            assert rival.card is None
        case reasons.StopsNextSeat(seat, cards):
            assert (seat, cards) == (truth.next_seat, len(truth.others[seat]))
            assert truth.after(move).turn != seat or truth.after(move).owed
            assert not truth.has_power(rival)
        case reasons.NextSeatDrewOn(seat, suit, times, held):
            assert (seat, suit) == (truth.after(move).turn, truth.left(move))
            assert (times, held) == (truth.draws_on(suit), truth.held(move, suit))
            assert times > truth.draws_on(truth.left(rival))
        case reasons.AvoidsCalledSuit(seat, suit):
            assert seat == truth.after(move).turn
            assert truth.call_stands(suit)
            assert truth.left(rival) == suit != truth.left(move)
        case reasons.LongestSuit(suit, held):
            assert suit == truth.left(move) != truth.left(rival)
            assert held == truth.held(move, suit) == max(truth.held(move, each) for each in SUITS)
            assert held > truth.held(rival, truth.left(rival))
        case reasons.ScarceSuit(suit, unseen, other_suit, other_unseen):
            assert (suit, other_suit) == (truth.left(move), truth.left(rival))
            counts = Counter(card.suit for card in truth.unseen)
            assert counts[suit] == unseen < other_unseen == counts[other_suit]
        case reasons.ShedsPoints(points, other):
            assert truth.scored
            assert other is rival.card
            assert points == move.card.points > other.points
        case reasons.KeepsWild():
            assert is_eight(rival)
            assert not is_eight(move)
        case reasons.KeepsPowerCard(card):
            assert card is rival.card
            assert truth.has_power(rival)
            assert not truth.has_power(move)
        case reasons.KeepsMoreFits(fits, other, other_fits):
            assert other is rival.card
            assert truth.fits(move) == fits > other_fits == truth.fits(rival)
        case reasons.SpendsWild(seat, cards):
            assert truth.scored
            assert cards == len(truth.others[seat]) == truth.fewest
            assert is_eight(move)
            assert not is_eight(rival)
        case reasons.WaitsToKeepWild():
            assert move.card is None
            assert {each.card.rank for each in legal if each.card is not None} == {EIGHT}
        case reasons.WaitsOnSuitDrawnOn(seat, suit, times, held):
            assert move.card is None
            assert not truth.deal.rules.must_play
            assert not truth.deal.owed
            assert (seat, suit) == (truth.next_seat, suit_to_follow(truth.deal))
            assert times == truth.draws_on(suit) > 0
            assert held == truth.held(move, suit) > 0
        case reasons.WaitsToKeepSuit(card):
            assert (move.card, rival.card) == (None, card)
            assert (truth.held(move, card.suit), truth.held(rival, card.suit)) == (1, 0)
        case reasons.NoHurry(fewest):
            assert move.card is None
            assert fewest == truth.fewest > 3
        case _:
            assert reason == reasons.Judgement()


def test_every_reason_is_true_and_sets_its_move_apart():
    seen = Counter()
    chance = Random(8)
    for terms in TABLES * 12:
        match, log = new_match(terms, 0, shuffler(chance)), []
        while match.deal.outcome is None:
            view, truth = seat_view(match, match.deal.turn), Truth(match, log)
            advice = advise(view)
            claims = [(advice.reason, advice.move, advice.instead_of)]
            # Any pair of moves, so that the check holds whatever the weights prefer.
            if len(view.legal) > 1 and len(view.hand) > 1:
                move, rival = chance.sample(view.legal, 2)
                claims.append((explain(view, move, rival), move, rival))
            for reason, move, rival in claims:
                check(reason, truth, view.legal, move, rival)
                seen[type(reason)] += 1
            made = chance.choice([expert_player, normal_player, normal_player, random_player])(view, chance)
            log.append((match.deal, made))
            match, _ = apply(match, made, shuffler(chance))
    assert set(seen) == set(get_args(reasons.Reason)) - ONLY_UNDER_OTHER_RULES
