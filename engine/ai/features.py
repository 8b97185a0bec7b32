"""The network's inputs: one row of bytes for the position that each move would leave.

Cards count by what they do. Suits go in a canonical order, the suit to follow and then the longest held, so each
pattern is learned once. A row ends with the inputs about the two further seats, which a duel leaves out.
Every input is below 128.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ai.masks import (
    EVERY_CARD,
    FIRST_RANK,
    FIRST_SUIT,
    JOKER_BIT,
    NO_CALL,
    RANK_COUNT,
    SUIT_COUNT,
    Kit,
    count,
    face_value,
    face_values,
    fitting,
    rank_mask,
    ranks_of,
    suit_mask,
    suit_to_follow,
)
from engine.ai.reading import CALLED, DID_NOT_FOLLOW, FOLLOWED, LEFT, MOVED_TO, Notes, guess
from engine.roles import WILD_POINTS

# In place of a card, for the moves that play none.
DRAWS, PASSES, ENDS_RUN = -1, -2, -3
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


class Step(NamedTuple):
    """A move, and what the turn comes to if it ends there."""

    card: int
    call: int
    owed: int
    skips: int
    again: bool
    reverses: bool


class Holding(NamedTuple):
    """The seat's cards of one suit, other than wild ones."""

    inputs: bytes
    size: int
    points: int
    ranks: int
    # Higher for a longer suit. Its lowest two bits are the suit.
    order: int


class Outlook(NamedTuple):
    """The other seats as they come in one direction, which is the same whichever card is played."""

    following: int
    table: bytes
    suits: _Four
    further: bytes
    further_suits: _Four


def holdings(kit: Kit, sight: Sight) -> tuple[Holding, Holding, Holding, Holding]:
    once, twice = sight.hand, sight.hand_twice
    return (
        _holding(kit, once, twice, 0),
        _holding(kit, once, twice, 1),
        _holding(kit, once, twice, 2),
        _holding(kit, once, twice, 3),
    )


def _holding(kit: Kit, hand: int, hand_twice: int, suit: int) -> Holding:
    wanted = suit_mask(suit) & ~kit.wild
    once, twice = hand & wanted, hand_twice & wanted
    size = once.bit_count() + twice.bit_count()
    points = face_values(once) + (face_values(twice) if twice else 0)
    powerful = once & ~kit.plain != 0
    inputs = (
        min(size, 12),
        size > 0,
        size > 1,
        size > 2,
        size > 3,
        min(points, 80),
        face_value((once & -once).bit_length() - 1) if size else 0,
        face_value(once.bit_length() - 1) if size else 0,
        count(once, twice, kit.drawing) if powerful else 0,
        count(once, twice, kit.skipping) if powerful else 0,
        count(once, twice, kit.reversing) if powerful else 0,
        count(once, twice, kit.again) if powerful else 0,
    )
    return Holding(bytes(inputs), size, points, once >> suit * RANK_COUNT, size << 10 | points << 2 | suit)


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


