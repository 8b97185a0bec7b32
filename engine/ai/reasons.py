"""Why the coach advises a move: facts that the seat could know, with the wording left to the bot.

A reason is true of the position, and sets the move apart from the one it is compared with. It is the clearest
such fact, not a trace of the network. Counts of a suit leave out wild cards. A card is unseen if it is neither in
the seat's hand nor in the discard.
"""

from msgspec import Struct

from engine.cards import Card, Suit


class GoesOut(Struct, frozen=True):
    """It is your last card, so it wins the deal."""


class NothingFits(Struct, frozen=True):
    """Nothing in your hand can be played, so this is your only move."""


class OnlyMove(Struct, frozen=True):
    """It is your only card that fits, and you may neither draw nor pass."""


class PlayRatherThanWait(Struct, frozen=True):
    """Playing now takes your hand down to {left}."""

    left: int


class StopsNextSeat(Struct, frozen=True):
    """{seat} holds only {cards}, and this power card keeps them from an ordinary turn next."""

    seat: int
    cards: int


class NextSeatDrewOn(Struct, frozen=True):
    """{seat} drew on {suit} {times} times and has not played it since, and you will still hold {held}."""

    seat: int
    suit: Suit
    times: int
    held: int


class AvoidsCalledSuit(Struct, frozen=True):
    """{seat} called {suit} and has not played it or drawn on it since, so leave them another suit."""

    seat: int
    suit: Suit


class LongestSuit(Struct, frozen=True):
    """It leaves {suit} to follow, and you will still hold {held}, as many as of any suit."""

    suit: Suit
    held: int


class ScarceSuit(Struct, frozen=True):
    """It leaves {suit} to follow, with {unseen} of them unseen against {other_unseen} of {other_suit}."""

    suit: Suit
    unseen: int
    other_suit: Suit
    other_unseen: int


class ShedsPoints(Struct, frozen=True):
    """It sheds {points} points, and {other} would shed fewer."""

    points: int
    other: Card


class KeepsWild(Struct, frozen=True):
    """It saves your wild card, which fits on any card later."""


class KeepsPowerCard(Struct, frozen=True):
    """It saves your {card}, a power card, for later."""

    card: Card


class KeepsMoreFits(Struct, frozen=True):
    """Wild cards aside, what you keep fits on {fits} unseen cards, against {other_fits} if you play {other}."""

    fits: int
    other: Card
    other_fits: int


class SpendsWild(Struct, frozen=True):
    """{seat} holds {cards}, and if they go out first this wild card would give them 50 points."""

    seat: int
    cards: int


class WaitsToKeepWild(Struct, frozen=True):
    """Only a wild card fits, and it is worth saving because it fits on any card later."""


class WaitsOnSuitDrawnOn(Struct, frozen=True):
    """{seat} drew on {suit} {times} times; by holding back you leave them that suit and keep your {held}."""

    seat: int
    suit: Suit
    times: int
    held: int


class WaitsToKeepSuit(Struct, frozen=True):
    """{card} is your last card of its suit, and holding it back keeps an answer to that suit."""

    card: Card


class NoHurry(Struct, frozen=True):
    """Everyone else holds at least {fewest} cards, so there is time to keep more cards to choose from."""

    fewest: int


class CountsDown(Struct, frozen=True):
    """It is your last card, so your number goes down to {number}."""

    number: int


class ShedsLastCard(Struct, frozen=True):
    """This card cannot go out, so you swap it for one from the stock."""


class AnswersDraw(Struct, frozen=True):
    """It spares you drawing {owed}."""

    owed: int


class KeepsDrawOwed(Struct, frozen=True):
    """Your other cards of that rank would cancel the {owed} that the next seat owes."""

    owed: int


class PlaysTwice(Struct, frozen=True):
    """You move again after it, and {follower} fits on it."""

    follower: Card


class StartsRun(Struct, frozen=True):
    """You hold {cards} of that rank, and can play them all in this turn."""

    cards: int


class RuleOfThumb(Struct, frozen=True):
    """No one fact decides it, and it is what `normal` would play."""


class Judgement(Struct, frozen=True):
    """No one fact decides it, but the expert rates this above the other moves."""


Reason = (
    GoesOut
    | NothingFits
    | OnlyMove
    | PlayRatherThanWait
    | StopsNextSeat
    | NextSeatDrewOn
    | AvoidsCalledSuit
    | LongestSuit
    | ScarceSuit
    | ShedsPoints
    | KeepsWild
    | KeepsPowerCard
    | KeepsMoreFits
    | SpendsWild
    | WaitsToKeepWild
    | WaitsOnSuitDrawnOn
    | WaitsToKeepSuit
    | NoHurry
    | CountsDown
    | ShedsLastCard
    | AnswersDraw
    | KeepsDrawOwed
    | PlaysTwice
    | StartsRun
    | RuleOfThumb
    | Judgement
)
