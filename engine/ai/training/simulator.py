"""The rules again, compiled, for training alone. A test holds this to the engine move for move.

It leaves out Last card, which no choice of card affects, and the limit on a deal's moves.
"""

import numpy as np

from engine.ai.features import DRAWS, ENDS_RUN, PASSES, Step
from engine.ai.masks import JOKER_BIT, NO_CALL, SUIT_COUNT, fitting, rank_mask
from engine.ai.reading import note_fresh_hand, note_lacking, note_no_fit, note_play, note_taken
from engine.ai.training.compiled import compiled
from engine.ai.training.records import Record


@compiled
def seed(number: int) -> None:
    np.random.seed(number)


@compiled
def shuffle(cards: Record, count: int) -> None:
    for last in range(count - 1, 0, -1):
        other = int(np.random.random() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]


@compiled
def kit_of(deal: Record, seat: int) -> Record:
    return deal.setting.kits[deal.notes[seat].number]


@compiled
def top_card(deal: Record) -> int:
    return int(np.int64(deal.discard[deal.discard_size - 1]))


@compiled
def start(deal: Record, first: int) -> None:
    """Each seat's number and hand size must be set."""
    setting = deal.setting
    no_starter, starter = kit_of(deal, first).wild | JOKER_BIT, 0
    for place in range(setting.cards):
        deal.stock[place] = setting.pack[place]
    while True:
        shuffle(deal.stock, setting.cards)
        starter = deal.stock[setting.cards - 1]
        if not no_starter >> starter & 1:
            break
    deal.discard[0], deal.discard_size, deal.stock_size = starter, 1, setting.cards - 1
    for seat in range(setting.seats):
        for place in range(deal.sizes[seat]):
            deal.stock_size -= 1
            deal.hands[seat, place] = deal.stock[deal.stock_size]
        _note_new_hand(deal, seat)
    deal.turn, deal.called, deal.direction, deal.gone_out = first, NO_CALL, 1, -1
    deal.run_size = deal.owed = deal.drawn = deal.idle_passes = deal.turn_count = deal.move_count = (
        deal.over
    ) = 0


@compiled
def _note_new_hand(deal: Record, seat: int) -> None:
    deal.notes[seat].wild = kit_of(deal, seat).wild
    note_fresh_hand(deal.notes[seat], deal.sizes[seat])


@compiled
def hand_masks(deal: Record, seat: int) -> tuple[int, int]:
    once = twice = 0
    for place in range(deal.sizes[seat]):
        bit = 1 << deal.hands[seat, place]
        once, twice = once | bit, twice | once & bit
    return once, twice


@compiled
def _fits_held(deal: Record) -> int:
    kit, hand = kit_of(deal, deal.turn), hand_masks(deal, deal.turn)[0]
    if deal.run_size:
        return hand & rank_mask(deal.run[0])
    return hand & (int(kit.answers) if deal.owed else fitting(top_card(deal), deal.called, kit.wild))


@compiled
def _may_draw(deal: Record, holds_a_fit: bool) -> bool:
    setting = deal.setting
    if deal.owed:
        return True
    if deal.drawn and not setting.must_play and (holds_a_fit or deal.drawn == setting.draw_limit):
        return False
    return bool(deal.stock_size)


@compiled
def is_last_card(deal: Record) -> bool:
    """Whether the seat on turn holds one card, and the deal ends when it goes out."""
    return bool(deal.sizes[deal.turn] == 1 and deal.notes[deal.turn].number <= 1)


@compiled
def _offer(deal: Record, card: int, call: int) -> None:
    deal.legal_cards[deal.legal_count], deal.legal_calls[deal.legal_count] = card, call
    deal.legal_count += 1


@compiled
def list_legal(deal: Record) -> None:
    fits = _fits_held(deal)
    calling, unlisted, deal.legal_count = 0 if is_last_card(deal) else kit_of(deal, deal.turn).wild, fits, 0
    for place in range(deal.sizes[deal.turn]):
        card = deal.hands[deal.turn, place]
        if unlisted >> card & 1:
            unlisted ^= 1 << card
            for call in range(SUIT_COUNT) if calling >> card & 1 else range(NO_CALL, 0):
                _offer(deal, card, call)
    if deal.run_size:
        _offer(deal, ENDS_RUN, NO_CALL)
    elif _may_draw(deal, fits != 0):
        _offer(deal, DRAWS, NO_CALL)
    elif not (deal.setting.must_play and fits):
        _offer(deal, PASSES, NO_CALL)


