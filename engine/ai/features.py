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
from engine.ai.outlook import Outlook, Sight
from engine.ai.reading import Notes, guess
from engine.roles import WILD_POINTS

# In place of a card, for the moves that play none.
DRAWS, PASSES, ENDS_RUN = -1, -2, -3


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


_Held = tuple[Holding, Holding, Holding, Holding]


class _After(NamedTuple):
    """The hand and the discard once a move is made."""

    once: int
    twice: int
    size: int
    held: _Held
    ranks: int
    top: int
    call: int
    # The cards that the seat itself could play on it.
    fits: int
    # The cards that match it by rank.
    top_rank: int
    keeps_turn: bool


def holdings(kit: Kit, sight: Sight) -> _Held:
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


def row(kit: Kit, sight: Sight, notes: Sequence[Notes], ahead: Outlook, before: _Held, step: Step) -> bytes:
    seats = len(notes)
    after = _after(kit, sight, before, step, seats)
    facing = notes[(ahead.following + (ahead.following - sight.seat) * step.skips) % seats]
    held, unseen = after.held, sight.unseen & ~kit.wild
    first, second, third, fourth = _suit_order(held, suit_to_follow(after.top, after.call))
    clubs, diamonds, hearts, spades = held[0].ranks, held[1].ranks, held[2].ranks, held[3].ranks
    paired = (
        clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades) | ranks_of(after.twice)
    )
    powers = ranks_of(after.once & after.fits & ~(kit.plain | kit.wild))
    links = (after.ranks, paired, held[first].ranks, ranks_of(after.top_rank), powers)
    return (
        ahead.table
        + _turn_inputs(kit, sight, step, after)
        + _hand_inputs(kit, sight, after)
        + _discard_inputs(kit, sight, step, after, facing)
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


def _after(kit: Kit, sight: Sight, held: _Held, step: Step, seats: int) -> _After:
    card, once, twice, top, call, size = (
        step.card,
        sight.hand,
        sight.hand_twice,
        sight.top,
        sight.call,
        sight.size,
    )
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
    ranks = held[0].ranks | held[1].ranks | held[2].ranks | held[3].ranks
    top_rank = rank_mask(top) if call == NO_CALL else 0
    keeps_turn = step.again or step.skips == seats - 1 or (seats == 2 and step.owed > 0 and not kit.answers)
    return _After(
        once, twice, size, held, ranks, top, call, fitting(top, call, kit.wild), top_rank, keeps_turn
    )


def _turn_inputs(kit: Kit, sight: Sight, step: Step, after: _After) -> bytes:
    card = step.card
    more = count(after.once, after.twice, after.top_rank) if sight.runs and card >= 0 else 0
    return bytes(
        (
            card == DRAWS,
            card == PASSES,
            card == DRAWS and sight.owed > 0,
            min(sight.drawn, 3) if card < 0 else 0,
            sight.idle_passes if card == PASSES else 0,
            step.owed > 0,
            min(step.owed, 15),
            min(step.skips, 3),
            step.reverses,
            after.keeps_turn,
            after.keeps_turn and after.once & after.fits != 0,
            more > 0,
            min(more, 4),
            more == after.size and more > 0,
        )
    )


def _hand_inputs(kit: Kit, sight: Sight, after: _After) -> bytes:
    once, twice, size, held = after.once, after.twice, after.size, after.held
    wilds, jokers = count(once, twice, kit.wild), count(once, twice, JOKER_BIT)
    points = (
        held[0].points + held[1].points + held[2].points + held[3].points + WILD_POINTS * (wilds + jokers)
    )
    return bytes(
        (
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
            min(count(once, twice, after.fits & ~(kit.plain | kit.wild)), 4),
            min(size - count(once, twice, ~kit.plain), 6),
            min(points * 16 // sight.ordinary_hand, 125),
            (held[0].size > 0) + (held[1].size > 0) + (held[2].size > 0) + (held[3].size > 0),
            after.ranks.bit_count(),
        )
    )


def _discard_inputs(kit: Kit, sight: Sight, step: Step, after: _After, facing: Notes) -> bytes:
    """How hard the top card is for the next seat, and how well the hand covers what may come of it."""
    unseen, twice, fits = sight.unseen, sight.unseen_twice, after.fits
    # The cards on which the seat could play without a wild card.
    covered = after.ranks * FIRST_RANK
    for suit in range(SUIT_COUNT):
        if after.held[suit].size:
            covered |= suit_mask(suit)
    pool = max(count(unseen, twice, EVERY_CARD), 1)
    facing_fits = kit.answers if step.owed else fitting(after.top, after.call, facing.wild)
    lacks_fit, expected_fits = (100, 0) if after.keeps_turn else guess(facing, unseen, twice, facing_fits)
    return bytes(
        (
            after.once & fits & ~kit.wild != 0,
            after.call != NO_CALL,
            after.top // RANK_COUNT == SUIT_COUNT,
            lacks_fit,
            expected_fits,
            lacks_fit if facing.size == 1 else 100,
            100 if after.keeps_turn else guess(facing, unseen, twice, after.top_rank & ~facing.wild)[0],
            100 * count(unseen, twice, covered & ~kit.wild) // pool,
            100 * count(unseen, twice, fits) // pool,
            100 * count(unseen, twice, fits & ~covered & ~kit.wild) // pool,
        )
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


def _suit_order(held: _Held, to_follow: int) -> tuple[int, int, int, int]:
    if to_follow == SUIT_COUNT:
        to_follow = max(held[0].order, held[1].order, held[2].order, held[3].order) & 3
    one, two, three = held[to_follow ^ 1].order, held[to_follow ^ 2].order, held[to_follow ^ 3].order
    longest, shortest = max(one, two, three), min(one, two, three)
    return to_follow, longest & 3, (one + two + three - longest - shortest) & 3, shortest & 3
