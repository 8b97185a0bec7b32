"""Why the coach advises a move: facts that the seat could know, with the wording left to the bot.

A reason is true of the position, and sets the move apart from the one it is compared with. It is the clearest
such fact, not a trace of the network. A card is unseen if it is neither in the seat's hand nor in the discard.
"""

from msgspec import Struct

from engine.cards import Card, Cards, Suit


class Fact(Struct, frozen=True):
    pass


class GoesOut(Fact, frozen=True):
    """It is your last card, so it wins the deal."""


class CountsDown(Fact, frozen=True):
    """It is your last card, so your number goes down to {number}."""

    number: int


class ShedsLastCard(Fact, frozen=True):
    """This card cannot go out, so you swap it for one from the stock."""


class NothingFits(Fact, frozen=True):
    """Nothing in your hand can be played, so this is your only move."""


class OnlyMove(Fact, frozen=True):
    """It is your only card that fits, and you may neither draw nor pass."""


class SureWin(Fact, frozen=True):
    """You win the deal from here, whatever the others hold. {wild} is all that you keep, if it is given."""

    wild: Card | None = None


class BlocksWin(Fact, frozen=True):
    """After the other move {seat} would be sure to win the deal."""

    seat: int


class AnswersDraw(Fact, frozen=True):
    """It spares you drawing {owed}."""

    owed: int


class MakesDraw(Fact, frozen=True):
    """{seat} must draw {cards}, unless they {may_answer}."""

    seat: int
    cards: int
    may_answer: bool


class KeepsFromPlaying(Fact, frozen=True):
    """{seat} holds only {cards}, and will not be the next to play."""

    seat: int
    cards: int


class Skips(Fact, frozen=True):
    """{seat} loses a turn."""

    seat: int


class PlaysTwice(Fact, frozen=True):
    """You move again after it, and {follower} fits on it."""

    follower: Card


class LongerRun(Fact, frozen=True):
    """It sheds {cards} in this turn."""

    cards: int


class LeavesFewer(Fact, frozen=True):
    """Playing takes your hand down to {left}."""

    left: int


class ShedsPoints(Fact, frozen=True):
    """It sheds {points}, against {other_points} for the other move."""

    points: int
    other_points: int


class SpendsWild(Fact, frozen=True):
    """{seat} holds only {cards}, and if they go out first this wild card counts 50 points against you."""

    seat: int
    cards: int


class KeepsWild(Fact, frozen=True):
    """It saves your wild {card} for when nothing else fits."""

    card: Card


class KeepsAnswer(Fact, frozen=True):
    """It saves your {card} to answer a draw, and a draw card is still unseen."""

    card: Card


class KeepsPowerCard(Fact, frozen=True):
    """It saves your {card}, a power card, for later."""

    card: Card


class KeepsFollower(Fact, frozen=True):
    """It keeps {follower} to play on your {card}, which gives you another move."""

    card: Card
    follower: Card


class KeepsSuit(Fact, frozen=True):
    """It keeps {card}, your only card of its suit that is not wild."""

    card: Card


class KeepsPair(Fact, frozen=True):
    """It keeps {cards} of one rank, to change suit with or, with {runs}, to play in one turn."""

    cards: Cards
    runs: bool


class KeepsMoreFits(Fact, frozen=True):
    """Wild cards aside, you can follow {fits} unseen cards, against {other_fits} after the other move."""

    fits: int
    other_fits: int


class LongerSuit(Fact, frozen=True):
    """It leaves {suit} to follow, and you still hold {cards}, which are all of it that are not wild."""

    suit: Suit
    cards: Cards


class SuitIsHardToChange(Fact, frozen=True):
    """You keep a card of its suit, and {changers} unseen cards have its rank, against {other_changers}."""

    changers: int
    other_changers: int


class KeepsLiveRank(Fact, frozen=True):
    """It keeps {card}, with {mates} unseen cards of its rank to be played on, and sheds one with {other_mates}."""

    card: Card
    mates: int
    other_mates: int


class FreesLoneCard(Fact, frozen=True):
    """It leaves the suit of {card}, your only one of it, and the other move leaves a suit that you have more of."""

    card: Card


class FewerFits(Fact, frozen=True):
    """{seat} could play {fits} of the unseen cards on it, against {other_fits} after the other move."""

    seat: int
    fits: int
    other_fits: int


class SafeFromDraws(Fact, frozen=True):
    """No unseen draw card fits on it, and after the other move {card} could be played against you."""

    card: Card


class DrewOn(Fact, frozen=True):
    """It leaves {suit}, and {seat} drew when they last faced that suit."""

    seat: int
    suit: Suit


class MovedAwayFrom(Fact, frozen=True):
    """It leaves {suit}, and {seat} changed to another suit when they last faced it."""

    seat: int
    suit: Suit


class AvoidsTheirSuit(Fact, frozen=True):
    """{seat} has {called} {suit}, or else played it from their hand, and this leaves another suit."""

    seat: int
    suit: Suit
    called: bool


class DrawsForWild(Fact, frozen=True):
    """{wilds} of the {unseen} unseen cards are wild, and a draw may find one."""

    wilds: int
    unseen: int


class NoHurry(Fact, frozen=True):
    """Everyone else holds at least {fewest} cards, so there is time to draw for a better hand."""

    fewest: int


class Judgement(Fact, frozen=True):
    """No one fact decides it, but the expert rates this above the other move."""


Reason = (
    GoesOut
    | CountsDown
    | ShedsLastCard
    | NothingFits
    | OnlyMove
    | SureWin
    | BlocksWin
    | AnswersDraw
    | MakesDraw
    | KeepsFromPlaying
    | Skips
    | PlaysTwice
    | LongerRun
    | LeavesFewer
    | ShedsPoints
    | SpendsWild
    | KeepsWild
    | KeepsAnswer
    | KeepsPowerCard
    | KeepsFollower
    | KeepsSuit
    | KeepsPair
    | KeepsMoreFits
    | LongerSuit
    | SuitIsHardToChange
    | KeepsLiveRank
    | FreesLoneCard
    | FewerFits
    | SafeFromDraws
    | DrewOn
    | MovedAwayFrom
    | AvoidsTheirSuit
    | DrawsForWild
    | NoHurry
    | Judgement
)
