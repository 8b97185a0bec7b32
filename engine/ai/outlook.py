"""The network's inputs about the table and the other seats, which are the same whichever card is played."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ai.masks import JOKER_BIT, Kit, count, face_values, suit_mask
from engine.ai.reading import CALLED, DID_NOT_FOLLOW, FOLLOWED, LEFT, MOVED_TO, Notes, guess

FURTHER_SEAT_INPUTS = 2 * (20 + 4 * 4)

_Four = tuple[bytes, bytes, bytes, bytes]


class Sight(NamedTuple):
    """What the seat on turn sees. Each `_twice` mask has the cards that are there more than once."""

    seat: int
    direction: int
    hand: int
    hand_twice: int
    size: int
    unseen: int
    unseen_twice: int
    top: int
    call: int
    stock: int
    discard: int
    turns: int
    idle_passes: int
    drawn: int
    owed: int
    runs: bool
    ordinary_hand: int


class Outlook(NamedTuple):
    """The other seats as they come in one direction."""

    following: int
    table: bytes
    suits: _Four
    further: bytes
    further_suits: _Four


def outlook(
    kit: Kit, sight: Sight, notes: Sequence[Notes], stakes: Sequence[bytes], direction: int
) -> Outlook:
    seats, seat, once, twice = len(notes), sight.seat, sight.unseen, sight.unseen_twice
    following, second, previous = (
        (seat + direction) % seats,
        (seat + 2 * direction) % seats,
        (seat - direction) % seats,
    )
    fewest, place, others, lowest_number = 255, 0, 0, 255
    for step in range(1, seats):
        other = notes[(seat + step * direction) % seats]
        others += other.size
        lowest_number = min(lowest_number, other.number)
        if other.size < fewest:
            fewest, place = other.size, step
    wilds, stock = count(once, twice, kit.wild), sight.stock
    table = (
        min(stock, 45),
        stock > 0,
        stock > 2,
        stock > 6,
        stock > 12,
        min(sight.discard, 40),
        min(sight.turns, 80),
        min(fewest, 12),
        fewest > 1,
        fewest > 2,
        fewest > 3,
        place,
        min(others, 60),
        min(wilds, 12),
        wilds > 0,
        wilds > 1,
        min(count(once, twice, kit.drawing), 16),
        count(once, twice, JOKER_BIT),
        face_values(once & ~kit.wild) * 4 // max(once.bit_count(), 1),
        notes[seat].number,
        notes[seat].number == 1,
        lowest_number,
        min(sight.owed, 15),
    )
    after, before = notes[second], notes[previous]
    has_second, has_previous = seats > 3, seats > 2
    return Outlook(
        following,
        bytes(table) + stakes[seat] + _seat(kit, sight, notes[following], stakes[following], True),
        (
            _suit(kit, sight, notes[following], 0),
            _suit(kit, sight, notes[following], 1),
            _suit(kit, sight, notes[following], 2),
            _suit(kit, sight, notes[following], 3),
        ),
        _seat(kit, sight, after, stakes[second], has_second)
        + _seat(kit, sight, before, stakes[previous], has_previous),
        (
            _further_suit(sight, after, 0, has_second) + _further_suit(sight, before, 0, has_previous),
            _further_suit(sight, after, 1, has_second) + _further_suit(sight, before, 1, has_previous),
            _further_suit(sight, after, 2, has_second) + _further_suit(sight, before, 2, has_previous),
            _further_suit(sight, after, 3, has_second) + _further_suit(sight, before, 3, has_previous),
        ),
    )


def _seat(kit: Kit, sight: Sight, notes: Notes, stakes: bytes, is_there: bool) -> bytes:
    if not is_there:
        return bytes((0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0))
    size, once, twice = notes.size, sight.unseen, sight.unseen_twice
    lacks_wild, wilds = guess(notes, once, twice, notes.wild)
    inputs = (
        min(size, 20),
        size > 1,
        size > 2,
        size > 3,
        size > 4,
        size > 6,
        lacks_wild,
        wilds,
        guess(notes, once, twice, kit.drawing)[0] if kit.drawing else 100,
        min(notes.draws, 8),
        notes.surprises > 0,
        min(notes.surprises, 3),
        notes.number,
        notes.number == 1,
    )
    return bytes(inputs) + stakes


def _suit(kit: Kit, sight: Sight, following: Notes, suit: int) -> bytes:
    wanted = suit_mask(suit) & ~following.wild
    once, twice, sign = sight.unseen & wanted, sight.unseen_twice & wanted, following.signs[suit]
    lacks, expected = guess(following, sight.unseen, sight.unseen_twice, wanted)
    return bytes(
        (
            once.bit_count() + twice.bit_count(),
            count(once, twice, kit.drawing),
            count(once, twice, kit.skipping | kit.reversing | kit.again),
            lacks,
            expected,
            sign == DID_NOT_FOLLOW,
            sign == LEFT,
            sign == FOLLOWED,
            sign == MOVED_TO,
            sign == CALLED,
        )
    )


def _further_suit(sight: Sight, notes: Notes, suit: int, is_there: bool) -> bytes:
    if not is_there:
        return bytes((0, 0, 0, 0))
    lacks, expected = guess(notes, sight.unseen, sight.unseen_twice, suit_mask(suit) & ~notes.wild)
    return bytes((lacks, expected, notes.signs[suit] == DID_NOT_FOLLOW, notes.signs[suit] >= MOVED_TO))
