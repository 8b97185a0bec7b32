"""The learner's choices at a simulated table, and the network's row for each."""

from engine.ai import features
from engine.ai.expert import MOST_HOARDED, PATIENCE
from engine.ai.features import ENDS_RUN
from engine.ai.masks import NO_CALL
from engine.ai.outlook import Sight, outlook
from engine.ai.stakes import Race, stake_inputs, yardstick
from engine.ai.training.compiled import compiled, store_bytes
from engine.ai.training.records import RULE_INPUTS, Record
from engine.ai.training.simulator import hand_masks, is_last_card, kit_of, step_for, top_card


@compiled
def race_at(table: Record, seat: int) -> Race:
    return Race(table.aim, table.target, table.deal.setting.ordinary_hand, seat)


@compiled
def set_stakes(table: Record, seat: int) -> None:
    race, scores = race_at(table, seat), table.scores[: table.deal.setting.seats]
    scale = yardstick(race, scores)
    for winner in range(len(scores)):
        store_bytes(table.stakes[seat, winner], stake_inputs(race, scores, scale, winner))


@compiled
def keep_candidates(deal: Record) -> None:
    """Cut the legal moves down to those that `expert.candidates` compares."""
    first = deal.legal_cards[0]
    if first >= 0 and is_last_card(deal) and not kit_of(deal, deal.turn).again >> first & 1:
        deal.legal_count = 1
    late = deal.sizes[deal.turn] > MOST_HOARDED if deal.setting.countdown else deal.turn_count >= PATIENCE
    hurried = late and first >= 0 and not deal.owed
    kept, wild = 0, -1
    for place in range(deal.legal_count):
        card, call = deal.legal_cards[place], deal.legal_calls[place]
        if call != NO_CALL and wild < 0:
            wild = card
        if (call == NO_CALL or card == wild) and not (hurried and ENDS_RUN < card < 0):
            deal.legal_cards[kept], deal.legal_calls[kept] = card, call
            kept += 1
    deal.legal_count = kept


@compiled
def write_rows(table: Record, rows: Record) -> None:
    deal = table.deal
    kit, notes, sight = kit_of(deal, deal.turn), deal.notes[: deal.setting.seats], _sight(deal)
    own = table.stakes[deal.turn]
    stakes = (_six(own, 0), _six(own, 1), _six(own, 2), _six(own, 3))
    all_stakes = (*stakes, _six(own, 4), _six(own, 5), _six(own, 6), _six(own, 7))
    held = features.holdings(kit, sight)
    ahead, reversed_ = outlook(kit, sight, notes, all_stakes, deal.direction), False
    for place in range(deal.legal_count):
        step = step_for(deal, deal.legal_cards[place], deal.legal_calls[place])
        if step.reverses != reversed_:
            reversed_ = step.reverses
            ahead = outlook(kit, sight, notes, all_stakes, deal.direction * (1 - 2 * reversed_))
        row = rows[table.first_row + place]
        for column in range(RULE_INPUTS):
            row[column] = deal.setting.inputs[column]
        store_bytes(row[RULE_INPUTS:], features.row(kit, sight, notes, ahead, held, step))


@compiled
def _six(stakes: Record, winner: int) -> bytes:
    each = stakes[winner]
    return bytes((each[0], each[1], each[2], each[3], each[4], each[5]))


@compiled
def _sight(deal: Record) -> Sight:
    setting, seat = deal.setting, deal.turn
    unseen = unseen_twice = 0
    for place in range(deal.stock_size):
        bit = 1 << deal.stock[place]
        unseen, unseen_twice = unseen | bit, unseen_twice | unseen & bit
    for other in range(setting.seats):
        if other != seat:
            once, twice = hand_masks(deal, other)
            unseen, unseen_twice = unseen | once, unseen_twice | twice | unseen & once
    hand, hand_twice = hand_masks(deal, seat)
    return Sight(
        seat,
        deal.direction,
        hand,
        hand_twice,
        deal.sizes[seat],
        unseen,
        unseen_twice,
        top_card(deal),
        deal.called,
        deal.stock_size,
        deal.discard_size,
        0 if setting.countdown else deal.turn_count,
        deal.idle_passes,
        deal.drawn,
        deal.owed,
        setting.runs != 0,
        setting.ordinary_hand,
    )
