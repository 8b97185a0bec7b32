"""A run of deals: to a target score, or a fixed number of them."""

from msgspec import Struct
from msgspec.structs import replace

from engine import deal as deals
from engine.cards import Shuffler
from engine.deal import Deal
from engine.events import Events
from engine.moves import Illegal, IllegalMoveError, Move
from engine.rules import PRACTICE_DEAL, Terms


class Match(Struct, frozen=True):
    terms: Terms
    deal: Deal
    dealer: int
    # Deals count from 1. The practice deal comes before them.
    deal_number: int
    scores: tuple[int, ...]
    # What each seat gained in each scored deal so far.
    gains: tuple[tuple[int, ...], ...] = ()
    # None until the match is over. Empty if a fixed number of deals left no winner.
    winners: tuple[int, ...] | None = None


def new_match(terms: Terms, dealer: int, shuffle: Shuffler) -> Match:
    deal = deals.new_deal(terms.rules, terms.seats, dealer, shuffle)
    return Match(terms, deal, dealer, PRACTICE_DEAL if terms.practice else 1, (0,) * terms.seats)


def later_deal(
    terms: Terms, first_dealer: int, gains: tuple[tuple[int, ...], ...], shuffle: Shuffler
) -> Match:
    """The start of the deal that follows these scored ones, with no need to have played them."""
    dealer = (first_dealer + len(gains) + terms.practice) % terms.seats
    scores = tuple(map(sum, zip((0,) * terms.seats, *gains, strict=True)))
    deal = deals.new_deal(terms.rules, terms.seats, dealer, shuffle)
    return Match(terms, deal, dealer, len(gains) + 1, scores, gains)


def apply(match: Match, move: Move, shuffle: Shuffler) -> tuple[Match, Events]:
    """Return the match after a move by the seat on turn and what became public, or raise IllegalMoveError."""
    deal, events = deals.apply(match.deal, move, shuffle)
    if deal.outcome is None or match.deal_number == PRACTICE_DEAL:
        return replace(match, deal=deal), events
    gains = deal.outcome.gains
    scores = tuple(score + gain for score, gain in zip(match.scores, gains, strict=True))
    winners = deal.outcome.winners if match.terms.single_deal else _winner(match, scores)
    return replace(match, deal=deal, scores=scores, gains=(*match.gains, gains), winners=winners), events


def next_deal(match: Match, shuffle: Shuffler) -> Match:
    if match.winners is not None:
        raise IllegalMoveError(Illegal.MATCH_OVER)
    if match.deal.outcome is None:
        raise IllegalMoveError(Illegal.DEAL_NOT_OVER)
    dealer = (match.dealer + 1) % match.terms.seats
    deal = deals.new_deal(match.terms.rules, match.terms.seats, dealer, shuffle)
    return replace(match, deal=deal, dealer=dealer, deal_number=match.deal_number + 1)


def _winner(match: Match, scores: tuple[int, ...]) -> tuple[int, ...] | None:
    best, terms = max(scores), match.terms
    sole_leader = (scores.index(best),) if scores.count(best) == 1 else ()
    if terms.is_last(match.deal_number):
        return sole_leader
    return sole_leader if sole_leader and terms.target is not None and best >= terms.target else None
