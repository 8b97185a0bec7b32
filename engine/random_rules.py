"""Whole rule sets drawn at random from the choices that a table has."""

from collections.abc import Sequence
from random import Random

from engine.effects import Effect
from engine.groups import RANKS, Group
from engine.rules import COUNTDOWN_STARTS, HAND_SIZES, LAST_CARD_PENALTIES, Rules, Scoring, UnplayableError

# Each kind of effect is about as likely as a draw of some size.
_WEIGHTS = [1 if effect.draws else 4 for effect in Effect]


def random_rules(chance: Random) -> Rules:
    """Any playable set can come up, even one with choices that its other choices leave with no meaning."""
    while True:
        try:
            return _any_rules(chance)
        except UnplayableError:
            continue


def held_out_rules() -> list[Rules]:
    """Twenty sets that the expert never trains on."""
    chance = Random("held out")
    return [random_rules(chance).in_effect for _ in range(20)]


def _any_rules(chance: Random) -> Rules:
    def sometimes(values: Sequence[int], odds: float) -> int:
        return chance.choice(values) if chance.random() < odds else 0

    busy = chance.choice([0.15, 0.3, 0.5, 0.9])
    effects = {
        group: chance.choices(list(Effect), _WEIGHTS)[0]
        for group in Group
        if chance.random() < (busy if group in RANKS else 0.3)
    }
    return Rules(
        short_pack=chance.random() < 0.3,
        jokers=chance.random() < 0.4,
        cards_each=sometimes(HAND_SIZES, 0.7) or None,
        stacking=chance.random() < 0.5,
        draw_limit=chance.choice([1, 3, None]),
        runs=chance.random() < 0.5,
        last_card=sometimes(LAST_CARD_PENALTIES, 0.6),
        scoring=chance.choice(list(Scoring)),
        countdown=sometimes(COUNTDOWN_STARTS, 0.25),
    ).with_effects(effects)
