"""A run of deals: to a target score, or a fixed number of them."""

from msgspec import Struct
from msgspec.structs import replace

from engine import turns
from engine.cards import Shuffler
from engine.deal import Deal, new_deal
from engine.events import CountedDown, Events
from engine.moves import Illegal, IllegalMoveError, Move
from engine.rules import PRACTICE_DEAL, Terms
from engine.scoring import countdown_gains, merit


class Match(Struct, frozen=True):
    terms: Terms
    deal: Deal
    dealer: int
    # Deals count from 1. The practice deal comes before them.
    deal_number: int
    scores: tuple[int, ...]
    # What each seat gained in each scored deal so far. In Countdown each going-out counts as one.
    gains: tuple[tuple[int, ...], ...] = ()
    # None until the match is over. Empty if a fixed number of deals left no winner.
    winners: tuple[int, ...] | None = None


def new_match(terms: Terms, dealer: int, shuffle: Shuffler) -> Match:
    deal = new_deal(terms.rules, terms.seats, dealer, shuffle, practice=terms.practice)
    return Match(terms, deal, dealer, PRACTICE_DEAL if terms.practice else 1, (0,) * terms.seats)


def later_deal(
    terms: Terms, first_dealer: int, gains: tuple[tuple[int, ...], ...], shuffle: Shuffler
) -> Match:
    """The start of the deal that follows these scored ones, with no need to have played them."""
    dealer = (first_dealer + len(gains) + terms.practice) % terms.seats
    scores = tuple(map(sum, zip((0,) * terms.seats, *gains, strict=True)))
    deal = new_deal(terms.rules, terms.seats, dealer, shuffle)
    return Match(terms, deal, dealer, len(gains) + 1, scores, gains)


def apply(match: Match, move: Move, shuffle: Shuffler) -> tuple[Match, Events]:
    """Return the match after a move and what became public, or raise IllegalMoveError."""
    deal, events = turns.apply(match.deal, move, shuffle)
    outcome, terms = deal.outcome, match.terms
    match = replace(match, deal=deal)
    if deal.numbers:
        for event in events:
            if isinstance(event, CountedDown):
                match = _scored(match, countdown_gains(event.seat, terms.seats))
    if outcome is None or match.deal_number == PRACTICE_DEAL:
        return match, events
    match = _scored(match, outcome.gains)
    if terms.single_deal:
        return replace(match, winners=outcome.winners), events
    if deal.numbers:
        return replace(match, winners=outcome.winners if len(outcome.winners) == 1 else ()), events
    return replace(match, winners=_winner(match)), events


def _scored(match: Match, gains: tuple[int, ...]) -> Match:
    scores = tuple(score + gain for score, gain in zip(match.scores, gains, strict=True))
    return replace(match, scores=scores, gains=(*match.gains, gains))


def next_deal(match: Match, shuffle: Shuffler) -> Match:
    if match.winners is not None:
        raise IllegalMoveError(Illegal.MATCH_OVER)
    if match.deal.outcome is None:
        raise IllegalMoveError(Illegal.DEAL_NOT_OVER)
    dealer = (match.dealer + 1) % match.terms.seats
    deal = new_deal(match.terms.rules, match.terms.seats, dealer, shuffle)
    return replace(match, deal=deal, dealer=dealer, deal_number=match.deal_number + 1)


def _winner(match: Match) -> tuple[int, ...] | None:
    terms = match.terms
    merits = [merit(terms.rules, score) for score in match.scores]
    sole_leader = (merits.index(max(merits)),) if merits.count(max(merits)) == 1 else ()
    if terms.is_last(match.deal_number):
        return sole_leader
    return sole_leader if sole_leader and terms.target and max(match.scores) >= terms.target else None
