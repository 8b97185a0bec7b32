"""Whole rule sets drawn at random from the choices that a table has."""

from collections.abc import Sequence
from random import Random

from engine.effects import Effect
from engine.groups import RANKS, Group
from engine.rule_code import read_code
from engine.rules import (
    COUNTDOWN_STARTS,
    DRAW_LIMITS,
    HAND_SIZES,
    LAST_CARD_PENALTIES,
    Rules,
    Scoring,
    UnplayableError,
)

# Each kind of effect is about as likely as a draw of some size.
_WEIGHTS = [1 if effect.draws else 4 for effect in Effect]
# Drawn once, and written out so that a new effect or rule leaves them as they are.
_HELD_OUT = """
    YNM3NDI-44U2KTT-YCNOIBM SMN55DZ-MUM32SD-64NMZWG YNM3NDI-Z4A3YS3-7YNMZLU YNM3NXI-24U34ST-PDNM564
    KPG5NSA-ZQEZ2SD-6SNKZWM Q3E3NCS-M4M32TD-6QNIORU QB45ECY-6UU37XB-OENOLFQ ZJJ3NDV-K4U322A-6CNOCNK
    UNU3NDI-45QL2TR-OCNOWDG QNOAHCK-44U32SB-PQNOBAS TMAYFOB-22U32TD-PQNPQ5W YNM3NDI-44U32ST-KTNIDFC
    VBOCD3I-VMY36TE-OSNNLUQ YN47FLJ-E2I32SB-76NMFYA WNM3NDQ-74UJ5SF-6VNNLOG YNMRN3I-4WU32TT-OQNKLKE
    YN43NDI-4WZLRSD-7RNNY5K UMEZJXL-W4UZKST-OHNMBYA QNM3HDI-44U32SQ-7SNMICO QBQ7ZLJ-MUU37TV-6SNPLVC
"""


def random_rules(chance: Random) -> Rules:
    """Any playable set can come up, even one with choices that its other choices leave with no meaning."""
    while True:
        try:
            return _any_rules(chance)
        except UnplayableError:
            continue


def held_out_rules() -> list[Rules]:
    """Twenty sets that the expert never trains on."""
    return [read_code(code) for code in _HELD_OUT.split()]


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
        draw_limit=chance.choice(DRAW_LIMITS),
        runs=chance.random() < 0.5,
        last_card=sometimes(LAST_CARD_PENALTIES, 0.6),
        scoring=chance.choice(list(Scoring)),
        countdown=sometimes(COUNTDOWN_STARTS, 0.25),
    ).with_effects(effects)
