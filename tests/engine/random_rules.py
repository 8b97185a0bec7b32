"""Whole rule sets drawn at random from the choices that a table has."""

from engine.effects import Effect
from engine.groups import RANKS, Group
from engine.rules import COUNTDOWN_STARTS, HAND_SIZES, LAST_CARD_PENALTIES, Rules, Scoring, UnplayableError

# Each kind of effect is about as likely as a draw of some size.
_WEIGHTS = [1 if effect.draws else 4 for effect in Effect]


def random_rules(chance):
    """Any playable set can come up, even one with choices that its other choices leave with no meaning."""
    while True:
        try:
            return _any_rules(chance)
        except UnplayableError:
            continue


def _any_rules(chance):
    def sometimes(values, otherwise, odds):
        return chance.choice(values) if chance.random() < odds else otherwise

    busy = chance.choice([0.15, 0.3, 0.5, 0.9])
    effects = {
        group: chance.choices(list(Effect), _WEIGHTS)[0]
        for group in Group
        if chance.random() < (busy if group in RANKS else 0.3)
    }
    return Rules(
        short_pack=chance.random() < 0.3,
        jokers=chance.random() < 0.4,
        cards_each=sometimes(HAND_SIZES, None, 0.7),
        stacking=chance.random() < 0.5,
        draw_limit=chance.choice([1, 3, None]),
        runs=chance.random() < 0.5,
        last_card=sometimes(LAST_CARD_PENALTIES, 0, 0.6),
        scoring=chance.choice(list(Scoring)),
        countdown=sometimes(COUNTDOWN_STARTS, 0, 0.25),
    ).with_effects(effects)
