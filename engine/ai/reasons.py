"""Why the coach advises a move: facts that the seat could know, with the wording left to the bot.

A reason is true of the position, and sets the move apart from the one it is compared with. It is the clearest
such fact, not a trace of the network. Counts of a suit leave out eights. A card is unseen if it is neither in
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


class KeepsEight(Struct, frozen=True):
    """It saves your eight, which fits on any card later."""


class KeepsPowerCard(Struct, frozen=True):
    """It saves your {card}, a power card, for later."""

    card: Card


class KeepsMoreFits(Struct, frozen=True):
    """Eights aside, what you keep fits on {fits} unseen cards, against {other_fits} if you play {other}."""

    fits: int
    other: Card
    other_fits: int


class SpendsEight(Struct, frozen=True):
    """{seat} holds {cards}, and if they go out first this eight would give them 50 points."""

    seat: int
    cards: int


class WaitsToKeepEight(Struct, frozen=True):
    """Only an eight fits, and it is worth saving because it fits on any card later."""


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
    | KeepsEight
    | KeepsPowerCard
    | KeepsMoreFits
    | SpendsEight
    | WaitsToKeepEight
    | WaitsOnSuitDrawnOn
    | WaitsToKeepSuit
    | NoHurry
    | Judgement
)
