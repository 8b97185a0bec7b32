"""A position as one seat knows it, and what a card or a draw does to it, whoever holds which unseen card.

A pile is a mask with a further layer of bits for each further copy of a card.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.ai.masks import EVERY_CARD, NO_CALL, Kit, fitting, kit_for, rank_mask
from engine.cards import CARDS, Card
from engine.effects import consequence
from engine.events import Played, Restocked, Turned
from engine.rules import Blocked, Rules
from engine.view import SeatView

_LAYER = len(CARDS)
# With more cards than this in the other hands or the discard, what a reshuffle gave away is not worth working out.
MOST_HELD_TO_RECALL = 12


class Ending(Struct, frozen=True, gc=False):
    seat: int
    hand: int
    unseen: int
    # The discard under its top card.
    buried: int
    sizes: tuple[int, ...]
    numbers: tuple[int, ...]
    stock: int
    top: int
    called: int
    turn: int
    direction: int
    owed: int
    idle_passes: int
    drawn: int
    run: tuple[int, ...]
    # A stock that was made from the discard, until anyone draws from it. No hand can hold these.
    reshuffled: int = 0


def with_card(pile: int, card: int) -> int:
    bit = 1 << card
    while pile & bit:
        bit <<= _LAYER
    return pile | bit


def without_card(pile: int, card: int) -> int:
    bit = 1 << card
    while pile & bit << _LAYER:
        bit <<= _LAYER
    return pile ^ bit


def pile_of(cards: Iterable[int], pile: int = 0) -> int:
    for card in cards:
        pile = with_card(pile, card)
    return pile


def cards_in(pile: int) -> list[int]:
    cards = []
    while pile:
        cards.append(((pile & -pile).bit_length() - 1) % _LAYER)
        pile &= pile - 1
    return cards


def _pile(cards: Iterable[Card]) -> int:
    return pile_of([card.index for card in cards])


def _reshuffled(view: SeatView) -> list[Card]:
    """The stock's cards, if it was made from the discard and nobody has drawn from it."""
    public, pile, stock = view.public, list[Card](), list[Card]()
    if (
        sum(public.hand_sizes) - len(view.hand) > MOST_HELD_TO_RECALL
        or len(public.discard) > MOST_HELD_TO_RECALL
    ):
        return []
    for event in public.history:
        if type(event) is Played or type(event) is Turned:
            pile.append(event.card)
        elif type(event) is Restocked:
            stock, pile = pile[:-1], pile[-1:]
    # A restock in this turn is not in the history yet.
    stock = [*pile, *view.run][: -len(public.discard)] or stock
    return stock if len(stock) == public.stock_size else []


def ending_of(view: SeatView) -> Ending:
    public, unseen, reshuffled = view.public, view.unseen(), _reshuffled(view)
    for card in reshuffled:
        unseen.remove(card)
    return Ending(
        view.seat,
        _pile(view.hand),
        _pile(unseen),
        _pile(public.discard[:-1]),
        public.hand_sizes,
        public.numbers,
        public.stock_size,
        public.top.index,
        NO_CALL if public.called is None else public.called,
        public.turn,
        public.direction,
        public.owed,
        public.idle_passes,
        view.drawn,
        tuple([card.index for card in view.run]),
        _pile(reshuffled),
    )


class Play:
    """Each step gives the next position, or whether the knowing seat has won."""

    def __init__(self, view: SeatView) -> None:
        self.rules: Rules = view.public.terms.rules
        self._last_number = view.public.last_number
        self._kit = kit_for(self.rules.roles)

    def kit(self, at: Ending, seat: int) -> Kit:
        return kit_for(self.rules.roles_for(at.numbers, seat)) if at.numbers else self._kit

    def playable(self, at: Ending) -> int:
        """The cards that the seat on turn may play, of those that it may hold."""
        kit, cards = self.kit(at, at.turn), (at.hand if at.turn == at.seat else at.unseen) & EVERY_CARD
        if not at.sizes[at.turn]:
            return 0
        if at.run:
            return cards & rank_mask(at.run[0])
        return cards & (kit.answers if at.owed else fitting(at.top, at.called, kit.wild))

    def is_last_card(self, at: Ending) -> bool:
        return at.sizes[at.turn] == 1 and (not at.numbers or at.numbers[at.turn] == self._last_number)

    def card(self, at: Ending, card: int, call: int) -> Ending | bool:
        own = at.turn == at.seat
        if self.is_last_card(at) and not self.kit(at, at.turn).again >> card & 1:
            return own
        after = replace(
            at,
            hand=without_card(at.hand, card) if own else at.hand,
            unseen=at.unseen if own else without_card(at.unseen, card),
            buried=with_card(at.buried, at.top),
            sizes=_changed(at.sizes, at.turn, -1),
            top=card,
            called=call,
            run=(*at.run, card),
        )
        if not after.stock:
            after = self._restocked(after)
        return after if self.rules.runs and call == NO_CALL and self.playable(after) else self.done(after)

    def done(self, at: Ending) -> Ending | bool:
        seat, seats, roles = at.turn, len(at.sizes), self.rules.roles_for(at.numbers, at.turn)
        effects, emptied = [roles.effect[CARDS[card]] for card in at.run], not at.sizes[seat]
        if emptied and seat == at.seat:
            return False
        if emptied and effects[-1].power.again:
            at = self.take(at, seat, 1)
        elif emptied:
            at = self.take(replace(at, numbers=_changed(at.numbers, seat, -1)), seat, at.numbers[seat] - 1)
        came_to = consequence(effects, at.owed, seats)
        direction = -at.direction if came_to.reverses else at.direction
        turn = seat if came_to.again and not emptied else (seat + (came_to.skips + 1) * direction) % seats
        return replace(at, turn=turn, direction=direction, owed=came_to.owed, idle_passes=0, drawn=0, run=())

    def end_turn(self, at: Ending, idle_passes: int = 0) -> Ending:
        turn = (at.turn + at.direction) % len(at.sizes)
        return replace(at, turn=turn, owed=0, drawn=0, idle_passes=idle_passes)

    def passed(self, at: Ending) -> Ending | bool:
        idle_passes = 0 if at.drawn else at.idle_passes + 1
        return self._wins_block(at) if idle_passes == len(at.sizes) else self.end_turn(at, idle_passes)

    def take(self, at: Ending, seat: int, count: int) -> Ending:
        while count and at.stock:
            taken = min(count, at.stock)
            if at.reshuffled:
                at = replace(at, unseen=pile_of(cards_in(at.reshuffled), at.unseen), reshuffled=0)
            at, count = (
                replace(at, sizes=_changed(at.sizes, seat, taken), stock=at.stock - taken),
                count - taken,
            )
            if not at.stock:
                at = self._restocked(at)
        return at

    def _restocked(self, at: Ending) -> Ending:
        if not self.rules.restock:
            return at
        return replace(at, reshuffled=at.buried, buried=0, stock=at.buried.bit_count())

    def _wins_block(self, at: Ending) -> bool:
        if at.numbers or self.rules.blocked is Blocked.NO_WINNER:
            return False
        points = self.rules.roles.points
        unseen = sorted(points[CARDS[card]] for card in cards_in(at.unseen))
        fewest = min(size for seat, size in enumerate(at.sizes) if seat != at.seat)
        return sum(points[CARDS[card]] for card in cards_in(at.hand)) < sum(unseen[:fewest])


def _changed(values: tuple[int, ...], seat: int, by: int) -> tuple[int, ...]:
    return (*values[:seat], values[seat] + by, *values[seat + 1 :])