@compiled
def step_for(deal: Record, card: int, call: int) -> Step:
    """What the turn comes to with this card added, if it is one."""
    kit, seats = kit_of(deal, deal.turn), deal.setting.seats
    owed, skips, again, reverses = deal.owed if deal.run_size or card >= 0 else 0, 0, False, False
    for place in range(deal.run_size + (card >= 0)):
        played = deal.run[place] if place < deal.run_size else card
        bit = 1 << played
        if bit & kit.cancelling:
            owed = 0
        if bit & kit.reversing and seats > 2:
            reverses = not reverses
        elif bit & kit.reversing:
            skips += 1
        again = again or bit & kit.again != 0
        owed += kit.draws[played]
        skips += kit.skips[played]
    again = again and not owed
    return Step(card, call, owed, 0 if owed or again else min(skips, seats - 1), again, reverses)


@compiled
def make(deal: Record, card: int, call: int) -> None:
    seat, deal.gone_out = deal.turn, -1
    if card >= 0:
        _play(deal, card, call)
    elif card != DRAWS:
        _stop(deal)
    elif deal.owed:
        _end_turn(deal, 0)
        _pay(deal, seat)
    else:
        deal.drawn += _take(deal, seat, 1)
        if not (_fits_held(deal) or _may_draw(deal, False)):
            _stop(deal)
    deal.move_count += 1
    if deal.idle_passes == deal.setting.seats:
        deal.over = True


@compiled
def _play(deal: Record, card: int, call: int) -> None:
    seat, kit, top = deal.turn, kit_of(deal, deal.turn), top_card(deal)
    goes_out = is_last_card(deal) and not kit.again >> card & 1
    if deal.drawn and not deal.run_size:
        note_no_fit(deal.notes[seat], deal.drawn, top, deal.called)
    note_play(deal.notes[seat], kit, card, call, top, deal.called, not (deal.drawn or deal.run_size))
    found = False
    deal.sizes[seat] -= 1
    for place in range(deal.sizes[seat]):
        found = found or deal.hands[seat, place] == card
        deal.hands[seat, place] = deal.hands[seat, place + found]
    deal.discard[deal.discard_size] = deal.run[deal.run_size] = card
    deal.discard_size, deal.run_size, deal.called = deal.discard_size + 1, deal.run_size + 1, call
    if goes_out:
        deal.gone_out, deal.over = seat, True
        return
    _restock_if_empty(deal)
    if not (deal.setting.runs and call == NO_CALL and _fits_held(deal)):
        _stop(deal)


@compiled
def _stop(deal: Record) -> None:
    seat, seats = deal.turn, deal.setting.seats
    if not deal.run_size:
        note_no_fit(deal.notes[seat], deal.drawn, top_card(deal), deal.called)
        _end_turn(deal, 0 if deal.drawn else deal.idle_passes + 1)
        return
    done, emptied = step_for(deal, ENDS_RUN, NO_CALL), not deal.sizes[seat]
    if emptied and kit_of(deal, seat).again >> deal.run[deal.run_size - 1] & 1:
        note_taken(deal.notes[seat], _take(deal, seat, 1))
    elif emptied:
        deal.notes[seat].number -= 1
        deal.gone_out = seat
        _take(deal, seat, deal.notes[seat].number)
        _note_new_hand(deal, seat)
    _end_turn(deal, 0)
    deal.direction, deal.owed = -deal.direction if done.reverses else deal.direction, done.owed
    deal.turn = seat if done.again and not emptied else (seat + (done.skips + 1) * deal.direction) % seats
    if deal.owed and not deal.setting.kits[0].answers:
        _pay(deal, deal.turn)
        deal.turn = (deal.turn + deal.direction) % seats


@compiled
def _end_turn(deal: Record, idle_passes: int) -> None:
    deal.turn = (deal.turn + deal.direction) % deal.setting.seats
    deal.drawn, deal.run_size, deal.idle_passes = 0, 0, idle_passes
    deal.turn_count += 1


@compiled
def _pay(deal: Record, seat: int) -> None:
    note_lacking(deal.notes[seat], kit_of(deal, seat).answers)
    note_taken(deal.notes[seat], _take(deal, seat, deal.owed))
    deal.owed = 0


@compiled
def _take(deal: Record, seat: int, count: int) -> int:
    taken = 0
    while taken < count and deal.stock_size:
        deal.stock_size -= 1
        deal.hands[seat, deal.sizes[seat]] = deal.stock[deal.stock_size]
        deal.sizes[seat] += 1
        taken += 1
        _restock_if_empty(deal)
    return taken


@compiled
def _restock_if_empty(deal: Record) -> None:
    if deal.stock_size or not deal.setting.restock:
        return
    deal.stock_size = deal.discard_size - 1
    for place in range(deal.stock_size):
        deal.stock[place] = deal.discard[place]
    shuffle(deal.stock, deal.stock_size)
    deal.discard[0], deal.discard_size = top_card(deal), 1


@compiled
def points_left(deal: Record, seat: int) -> int:
    points = 0
    for place in range(deal.sizes[seat]):
        points += deal.setting.kits[0].points[deal.hands[seat, place]]
    return points
