"""The built-in rule sets."""

from msgspec.structs import replace

from engine.effects import Effect
from engine.groups import Group
from engine.rules import DRAW_LIMITS, Blocked, Rules, Scoring

CLASSIC = Rules().with_effects({Group.EIGHT: Effect.WILD})
BICYCLE = replace(
    CLASSIC, two_seat_hand=5, draw_limit=None, must_play=True, restock=False, blocked=Blocked.NO_WINNER
)
POWER_CARDS = {Group.TWO: Effect.DRAW_2, Group.QUEEN: Effect.SKIP, Group.ACE: Effect.REVERSE}

_OWN = Scoring.OWN_POINTS
PRESETS = {
    "classic": CLASSIC,
    "bicycle": BICYCLE,
    "countdown": Rules(countdown=8, stacking=True).with_effects(
        {Group.TWO: Effect.DRAW_2, Group.QUEEN_OF_SPADES: Effect.DRAW_5}
    ),
    "mau-mau": Rules(short_pack=True, cards_each=5, stacking=True, last_card=2, scoring=_OWN).with_effects(
        {Group.JACK: Effect.WILD, Group.SEVEN: Effect.DRAW_2, Group.EIGHT: Effect.SKIP}
    ),
    "pesten": Rules(jokers=True, cards_each=7, stacking=True, last_card=2, scoring=_OWN).with_effects(
        {
            Group.JACK: Effect.WILD,
            Group.TWO: Effect.DRAW_2,
            Group.EIGHT: Effect.SKIP,
            Group.ACE: Effect.REVERSE,
            Group.SEVEN: Effect.AGAIN,
        }
    ),
    "switch": Rules(cards_each=7, stacking=True, runs=True, last_card=1, scoring=_OWN).with_effects(
        {
            Group.ACE: Effect.WILD,
            Group.TWO: Effect.DRAW_2,
            Group.BLACK_JACKS: Effect.DRAW_5,
            Group.RED_JACKS: Effect.CANCEL,
            Group.EIGHT: Effect.SKIP,
            Group.KING: Effect.REVERSE,
        }
    ),
    "huit-americain": Rules(cards_each=8, last_card=2, scoring=_OWN).with_effects(
        {
            Group.EIGHT: Effect.WILD,
            Group.TWO: Effect.DRAW_2,
            Group.SEVEN: Effect.SKIP,
            Group.JACK: Effect.REVERSE,
            Group.TEN: Effect.AGAIN,
        }
    ),
}
# Classic and Bicycle, with the few switches that have always gone with them.
STANDARD = frozenset(
    [replace(BICYCLE, blocked=blocked) for blocked in Blocked]
    + [
        replace(rules, draw_limit=limit)
        for power in [CLASSIC.with_effects(POWER_CARDS)]
        for rules in (CLASSIC, power, replace(power, stacking=True))
        for limit in DRAW_LIMITS
    ]
)
