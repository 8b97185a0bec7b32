"""The network's inputs: one row of bytes for the position that each move would leave.

Suits go in a canonical order, the suit to follow and then the longest held, so each pattern is learned once.
A set of cards is a tally: an integer with two bits a card, since two packs can put a card there twice.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from engine.ai.reading import EIGHTS, Notes, Reading, Sign
from engine.ai.stakes import MOST_WORTH, Stakes, stakes_for
from engine.cards import ACE, EIGHT, KING, PACK, QUEEN, SUITS, TWO, Card, Suit
from engine.moves import DRAW, PASS, Move
from engine.rules import MAX_SEATS, MIN_SEATS, Blocked, Rules, packs_for
from engine.view import SeatView

POWER_RANKS = (ACE, TWO, QUEEN)
_SUIT_BITS = 2 * KING
_ONE_SUIT = (1 << _SUIT_BITS) - 1
_RANK_BIT = {rank: 1 << 2 * (rank - ACE) for rank in range(ACE, KING + 1)}
_EVERY_RANK = sum(_RANK_BIT.values())
# Eights have no suit in play, so they are counted above the four suits.
_CARD_BIT = {card: 1 << (EIGHTS * _SUIT_BITS if card.rank == EIGHT else 2 * card.index) for card in PACK}
_WHOLE_PACK = sum(_CARD_BIT.values())
_SHIFTS = tuple(suit * _SUIT_BITS for suit in SUITS)
_OTHER_SUITS = {suit: tuple(other for other in SUITS if other is not suit) for suit in SUITS}
_NOBODY = Notes(0)


class _Holding:
    """The cards of one suit in a tally."""

    __slots__ = ("count", "inputs", "order", "points", "ranks")

    def __init__(self, tally: int, power_cards: bool) -> None:
        cards = [card for card in PACK[:KING] for _ in range(tally >> 2 * card.index & 3)]
        points = [card.points for card in cards] or [0]
        self.count = len(cards)
        self.points = sum(points)
        self.ranks = (tally | tally >> 1) & _EVERY_RANK
        self.order = -(self.count << 8 | self.points)
        powers = [power_cards and self.ranks & _RANK_BIT[rank] > 0 for rank in POWER_RANKS]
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
        self._power_cards = power_cards = terms.rules.power_cards
        self._hand = _tally(view.hand)
        self._held, self._eights = _split(self._hand, power_cards)
        unseen_tally = _WHOLE_PACK * packs_for(terms.seats) - self._hand - _tally(public.discard)
        unseen, unseen_eights = _split(unseen_tally, power_cards)
        self._unseen = unseen

        places = _watched_places(terms.seats, public.direction)
        watched = [reading.notes[(view.seat + place) % terms.seats] if place else _NOBODY for place in places]
        following, second, previous = watched
        counts = [holding.count for holding in unseen]
        counts.append(unseen_eights)
        lacks = _chances_of_lacking(following, counts)
        self._suit_inputs = [
            bytes((counts[suit], unseen[suit].points, lacks[suit]))
            + _sign_inputs(following.room[suit], following.signs[suit], following.last_points[suit])
            + _sign_inputs(second.room[suit], second.signs[suit], second.last_points[suit])
            + _sign_inputs(previous.room[suit], previous.signs[suit], previous.last_points[suit])
            for suit in range(EIGHTS)
        ]
        others = sizes[: view.seat] + sizes[view.seat + 1 :]
        self._table_inputs = b"".join(
            (
                _rule_inputs(terms.rules, terms.seats),
                _stake_inputs(stakes_for(public, view.seat), places),
                *[_seat_inputs(seat.size, seat.room[EIGHTS], seat.draws, seat.surprises) for seat in watched],
                _stock_inputs(public.stock_size),
                _steps(min(others), 3),
                _steps(unseen_eights, 3),
                bytes((lacks[EIGHTS], sum(others), min(len(public.discard), 40), min(public.turn_count, 80))),
            )
        )

    def after(self, move: Move) -> bytes:
        view = self._view
        public = view.public
        held, eights, size = self._held, self._eights, len(view.hand)
        if (card := move.card) is None:
            rank, to_follow = public.top.rank, public.suit_to_follow
            turn = (move is DRAW, move is PASS, min(view.drawn, 3), public.idle_passes, 0, 0, 0, public.owed)
        else:
            rank, to_follow = card.rank, card.suit if move.call is None else move.call
            size -= 1
            if rank == EIGHT:
                eights -= 1
            else:
                held = held.copy()
                left = self._hand - _CARD_BIT[card] >> _SHIFTS[card.suit] & _ONE_SUIT
                held[card.suit] = _holding(left, self._power_cards)
            power = rank if self._power_cards else 0
            turn = (False, False, 0, 0, power == ACE, power == TWO, power == QUEEN, public.owed)
        return b"".join(
            (self._table_inputs, bytes(turn), _steps(size, 7), _steps(eights, 3))
        ) + self._card_inputs(held, rank, to_follow)

    def _card_inputs(self, held: list[_Holding], rank: int, to_follow: Suit) -> bytes:
        """The hand and the unseen cards suit by suit, and how they connect by rank."""
        clubs, diamonds, hearts, spades = held[0].ranks, held[1].ranks, held[2].ranks, held[3].ranks
        ranks = clubs | diamonds | hearts | spades
        paired = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
        top, followers = _RANK_BIT[rank], held[to_follow].ranks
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
        links += (points >> 2, suits, answerable, switches, ranks.bit_count(), fits, rank == EIGHT)
        parts.append(bytes(links))
        return b"".join(parts)


def _tally(cards: Iterable[Card]) -> int:
    return sum(map(_CARD_BIT.__getitem__, cards))


def _split(tally: int, power_cards: bool) -> tuple[list[_Holding], int]:
    """The four suits of a tally, and its number of eights."""
    suits = [_holding(tally >> shift & _ONE_SUIT, power_cards) for shift in _SHIFTS]
    return suits, tally >> EIGHTS * _SUIT_BITS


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
def _seat_inputs(size: int, eight_room: int, draws: int, surprises: int) -> bytes:
    signs = (eight_room > 0, min(eight_room, 7), min(draws, 8), surprises > 0, min(surprises, 3))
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
            rules.power_cards,
            rules.twos_stack,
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
