"""The network's inputs: one row of bytes for the position that each move would leave.

Suits go in a canonical order, the suit to follow and then the longest held, so each pattern is learned once.
A set of cards is a tally: an integer with two bits a card, since two packs can put a card there twice.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from engine.ai.reading import WILDS, Notes, Reading, Sign
from engine.ai.stakes import MOST_WORTH, Stakes, stakes_for
from engine.cards import ACE, KING, PACK, SUITS, Card, Suit
from engine.effects import Effect
from engine.moves import DRAW, PASS, Move
from engine.presets import CLASSIC
from engine.roles import Roles
from engine.rules import MAX_SEATS, MIN_SEATS, Blocked, Rules
from engine.view import SeatView

_POWERS = (Effect.REVERSE, Effect.DRAW_2, Effect.SKIP)
_SUIT_BITS = 2 * KING
_ONE_SUIT = (1 << _SUIT_BITS) - 1
_RANK_BIT = {rank: 1 << 2 * (rank - ACE) for rank in range(ACE, KING + 1)}
_EVERY_RANK = sum(_RANK_BIT.values())
# Wild cards have no suit in play, so they are counted above the four suits.
# They are the same in every rule set that the expert knows.
_WILD = CLASSIC.roles.wild
_CARD_BIT = {card: 1 << (WILDS * _SUIT_BITS if card in _WILD else 2 * card.index) for card in PACK}
_WHOLE_PACK = sum(_CARD_BIT.values())
_SHIFTS = tuple(suit * _SUIT_BITS for suit in SUITS)
_OTHER_SUITS = {suit: tuple(other for other in SUITS if other is not suit) for suit in SUITS}
_NOBODY = Notes(0)


class _Holding:
    """The cards of one suit in a tally."""

    __slots__ = ("count", "inputs", "order", "points", "ranks")

    def __init__(self, tally: int, roles: Roles) -> None:
        cards = [card for card in PACK[:KING] for _ in range(tally >> 2 * card.index & 3)]
        points = [card.points for card in cards] or [0]
        self.count = len(cards)
        self.points = sum(points)
        self.ranks = (tally | tally >> 1) & _EVERY_RANK
        self.order = -(self.count << 8 | self.points)
        powers = [any(roles.effect[card] is power for card in cards) for power in _POWERS]
        self.inputs = _steps(self.count, 4) + bytes((self.points, points[0], points[-1], *powers))


_holding = lru_cache(maxsize=1 << 12)(_Holding)


def rows(view: SeatView, reading: Reading, moves: Sequence[Move]) -> list[bytes]:
    position = _Position(view, reading)
    return [position.after(move) for move in moves]


class _Position:
    """Everything that is the same whichever move is made."""

    def __init__(self, view: SeatView, reading: Reading) -> None:
        public = view.public
        terms, sizes = public.terms, public.hand_sizes
        self._view = view
        self._roles = roles = view.roles
        self._hand = _tally(view.hand)
        self._held, self._wilds = _split(self._hand, roles)
        unseen_tally = _WHOLE_PACK * terms.rules.packs(terms.seats) - self._hand - _tally(public.discard)
        unseen, unseen_wilds = _split(unseen_tally, roles)
        self._unseen = unseen

        places = _watched_places(terms.seats, public.direction)
        watched = [reading.notes[(view.seat + place) % terms.seats] if place else _NOBODY for place in places]
        following, second, previous = watched
        counts = [holding.count for holding in unseen]
        counts.append(unseen_wilds)
        lacks = _chances_of_lacking(following, counts)
        self._suit_inputs = [
            bytes((counts[suit], unseen[suit].points, lacks[suit]))
            + _sign_inputs(following.room[suit], following.signs[suit], following.last_points[suit])
            + _sign_inputs(second.room[suit], second.signs[suit], second.last_points[suit])
            + _sign_inputs(previous.room[suit], previous.signs[suit], previous.last_points[suit])
            for suit in range(WILDS)
        ]
        others = sizes[: view.seat] + sizes[view.seat + 1 :]
        self._table_inputs = b"".join(
            (
                _rule_inputs(terms.rules, terms.seats),
                _stake_inputs(stakes_for(public, view.seat), places),
                *[_seat_inputs(seat.size, seat.room[WILDS], seat.draws, seat.surprises) for seat in watched],
                _stock_inputs(public.stock_size),
                _steps(min(others), 3),
                _steps(unseen_wilds, 3),
                bytes((lacks[WILDS], sum(others), min(len(public.discard), 40), min(public.turn_count, 80))),
            )
        )

    def after(self, move: Move) -> bytes:
        view = self._view
        public = view.public
        held, wilds, size = self._held, self._wilds, len(view.hand)
        if (card := move.card) is None:
            card, to_follow = public.top, public.suit_to_follow
            turn: tuple[int, ...] = (
                move is DRAW,
                move is PASS,
                min(view.drawn, 3),
                public.idle_passes,
                0,
                0,
                0,
                public.owed,
            )
        else:
            to_follow = card.suit if move.call is None else move.call
            size -= 1
            if card in _WILD:
                wilds -= 1
            else:
                held = held.copy()
                left = self._hand - _CARD_BIT[card] >> _SHIFTS[card.suit] & _ONE_SUIT
                held[card.suit] = _holding(left, self._roles)
            effect = self._roles.effect[card]
            turn = (False, False, 0, 0, *[effect is power for power in _POWERS], public.owed)
        return b"".join(
            (self._table_inputs, bytes(turn), _steps(size, 7), _steps(wilds, 3))
        ) + self._card_inputs(held, card, to_follow)

    def _card_inputs(self, held: list[_Holding], top_card: Card, to_follow: Suit) -> bytes:
        """The hand and the unseen cards suit by suit, and how they connect by rank."""
        clubs, diamonds, hearts, spades = held[0].ranks, held[1].ranks, held[2].ranks, held[3].ranks
        ranks = clubs | diamonds | hearts | spades
        paired = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
        top, followers = _RANK_BIT[top_card.rank], held[to_follow].ranks
        parts: list[bytes] = []
        links: list[int] = []
        points = suits = answerable = switches = 0
        for suit in (to_follow, *sorted(_OTHER_SUITS[to_follow], key=lambda suit: held[suit].order)):
            own, unseen = held[suit], self._unseen[suit]
            parts += (own.inputs, self._suit_inputs[suit])
            matched = (unseen.ranks & ranks).bit_count()
            switch = unseen.ranks & top > 0
            links += (
                (own.ranks & paired).bit_count(),
                (own.ranks & followers).bit_count(),
                own.ranks & top > 0,
                switch,
                matched,
            )
            switches += switch
            points += own.points
            if own.count:
                suits += 1
                answerable += unseen.count
            else:
                answerable += matched
        fits = followers > 0 or ranks & top > 0
        links += (points >> 2, suits, answerable, switches, ranks.bit_count(), fits, top_card in _WILD)
        parts.append(bytes(links))
        return b"".join(parts)


def _tally(cards: Iterable[Card]) -> int:
    return sum(map(_CARD_BIT.__getitem__, cards))


def _split(tally: int, roles: Roles) -> tuple[list[_Holding], int]:
    """The four suits of a tally, and its number of wilds."""
    suits = [_holding(tally >> shift & _ONE_SUIT, roles) for shift in _SHIFTS]
    return suits, tally >> WILDS * _SUIT_BITS


def _chances_of_lacking(notes: Notes, unseen: list[int]) -> list[int]:
    """For each kind, roughly the percentage chance that a seat holds none."""
    pool = sum([count for count, room in zip(unseen, notes.room, strict=True) if room]) or 1
    return [int(100 * (1 - count / pool) ** room) for count, room in zip(unseen, notes.room, strict=True)]


@cache
def _watched_places(seats: int, direction: int) -> tuple[int, int, int]:
    """How far round the table the next, second and previous seats are, or 0 if a small table has none."""
    return direction % seats, 2 * direction % seats * (seats > 3), -direction % seats * (seats > 2)


@cache
def _steps(count: int, steps: int) -> bytes:
    """A count, with a flag for each of its first steps, where one more or less matters most."""
    return bytes((count, *(count > step for step in range(steps))))


@cache
def _sign_inputs(room: int, sign: Sign, last_points: int) -> bytes:
    return bytes((room > 0, min(room, 6), last_points, *(sign is each for each in Sign if each)))


@lru_cache(maxsize=1 << 13)
def _seat_inputs(size: int, wild_room: int, draws: int, surprises: int) -> bytes:
    signs = (wild_room > 0, min(wild_room, 7), min(draws, 8), surprises > 0, min(surprises, 3))
    return _steps(size, 6) + bytes(signs)


@cache
def _stock_inputs(size: int) -> bytes:
    return bytes((min(size, 45), *(size > few for few in (0, 1, 3, 6, 12))))


@cache
def _rule_inputs(rules: Rules, seats: int) -> bytes:
    return bytes(
        (
            *(seats > fewer for fewer in range(MIN_SEATS, MAX_SEATS)),
            rules.must_play,
            rules.draw_limit != 1,
            rules.draw_limit is None,
            rules.blocked is Blocked.NO_WINNER,
            bool(rules.roles.powerful),
            rules.stacking,
        )
    )


@lru_cache(maxsize=2048)
def _stake_inputs(stakes: Stakes, places: tuple[int, int, int]) -> bytes:
    """What a small, an ordinary and a large win by each seat is worth. It stands in for the scores."""
    gains = [stakes.ordinary_gain * quarters // 4 for quarters in (1, 2, 4, 7, 12)]
    worths = [stakes.worth(stakes.sole_gain(0, gain)) for gain in gains]
    for place in places:
        worths += [stakes.worth(stakes.sole_gain(place, gain)) if place else 0 for gain in gains[::2]]
    return bytes([round((worth + MOST_WORTH) * 50) for worth in worths])