def row(
    kit: Kit,
    sight: Sight,
    notes: Sequence[Notes],
    ahead: Outlook,
    held: tuple[Holding, Holding, Holding, Holding],
    step: Step,
) -> bytes:
    card, once, twice, top, call = step.card, sight.hand, sight.hand_twice, sight.top, sight.call
    size, seats = sight.size, len(notes)
    if card >= 0:
        bit, suit = 1 << card, card // RANK_COUNT
        once, twice, top, call, size = once & ~(bit & ~twice), twice & ~bit, card, step.call, size - 1
        if suit < SUIT_COUNT and not bit & kit.wild:
            new = _holding(kit, once, twice, suit)
            held = (
                new if suit == 0 else held[0],
                new if suit == 1 else held[1],
                new if suit == 2 else held[2],
                new if suit == 3 else held[3],
            )
    first, second, third, fourth = _suit_order(held, suit_to_follow(top, call))
    clubs, diamonds, hearts, spades = held[0].ranks, held[1].ranks, held[2].ranks, held[3].ranks
    ranks = clubs | diamonds | hearts | spades
    paired = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades) | ranks_of(twice)
    top_rank = rank_mask(top) if call == NO_CALL else 0
    fits, unseen, unseen_twice = fitting(top, call, kit.wild), sight.unseen, sight.unseen_twice
    wilds, jokers = count(once, twice, kit.wild), count(once, twice, JOKER_BIT)
    points = (
        held[0].points + held[1].points + held[2].points + held[3].points + WILD_POINTS * (wilds + jokers)
    )
    # The cards on which the seat could play without a wild card.
    covered = ranks * FIRST_RANK
    suits = 0
    for suit in range(SUIT_COUNT):
        if held[suit].size:
            covered |= suit_mask(suit)
            suits += 1
    facing = notes[(ahead.following + (ahead.following - sight.seat) * step.skips) % seats]
    keeps_turn = step.again or step.skips == seats - 1 or (seats == 2 and step.owed > 0 and not kit.answers)
    pool = max(count(unseen, unseen_twice, EVERY_CARD), 1)
    facing_fits = kit.answers if step.owed else fitting(top, call, facing.wild)
    lacks_fit, expected_fits = (100, 0) if keeps_turn else guess(facing, unseen, unseen_twice, facing_fits)
    own_fits = count(once, twice, fits & ~kit.wild)
    more = count(once, twice, top_rank) if sight.runs and card >= 0 else 0
    powerful = ~(kit.plain | kit.wild)
    turn = (
        card == DRAWS,
        card == PASSES,
        card == DRAWS and sight.owed > 0,
        min(sight.drawn, 3) if card < 0 else 0,
        sight.idle_passes if card == PASSES else 0,
        step.owed > 0,
        min(step.owed, 15),
        min(step.skips, 3),
        step.reverses,
        keeps_turn,
        keeps_turn and own_fits + wilds > 0,
        more > 0,
        min(more, 4),
        more == size and more > 0,
    )
    hand = (
        min(size, 25),
        size > 0,
        size > 1,
        size > 2,
        size > 3,
        size > 4,
        size > 6,
        min(wilds, 6),
        wilds > 0,
        wilds > 1,
        wilds == size,
        jokers,
        min(count(once, twice, kit.answers), 4),
        once & kit.answers != 0,
        min(count(once, twice, kit.cancelling), 3),
        min(count(once, twice, powerful & fits), 4),
        min(size - count(once, twice, powerful | kit.wild), 6),
        min(points * 16 // sight.ordinary_hand, 125),
        suits,
        ranks.bit_count(),
    )
    pile = (
        own_fits > 0,
        call != NO_CALL,
        top // RANK_COUNT == SUIT_COUNT,
        lacks_fit,
        expected_fits,
        lacks_fit if facing.size == 1 else 100,
        100 if keeps_turn else guess(facing, unseen, unseen_twice, top_rank & ~facing.wild)[0],
        100 * count(unseen, unseen_twice, covered & ~kit.wild) // pool,
        100 * count(unseen, unseen_twice, fits) // pool,
        100 * count(unseen, unseen_twice, fits & ~covered & ~kit.wild) // pool,
    )
    followers, unseen = held[first].ranks, unseen & ~kit.wild
    links = (ranks, paired, followers, ranks_of(top_rank), ranks_of(once & powerful & fits))
    return (
        ahead.table
        + bytes(turn)
        + bytes(hand)
        + bytes(pile)
        + _in_suit(ahead, held[first], unseen, links)
        + _in_suit(ahead, held[second], unseen, links)
        + _in_suit(ahead, held[third], unseen, links)
        + _in_suit(ahead, held[fourth], unseen, links)
        + ahead.further
        + ahead.further_suits[first]
        + ahead.further_suits[second]
        + ahead.further_suits[third]
        + ahead.further_suits[fourth]
    )


def _in_suit(ahead: Outlook, own: Holding, unseen: int, links: tuple[int, int, int, int, int]) -> bytes:
    """A suit's held and unseen cards, and how they connect to the others by rank."""
    ranks, paired, followers, top, powers = links
    suit = own.order & 3
    unseen_ranks = unseen >> suit * RANK_COUNT & FIRST_SUIT
    connections = (
        (own.ranks & paired).bit_count(),
        (own.ranks & followers).bit_count(),
        own.ranks & top != 0,
        own.ranks & powers != 0,
        unseen_ranks & top != 0,
        (unseen_ranks & ranks).bit_count(),
    )
    return own.inputs + ahead.suits[suit] + bytes(connections)


def _suit_order(held: tuple[Holding, Holding, Holding, Holding], to_follow: int) -> tuple[int, int, int, int]:
    if to_follow == SUIT_COUNT:
        to_follow = max(held[0].order, held[1].order, held[2].order, held[3].order) & 3
    one, two, three = held[to_follow ^ 1].order, held[to_follow ^ 2].order, held[to_follow ^ 3].order
    longest, shortest = max(one, two, three), min(one, two, three)
    return to_follow, longest & 3, (one + two + three - longest - shortest) & 3, shortest & 3
