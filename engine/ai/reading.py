"""What a seat's public moves suggest about its hand. These are signs, not proof: a seat may draw by choice."""

from engine.ai.masks import (
    JOKER_INDEX,
    NO_CALL,
    RANK_COUNT,
    SUIT_COUNT,
    Kit,
    face_value,
    fitting,
    suit_mask,
    suit_to_follow,
)
from engine.cards import TEN

# A hand is read as a few lots of cards, the newest first, each with the cards that it seems not to hold.
LOTS = 3
# The last thing that a seat did about a suit.
NOTHING, DID_NOT_FOLLOW, LEFT, FOLLOWED, MOVED_TO, CALLED = range(6)


class Notes:
    __slots__ = ("barred", "draws", "lots", "number", "signs", "size", "surprises", "wild")

    def __init__(self, size: int, wild: int, number: int) -> None:
        self.lots = [size] + [0] * (LOTS - 1)
        self.barred = [0] * LOTS
        self.signs = [NOTHING] * SUIT_COUNT
        self.size = size
        self.wild = wild
        # In Countdown.
        self.number = number
        self.draws = 0
        # Cards it played that it seemed not to hold.
        self.surprises = 0


def note_fresh_hand(notes: Notes, size: int) -> None:
    _forget_lots(notes, size)
    for suit in range(SUIT_COUNT):
        notes.signs[suit] = NOTHING
    notes.draws = notes.surprises = 0


def note_taken(notes: Notes, count: int) -> None:
    lots, barred = notes.lots, notes.barred
    notes.size += count
    if lots[0] and barred[0]:
        if lots[1]:
            barred[2] = barred[2] & barred[1] if lots[2] else barred[1]
            lots[2] += lots[1]
        lots[1], barred[1] = lots[0], barred[0]
        lots[0] = 0
    lots[0] += count
    barred[0] = 0


def note_lacking(notes: Notes, cards: int) -> None:
    barred = notes.barred
    for lot in range(LOTS):
        barred[lot] |= cards


def note_no_fit(notes: Notes, drawn: int, top: int, called: int) -> None:
    """It drew so many cards on this top card, or passed."""
    if drawn:
        note_taken(notes, drawn)
        notes.draws += 1
    note_lacking(notes, fitting(top, called, notes.wild))
    suit = suit_to_follow(top, called)
    if suit < SUIT_COUNT:
        notes.signs[suit] = DID_NOT_FOLLOW


def note_play(notes: Notes, kit: Kit, card: int, call: int, top: int, called: int, opens_turn: bool) -> None:
    # After a draw card, it may have had to answer.
    free = opens_turn and not kit.answers >> card & kit.drawing >> top & 1
    suit, own_suit, lot = suit_to_follow(top, called), card // RANK_COUNT, _lot_with(notes, card)
    notes.size -= 1
    if lot >= 0:
        notes.lots[lot] -= 1
    elif free or not notes.lots[0]:
        notes.surprises += opens_turn
        _forget_lots(notes, notes.size)
    else:
        notes.lots[0] -= 1
    if free and suit < SUIT_COUNT:
        notes.signs[suit] = LEFT
    if call != NO_CALL:
        notes.signs[call] = CALLED
    elif free and card != JOKER_INDEX:
        notes.signs[own_suit] = FOLLOWED if own_suit == suit else MOVED_TO
    if free and not notes.surprises:
        note_lacking(notes, fitting(top, called, notes.wild) & _usually_played_first(notes, kit, card))


def _usually_played_first(notes: Notes, kit: Kit, card: int) -> int:
    """Most players keep a wild card while another fits, and shed the highest plain card of a suit."""
    if notes.wild >> card & 1:
        return ~notes.wild
    if not kit.plain >> card & 1 or face_value(card) == TEN:
        return 0
    return suit_mask(card // RANK_COUNT) & kit.plain & ~notes.wild & -(2 << card)


def _lot_with(notes: Notes, card: int) -> int:
    """The oldest lot that can hold the card, or -1."""
    for lot in range(LOTS - 1, -1, -1):
        if notes.lots[lot] and not notes.barred[lot] >> card & 1:
            return lot
    return -1


def _forget_lots(notes: Notes, size: int) -> None:
    for lot in range(LOTS):
        notes.lots[lot] = notes.barred[lot] = 0
    notes.lots[0] = notes.size = size


def guess(notes: Notes, unseen: int, unseen_twice: int, wanted: int) -> tuple[int, int]:
    """The percentage chance that it holds none of these cards, and ten times how many it may hold."""
    chance, expected = 100.0, 0.0
    for lot in range(LOTS):
        size = notes.lots[lot]
        if size:
            possible = ~notes.barred[lot]
            once, twice = unseen & possible, unseen_twice & possible
            found = (once & wanted).bit_count() + (twice & wanted).bit_count()
            if found:
                pool = once.bit_count() + twice.bit_count()
                expected += size * found / pool
                # Each card that misses leaves a smaller pool, so take the pool halfway through the lot.
                halfway = pool - (size - 1) / 2
                chance *= (1 - found / halfway) ** size if found < halfway else 0.0
    return int(chance + 0.4999), min(int(10 * expected + 0.4999), 60)
