"""The reason for `normal`'s move, for hints under rules that the expert does not know."""

from engine.ai import reasons
from engine.ai.normal import Choice, Point, followers, owed_after_run, run_length
from engine.ai.reasons import Reason
from engine.ai.simple import suit_lengths
from engine.cards import JOKER, Card
from engine.effects import Effect
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView


def explain_choice(view: SeatView, choice: Choice) -> Reason:
    card, public = choice.move.card, view.public
    if card is None:
        return reasons.KeepsDrawOwed(owed_after_run(view)) if view.run else reasons.NothingFits()
    if len(view.hand) == 1:
        return _for_last_card(view, card)
    if public.owed and not view.run:
        return reasons.AnswersDraw(public.owed)
    if choice.rival is None or choice.rival.card is None or view.run:
        return reasons.PlayRatherThanWait(len(view.hand) - 1)
    return _over_another(view, choice, card, choice.rival.card) or reasons.RuleOfThumb()


def _for_last_card(view: SeatView, card: Card) -> Reason:
    public = view.public
    if view.roles.effect[card] is Effect.AGAIN:
        return reasons.ShedsLastCard()
    goes_on = public.numbers and public.numbers[view.seat] > 1 and public.deal_number != PRACTICE_DEAL
    return reasons.CountsDown(public.numbers[view.seat] - 1) if goes_on else reasons.GoesOut()


def _over_another(view: SeatView, choice: Choice, card: Card, other: Card) -> Reason | None:
    public, roles, terms = view.public, view.roles, view.public.terms
    # In a run, the last card sets the suit and the effects add up.
    alone = not terms.rules.runs or run_length(view, card) == 1
    match choice.point:
        case Point.KEEP_WILD_CARDS:
            return reasons.KeepsWild()
        case Point.PLAY_TWICE:
            return reasons.PlaysTwice(followers(view, card)[0]) if alone else None
        case Point.STOP_NEIGHBOUR:
            return reasons.StopsNextSeat(public.next_seat, public.hand_sizes[public.next_seat])
        case Point.KEEP_POWER_CARDS if alone or other.rank != card.rank:
            return reasons.KeepsPowerCard(other)
        case Point.SHED_POINTS if not terms.is_last(1) and public.deal_number != PRACTICE_DEAL:
            return reasons.ShedsPoints(roles.points[card], other)
    if not alone:
        # A wild card of the same rank would end the run.
        of_rank = sum(each.rank == card.rank for each in view.hand)
        return reasons.StartsRun(of_rank) if run_length(view, card) == of_rank else None
    if card is JOKER:
        return None
    held, suit = suit_lengths(view), card.suit if choice.move.call is None else choice.move.call
    held[card.suit] -= card not in roles.wild
    return reasons.LongestSuit(suit, held[suit]) if 0 < held[suit] == max(held.values()) else None
