"""The three things a seat can do, and the reasons it may be refused."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine.cards import EIGHT, PACK, SUITS, Card, Suit


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """DRAW, PASS or the result of `play`. Like cards, each move exists once."""

    code: str
    card: Card | None = None
    call: Suit | None = None

    def __repr__(self) -> str:
        return self.code

    def __reduce__(self) -> tuple[Callable[[str], "Move"], tuple[str]]:
        return parse_move, (self.code,)


DRAW = Move("draw")
PASS = Move("pass")
_PLAYS = {(card, None): Move(card.code, card) for card in PACK} | {
    (card, suit): Move(f"{card.code}>{suit.letter}", card, suit)
    for card in PACK
    if card.rank == EIGHT
    for suit in SUITS
}
MOVES = {move.code: move for move in (DRAW, PASS, *_PLAYS.values())}


def play(card: Card, call: Suit | None = None) -> Move:
    """The move that plays a card. Only an eight can call a suit."""
    return _PLAYS[card, call]  # type: ignore[index]


def parse_move(code: str) -> Move:
    """Read ``7H``, ``8C>H`` (an eight calling hearts), ``draw`` or ``pass``."""
    try:
        return MOVES[code]
    except KeyError:
        raise ValueError(f"{code!r} is not a move") from None


class Illegal(Enum):
    DEAL_OVER = auto()
    DEAL_NOT_OVER = auto()
    MATCH_OVER = auto()
    NOT_HELD = auto()
    DOES_NOT_FIT = auto()
    CALL_NEEDED = auto()
    LAST_EIGHT_CALLS_NOTHING = auto()
    FACING_TWOS = auto()
    NOTHING_TO_DRAW = auto()
    NO_MORE_DRAWS = auto()
    MUST_PLAY_OR_DRAW = auto()


class IllegalMoveError(Exception):
    def __init__(self, reason: Illegal) -> None:
        super().__init__(reason.name)
        self.reason = reason
