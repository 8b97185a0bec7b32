"""What a seat can do, and the reasons it may be refused."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import permutations

from engine.cards import CARDS, PACK, SUITS, Card, Suit
from engine.rules import MAX_SEATS


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """DRAW, PASS, DONE, or the result of `play`, `last_card` or `catch`. Like cards, each move exists once."""

    code: str
    card: Card | None = None
    call: Suit | None = None
    # A shout is a move out of turn, so it names who makes it, and whose last card it is about.
    by: int | None = None
    about: int | None = None

    def __repr__(self) -> str:
        return self.code

    def __reduce__(self) -> tuple[Callable[[str], "Move"], tuple[str]]:
        return parse_move, (self.code,)


DRAW = Move("draw")
PASS = Move("pass")
DONE = Move("done")
_PLAYS: dict[tuple[Card, Suit | None], Move] = {
    **{(card, None): Move(card.code, card) for card in CARDS},
    **{(card, suit): Move(f"{card.code}>{suit.letter}", card, suit) for card in PACK for suit in SUITS},
}
_CALLS = [Move(f"last{seat}", by=seat, about=seat) for seat in range(MAX_SEATS)]
_CATCHES = {
    (by, seat): Move(f"{by}catch{seat}", by=by, about=seat) for by, seat in permutations(range(MAX_SEATS), 2)
}
MOVES = {move.code: move for move in (DRAW, PASS, DONE, *_PLAYS.values(), *_CALLS, *_CATCHES.values())}


def play(card: Card, call: Suit | None = None) -> Move:
    return _PLAYS[card, call]


def last_card(seat: int) -> Move:
    return _CALLS[seat]


def catch(by: int, seat: int) -> Move:
    return _CATCHES[by, seat]


def parse_move(code: str) -> Move:
    """Read ``7H``, ``8C>H`` (a wild card calling hearts), ``draw``, ``pass``, ``done``, ``last2`` or ``0catch2``."""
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
    CALLS_NOTHING = auto()
    DRAW_OWED = auto()
    NOTHING_TO_DRAW = auto()
    NO_MORE_DRAWS = auto()
    MUST_PLAY_OR_DRAW = auto()
    SAME_RANK_OR_DONE = auto()
    NOTHING_PLAYED = auto()
    NOTHING_TO_CALL = auto()
    NOBODY_TO_CATCH = auto()


class IllegalMoveError(Exception):
    def __init__(self, reason: Illegal) -> None:
        super().__init__(reason.name)
        self.reason = reason
