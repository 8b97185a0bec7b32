"""Rule sets as values. The engine reads their fields and never their names."""

from enum import StrEnum

from msgspec import Struct

MIN_SEATS = 2
MAX_SEATS = 8
MOST_SEATS_FOR_ONE_PACK = 5
LARGEST_DEALT_HAND = 7
TARGETS = (50, 100, 250, 500)
# Deals count from 1, and the practice deal comes before them.
PRACTICE_DEAL = 0
# Classic can loop for ever, so a deal this long counts as blocked.
MOVE_LIMIT = 2000


class Blocked(StrEnum):
    LOWEST_HAND_WINS = "lowest"
    NO_WINNER = "nobody"


class Rules(Struct, frozen=True, kw_only=True):
    two_seat_hand: int
    # The most cards a seat draws in one turn, or None for no limit.
    draw_limit: int | None
    # Whether a seat that has drawn must go on to play or draw, with no way to pass.
    must_play: bool
    restock: bool
    blocked: Blocked
    power_cards: bool = False
    twos_stack: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.two_seat_hand <= LARGEST_DEALT_HAND:
            raise ValueError(f"a hand is dealt 1 to {LARGEST_DEALT_HAND} cards, not {self.two_seat_hand}")

    def hand_size(self, seats: int) -> int:
        return self.two_seat_hand if seats == MIN_SEATS else 5


CLASSIC = Rules(
    two_seat_hand=7, draw_limit=1, must_play=False, restock=True, blocked=Blocked.LOWEST_HAND_WINS
)
BICYCLE = Rules(two_seat_hand=5, draw_limit=None, must_play=True, restock=False, blocked=Blocked.NO_WINNER)


class Terms(Struct, frozen=True):
    """Everything a table agrees on before the first card. With no target, `deals` are played."""

    rules: Rules
    seats: int
    target: int | None = None
    practice: bool = False
    deals: int = 1

    def __post_init__(self) -> None:
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise ValueError(f"a table has {MIN_SEATS} to {MAX_SEATS} seats, not {self.seats}")
        if self.deals < 1:
            raise ValueError(f"a match has at least one deal, not {self.deals}")

    @property
    def single_deal(self) -> bool:
        return self.target is None and self.deals == 1

    def is_last(self, deal_number: int) -> bool:
        """Whether it is known in advance that no deal follows this one."""
        return self.target is None and deal_number >= self.deals


def packs_for(seats: int) -> int:
    return 1 if seats <= MOST_SEATS_FOR_ONE_PACK else 2


def default_target(seats: int) -> int:
    # From five seats up, one deal would often settle a match to 100.
    return 100 if seats < 5 else 250
