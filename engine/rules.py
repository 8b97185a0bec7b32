"""A rule set as a value, and the terms of a match. The engine reads their fields and never their names."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import ACE, JOKER, PACK, RANK_NAMES, SEVEN, Cards
from engine.effects import Effect
from engine.groups import JACK_COLOURS, MEMBERS, RANKS, Group
from engine.roles import JOKER_EFFECT, Roles

MIN_SEATS = 2
MAX_SEATS = 8
MOST_SEATS_FOR_ONE_PACK = 5
SMALLEST_STOCK = 10
HAND_SIZES = range(3, 11)
DRAW_LIMITS = (1, 3, None)
LAST_CARD_PENALTIES = range(1, 6)
COUNTDOWN_STARTS = range(2, 9)
TARGETS = (50, 100, 250, 500)
# Deals count from 1, and the practice deal comes before them.
PRACTICE_DEAL = 0
# Play can loop for ever, so this many moves with nobody going out count as a block.
MOVE_LIMIT = 2000
_SHORT_PACK = tuple(card for card in PACK if card.rank == ACE or card.rank >= SEVEN)


class Blocked(StrEnum):
    LOWEST_HAND_WINS = "lowest"
    NO_WINNER = "nobody"


class Scoring(StrEnum):
    WINNER_COLLECTS = "collect"
    OWN_POINTS = "own"


class Unplayable(Enum):
    NO_PLAIN_RANK = auto()
    COUNTDOWN_NEEDS_FULL_PACK = auto()
    OUT_OF_RANGE = auto()


class UnplayableError(ValueError):
    def __init__(self, reason: Unplayable) -> None:
        super().__init__(reason.name)
        self.reason = reason


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True, cache_hash=True):
    """Records and saved sets store this without its defaults, so a default can never change."""

    # In the order of `Group`. A rank that is left out does nothing, and another group does what its rank does.
    effects: tuple[tuple[Group, Effect], ...] = ()
    short_pack: bool = False
    jokers: bool = False
    # None is five each, or `two_seat_hand`.
    cards_each: int | None = None
    two_seat_hand: int = 7
    stacking: bool = False
    # The most cards a seat draws in one turn, or None for no limit.
    draw_limit: int | None = 1
    # Whether a seat that has drawn must go on to play or draw, with no way to pass.
    must_play: bool = False
    restock: bool = True
    # Whether several cards of a rank can be played in one turn.
    runs: bool = False
    # What a seat draws if it is caught on one card without having called, or 0 if there is no call.
    last_card: int = 0
    scoring: Scoring = Scoring.WINNER_COLLECTS
    blocked: Blocked = Blocked.LOWEST_HAND_WINS
    # Each seat's first number in Countdown, or 0 for any other game.
    countdown: int = 0

    def __post_init__(self) -> None:
        if (
            self.cards_each not in (None, *HAND_SIZES)
            or self.two_seat_hand not in HAND_SIZES
            or self.last_card not in (0, *LAST_CARD_PENALTIES)
            or self.countdown not in (0, *COUNTDOWN_STARTS)
        ):
            raise UnplayableError(Unplayable.OUT_OF_RANGE)
        if self.countdown and self.short_pack:
            raise UnplayableError(Unplayable.COUNTDOWN_NEEDS_FULL_PACK)
        if not _has_a_plain_rank(self):
            raise UnplayableError(Unplayable.NO_PLAIN_RANK)

    @property
    def pack(self) -> Cards:
        return (_SHORT_PACK if self.short_pack else PACK) + (JOKER, JOKER) * self.jokers

    @property
    def groups(self) -> list[Group]:
        """Those whose cards are in the pack."""
        pack = set(self.pack)
        return [group for group, cards in MEMBERS.items() if cards[0] in pack]

    def hand_size(self, seats: int) -> int:
        return self.countdown or self.cards_each or (self.two_seat_hand if seats == MIN_SEATS else 5)

    def packs(self, seats: int) -> int:
        needed = seats * self.hand_size(seats) + 1 + SMALLEST_STOCK
        return max(-(-needed // len(self.pack)), 1 if seats <= MOST_SEATS_FOR_ONE_PACK else 2)

    def effect_of(self, group: Group) -> Effect | None:
        """None for a group that does what its rank does."""
        return dict(self.effects).get(group, Effect.NOTHING if group in RANKS else None)

    def with_effects(self, changes: Mapping[Group, Effect | None]) -> "Rules":
        effects = {**dict(self.effects), **changes}
        kept = (
            (group, effect)
            for group in Group
            if (effect := effects.get(group)) and not (effect is Effect.NOTHING and group in RANKS)
        )
        return replace(self, effects=tuple(kept))

    @cached_property
    def roles(self) -> Roles:
        """In Countdown no card is wild here: ask `roles_for`."""
        return _roles(self, 0)

    def roles_for(self, numbers: tuple[int, ...], seat: int) -> Roles:
        """For one seat, given every seat's number if the game is Countdown."""
        return _roles(self, numbers[seat]) if numbers else self.roles

    @cached_property
    def in_effect(self) -> "Rules":
        """The same game, without the choices that the others leave with no meaning."""
        rules = self.with_effects(dict.fromkeys(set(Group) - set(self.groups)))
        if self.countdown:
            tamed = {group: Effect.NOTHING for group, effect in self.effects if effect is Effect.WILD}
            rules = replace(rules.with_effects(tamed), cards_each=None, scoring=Scoring.WINNER_COLLECTS)
        if all(map(rules.effect_of, JACK_COLOURS)):
            rules = rules.with_effects({Group.JACK: None})
        as_rank = [
            group
            for group, effect in rules.effects
            if group not in RANKS and effect is rules.effect_of(Group(RANK_NAMES[MEMBERS[group][0].rank]))
        ]
        stacking = self.stacking and bool(self.roles.drawing)
        return replace(rules.with_effects(dict.fromkeys(as_rank)), stacking=stacking)


def _has_a_plain_rank(rules: Rules) -> bool:
    busy = {
        card for group, effect in rules.effects if effect is not Effect.NOTHING for card in MEMBERS[group]
    }
    return any(card not in busy and card is not JOKER for card in rules.pack)


@lru_cache(maxsize=64)
def _roles(rules: Rules, wild_rank: int) -> Roles:
    given = {JOKER: JOKER_EFFECT}
    for group, effect in rules.effects:
        tamed = effect is Effect.WILD and rules.countdown
        given |= dict.fromkeys(MEMBERS[group], Effect.NOTHING if tamed else effect)
    given |= {card: Effect.WILD for card in PACK if card.rank == wild_rank}
    return Roles({card: given.get(card, Effect.NOTHING) for card in rules.pack}, stacking=rules.stacking)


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
        if self.rules.countdown and not self.is_last(1):
            raise ValueError("Countdown is dealt once, and has no target")

    @property
    def single_deal(self) -> bool:
        """Whether the first to go out wins. Countdown is dealt once, but it is a match."""
        return self.target is None and self.deals == 1 and not self.rules.countdown

    def is_last(self, deal_number: int) -> bool:
        """Whether it is known in advance that no deal follows this one."""
        return self.target is None and deal_number >= self.deals


def default_target(rules: Rules, seats: int) -> int:
    # From five seats up, what one winner collects would often settle a match to 100.
    return 100 if seats < 5 or rules.scoring is Scoring.OWN_POINTS else 250
