"""The simulator's state, as NumPy records that compiled code can change in place."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.ai.masks import Kit
from engine.ai.reading import LOTS
from engine.ai.setting import haste, match_aim, ordinary_hand, rule_inputs
from engine.ai.sight import rows
from engine.ai.stakes import GO_OUT
from engine.cards import CARDS, SUITS, shuffler
from engine.match import new_match
from engine.presets import CLASSIC, STANDARD
from engine.rules import COUNTDOWN_STARTS, MAX_SEATS, Blocked, Rules, Terms, default_target
from engine.view import seat_view

Record = Any
Records = NDArray[np.void]

MOST_CARDS = 108
MOST_MOVES = len(CARDS) * len(SUITS) + 1
NO_DRAW_LIMIT = MOST_CARDS
RULE_INPUTS = len(rule_inputs(CLASSIC, MAX_SEATS))
_VIEW = seat_view(new_match(Terms(CLASSIC, MAX_SEATS), 0, shuffler(Random(0))), 1)
ROW_INPUTS = len(rows(_VIEW, _VIEW.legal)[0])


def _record(numbers: str, **others: Any) -> np.dtype[np.void]:
    return np.dtype([*((name, np.int64) for name in numbers.split()), *others.items()], align=True)


KIT = _record(
    " ".join(Kit.__slots__),
    draws=(np.int8, len(CARDS)),
    skips=(np.int8, len(CARDS)),
    points=(np.int64, len(CARDS)),
)
NOTES = _record(
    "draws number size surprises wild",
    lots=(np.int64, LOTS),
    barred=(np.int64, LOTS),
    signs=(np.int64, len(SUITS)),
)
# A rule set at a table size. Its kits are by Countdown number.
SETTING = _record(
    "seats cards hand_size draw_limit must_play restock runs countdown nobody_wins_block standard "
    "aim target ordinary_hand",
    haste=(np.float64, 2),
    pack=(np.int8, MOST_CARDS),
    inputs=(np.uint8, RULE_INPUTS),
    kits=(KIT, COUNTDOWN_STARTS.stop),
)
# As `Deal`. `gone_out` is the seat that the last move took out, or -1.
DEAL = _record(
    "stock_size discard_size run_size turn called direction owed drawn idle_passes turn_count move_count "
    "gone_out over legal_count",
    setting=SETTING,
    hands=(np.int8, (MAX_SEATS, MOST_CARDS)),
    sizes=(np.int64, MAX_SEATS),
    stock=(np.int8, MOST_CARDS),
    discard=(np.int8, MOST_CARDS),
    run=(np.int8, MOST_CARDS),
    legal_cards=(np.int64, MOST_MOVES),
    legal_calls=(np.int64, MOST_MOVES),
    notes=(NOTES, MAX_SEATS),
)
# A learning seat's last move, which waits to hear what came of it.
WAITING = _record(
    "there move_count earlier_sample",
    reward=np.float64,
    discount=np.float64,
    estimate=(np.float32, 2),
    row=(np.uint8, ROW_INPUTS),
)
# A deal within its match, with who sits where. It takes each new setting from a range of them.
TABLE = _record(
    "first_setting settings aim target first_row",
    deal=DEAL,
    players=(np.int64, MAX_SEATS),
    scores=(np.int64, MAX_SEATS),
    stakes=(np.uint8, (MAX_SEATS, MAX_SEATS, 6)),
    waiting=(WAITING, MAX_SEATS),
)
# A move made, and its target: what the network should have estimated for it.
SAMPLE = _record("earlier", trace=np.float32, estimate=(np.float32, 2))


def setting_for(rules: Rules, seats: int) -> Record:
    setting: Record = np.zeros((), SETTING)
    pack, aim = rules.pack * rules.packs(seats), match_aim(rules)
    fields = {
        "seats": seats,
        "cards": len(pack),
        "hand_size": rules.hand_size(seats),
        "draw_limit": rules.draw_limit or NO_DRAW_LIMIT,
        "must_play": rules.must_play,
        "restock": rules.restock,
        "runs": rules.runs,
        "countdown": rules.countdown,
        "nobody_wins_block": rules.blocked is Blocked.NO_WINNER,
        "standard": rules in STANDARD,
        "aim": aim,
        "target": default_target(rules, seats),
        "ordinary_hand": ordinary_hand(rules, seats),
        "haste": (haste(rules, seats, aim), haste(rules, seats, GO_OUT)),
        "inputs": list(rule_inputs(rules, seats)),
    }
    for name, value in fields.items():
        setting[name] = value
    setting["pack"][: len(pack)] = [card.index for card in pack]
    for number in range(rules.countdown + 1):
        roles, kit = rules.roles_for((number,), 0), setting["kits"][number]
        masks = Kit(roles)
        for name in Kit.__slots__:
            kit[name] = getattr(masks, name)
        for card, effect in roles.effect.items():
            kit["draws"][card.index], kit["points"][card.index] = effect.draws, roles.points[card]
            kit["skips"][card.index] = effect.power.skips
    return setting
