"""What the public history suggests about each hand. These are signs, not proof: a seat may draw by choice."""

from enum import IntEnum

from engine.cards import SUITS, Card, Suit
from engine.events import Drew, Events, Passed, Penalised, Played, Turned
from engine.view import PublicView

# Older events say little, and reading them would make long deals slow.
REMEMBERED_EVENTS = 160
# Wild cards count as a fifth kind of card, after the four suits.
WILDS = len(SUITS)


class Sign(IntEnum):
    """The last thing a seat did about a suit."""

    NOTHING = 0
    DID_NOT_FOLLOW = 1
    PLAYED_A_WILD_ON = 2
    LEFT = 3
    FOLLOWED = 4
    MOVED_TO = 5
    CALLED = 6


class Notes:
    """The signs that one seat has given."""

    __slots__ = ("draws", "last_points", "room", "signs", "size", "surprises")

    def __init__(self, size: int) -> None:
        self.size = size
        # For each kind, how many of the seat's newest cards could be of it if it only draws when it must.
        self.room = [size] * (WILDS + 1)
        self.signs = [Sign.NOTHING] * len(SUITS)
        self.last_points = [0] * len(SUITS)
        self.draws = 0
        # Cards it played that there was no room for, which show that it does draw by choice.
        self.surprises = 0

    def take(self, count: int) -> None:
        self.size += count
        self.room = [room + count for room in self.room]

    def fail_to_follow(self, suit: Suit) -> None:
        self.room[suit] = self.room[WILDS] = 0
        self.signs[suit] = Sign.DID_NOT_FOLLOW

    def play_drawn_card(self) -> None:
        self.size -= 1
        self.room = [room and room - 1 for room in self.room]

    def play_held_card(self, card: Card, to_follow: Suit, *, wild: bool) -> None:
        kind = WILDS if wild else card.suit
        self.size -= 1
        if among := self.room[kind]:
            self.room = [room - (room >= among) for room in self.room]
        else:
            self.surprises += 1
            self.room = [self.size] * (WILDS + 1)
        if kind == WILDS:
            self.signs[to_follow] = Sign.PLAYED_A_WILD_ON
        else:
            self.signs[to_follow] = Sign.LEFT
            self.signs[kind] = Sign.FOLLOWED if kind is to_follow else Sign.MOVED_TO
            self.last_points[kind] = card.points


class Reading:
    """Notes on every seat. Training keeps one up to date through a deal, and play makes a new one."""

    def __init__(self, public: PublicView) -> None:
        recent = public.history[-REMEMBERED_EVENTS:]
        self.notes = [Notes(size) for size in _sizes_before(recent, public)]
        self._to_follow = _suit_to_follow(public, len(public.history) - len(recent))
        self._wild = public.terms.rules.roles.wild
        self.follow(recent)

    def follow(self, events: Events) -> None:
        """Take in the events of one or more whole turns."""
        drew = False
        for event in events:
            if type(event) is Played:
                notes = self.notes[event.seat]
                if drew:
                    notes.play_drawn_card()
                else:
                    notes.play_held_card(event.card, self._to_follow, wild=event.card in self._wild)
                if event.call is None:
                    self._to_follow = event.card.suit
                else:
                    self._to_follow = event.call
                    notes.signs[event.call] = Sign.CALLED
                drew = False
            elif type(event) is Drew:
                notes = self.notes[event.seat]
                notes.take(event.count)
                notes.fail_to_follow(self._to_follow)
                notes.draws += 1
                drew = True
            elif type(event) is Passed:
                self.notes[event.seat].fail_to_follow(self._to_follow)
                drew = False
            elif type(event) is Penalised:
                self.notes[event.seat].take(event.count)


def _sizes_before(events: Events, public: PublicView) -> list[int]:
    sizes = list(public.hand_sizes)
    for event in events:
        if type(event) is Played:
            sizes[event.seat] += 1
        elif type(event) is Drew or type(event) is Penalised:
            sizes[event.seat] -= event.count
    return sizes


def _suit_to_follow(public: PublicView, place: int) -> Suit:
    """The suit to follow just before the event at this place in the history."""
    for event in reversed(public.history[: place or 1]):
        if type(event) is Played:
            return event.card.suit if event.call is None else event.call
        if type(event) is Turned:
            return event.card.suit
    return public.suit_to_follow
