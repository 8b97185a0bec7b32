"""The state of one deal, and how it starts."""

from msgspec import Struct

from engine.cards import JOKER, Cards, Shuffler, Suit
from engine.events import Events, Turned
from engine.roles import Roles
from engine.rules import MOVE_LIMIT, Rules
from engine.scoring import Outcome


class Deal(Struct, frozen=True):
    """The whole truth about a deal. Piles keep their top card last, hands their newest."""

    rules: Rules
    hands: tuple[Cards, ...]
    stock: Cards
    discard: Cards
    turn: int
    history: Events
    called: Suit | None = None
    direction: int = 1
    # Cards that the seat on turn must draw, unless it answers.
    owed: int = 0
    # The turn so far: how many cards were drawn, which were played, and its other events.
    drawn: int = 0
    run: Cards = ()
    unseen: Events = ()
    # The deal as that turn began, which is what others still see.
    began: "Deal | None" = None
    # Seats that have called their last card, and seats that can be caught, the earliest first.
    last_calls: tuple[int, ...] = ()
    exposed: tuple[int, ...] = ()
    # In Countdown: each seat's number, and the number at which going out wins.
    numbers: tuple[int, ...] = ()
    last_number: int = 1
    idle_passes: int = 0
    turn_count: int = 0
    move_count: int = 0
    blocks_at: int = MOVE_LIMIT
    outcome: Outcome | None = None

    def roles(self, seat: int) -> Roles:
        return self.rules.roles_for(self.numbers, seat) if self.numbers else self.rules.roles

    def ends_if_out(self, seat: int) -> bool:
        return not self.numbers or self.numbers[seat] == self.last_number

    def hands_with(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])


def new_deal(rules: Rules, seats: int, dealer: int, shuffle: Shuffler, *, practice: bool = False) -> Deal:
    """A practice deal of Countdown ends when anyone first goes out."""
    numbers = (rules.countdown,) * seats if rules.countdown else ()
    no_starter = rules.roles_for(numbers, 0).wild | {JOKER}
    first, dealt = (dealer + 1) % seats, seats * rules.hand_size(seats)
    while no_starter.issuperset((pack := shuffle(rules.pack * rules.packs(seats)))[dealt:]):
        pass
    hands = tuple(pack[(seat - first) % seats : dealt : seats] for seat in range(seats))
    turned = next(place for place in range(dealt, len(pack)) if pack[place] not in no_starter)
    set_aside, starter, stock = pack[dealt:turned], pack[turned], pack[:turned:-1]
    if set_aside:
        # The top card stays, so that nobody knows what the next draw is.
        stock = (*shuffle(stock[:-1] + set_aside), *stock[-1:])
    return Deal(
        rules,
        hands,
        stock,
        (starter,),
        first,
        (Turned(starter, set_aside),),
        numbers=numbers,
        last_number=rules.countdown if practice else 1,
    )
