"""What each move does to a deal."""

from msgspec.structs import replace

from engine import scoring
from engine.cards import Card, Cards, Shuffler, Suit
from engine.deal import Deal
from engine.effects import consequence
from engine.events import (
    Cancelled,
    CountedDown,
    Drew,
    Events,
    FellShort,
    Passed,
    Penalised,
    Played,
    Reversed,
    Skipped,
)
from engine.legality import has_a_choice_left, refusal
from engine.moves import DRAW, IllegalMoveError, Move
from engine.roles import Roles
from engine.rules import MOVE_LIMIT
from engine.shouts import shout
from engine.stock import make_take, restock, take, without


def apply(deal: Deal, move: Move, shuffle: Shuffler) -> tuple[Deal, Events]:
    """Return the deal after the move and what became public, or raise IllegalMoveError."""
    if move.by is not None:
        after = shout(deal, move, shuffle)
        return after, after.history[len(deal.history) :]
    if (reason := refusal(deal, move)) is not None:
        raise IllegalMoveError(reason)
    if move.card is not None:
        after = _play(deal, move.card, move.call, shuffle)
    elif move is not DRAW:
        after = _stop(deal, shuffle)
    elif deal.owed:
        after = _pay(_end_turn(deal), deal.turn, shuffle)
    else:
        after = _draw(deal, shuffle)
    moves, outcome = deal.move_count + 1, after.outcome
    if outcome is None and (after.idle_passes == len(after.hands) or moves >= after.blocks_at):
        after = after if after.began is None else _stop(after, shuffle)
        outcome = scoring.blocked(after.rules, after.hands, after.numbers)
    return replace(after, move_count=moves, outcome=outcome), after.history[len(deal.history) :]


def _draw(deal: Deal, shuffle: Shuffler) -> Deal:
    after = replace(take(deal, deal.turn, 1, shuffle), drawn=deal.drawn + 1, began=deal.began or deal)
    return after if has_a_choice_left(after) else _stop(after, shuffle)


def _play(deal: Deal, card: Card, call: Suit | None, shuffle: Shuffler) -> Deal:
    seat = deal.turn
    hand, roles = deal.hands[seat], deal.roles(seat)
    place = hand.index(card)
    after = replace(
        deal,
        hands=deal.hands_with(seat, hand[:place] + hand[place + 1 :]),
        discard=(*deal.discard, card),
        called=call,
        run=(*deal.run, card),
        unseen=(*deal.unseen, Played(seat, card, call, bool(deal.run))),
    )
    if len(hand) == 1 and deal.ends_if_out(seat) and card not in roles.playing_again:
        return replace(_end_turn(after), outcome=scoring.gone_out(deal.rules, after.hands))
    if not after.stock:
        after = restock(after, shuffle)
    if deal.rules.runs and call is None and has_a_choice_left(after):
        return replace(after, began=deal.began or deal)
    return _end_run(after, roles, shuffle)


def _stop(deal: Deal, shuffle: Shuffler) -> Deal:
    """End the turn without another card."""
    if deal.run:
        return _end_run(deal, deal.roles(deal.turn), shuffle)
    return _end_turn(deal, (Passed(deal.turn),), idle_passes=0 if deal.drawn else deal.idle_passes + 1)


def _end_run(deal: Deal, roles: Roles, shuffle: Shuffler) -> Deal:
    seat, run, after = deal.turn, deal.run, _end_turn(deal)
    if emptied := not deal.hands[seat]:
        after = _refill_hand(after, seat, shuffle, fell_short=run[-1] in roles.playing_again)
    if roles.powerful.isdisjoint(run):
        return after
    return _take_effect(after, seat, run, roles, shuffle, may_go_again=not emptied)


def _refill_hand(deal: Deal, seat: int, shuffle: Shuffler, *, fell_short: bool) -> Deal:
    if fell_short:
        return make_take(deal, seat, 1, shuffle, FellShort)
    number = deal.numbers[seat] - 1
    numbers = (*deal.numbers[:seat], number, *deal.numbers[seat + 1 :])
    deal = replace(deal, numbers=numbers, blocks_at=deal.move_count + MOVE_LIMIT)
    return make_take(deal, seat, number, shuffle, CountedDown, number)


def _take_effect(
    deal: Deal, seat: int, run: Cards, roles: Roles, shuffle: Shuffler, *, may_go_again: bool
) -> Deal:
    seats = len(deal.hands)
    done = consequence(map(roles.effect.__getitem__, run), deal.owed, seats)
    direction = -deal.direction if done.reverses else deal.direction
    *skipped, turn = [(seat + step * direction) % seats for step in range(1, done.skips + 2)]
    events = (
        *[Reversed()] * done.reverses,
        *[Cancelled(seat, done.cancelled)] * bool(done.cancelled),
        *map(Skipped, skipped),
    )
    turn = seat if done.again and may_go_again else turn
    deal = replace(deal, turn=turn, direction=direction, owed=done.owed, history=deal.history + events)
    if not done.owed or deal.rules.roles.answers:
        return deal
    return _pay(replace(deal, turn=_next_seat(deal)), turn, shuffle)


def _pay(deal: Deal, victim: int, shuffle: Shuffler) -> Deal:
    return make_take(replace(deal, owed=0), victim, deal.owed, shuffle, Penalised)


def _end_turn(deal: Deal, events: Events = (), idle_passes: int = 0) -> Deal:
    """Hand the turn on, and make public what was held back during it."""
    seat, exposed = deal.turn, deal.exposed
    if deal.rules.last_card:
        forgot = bool(deal.run) and len(deal.hands[seat]) == 1 and seat not in deal.last_calls
        exposed = without(seat, exposed) + (seat,) * forgot
    drew = (Drew(seat, deal.drawn),) if deal.drawn else ()
    return replace(
        deal,
        turn=_next_seat(deal),
        history=deal.history + (drew + deal.unseen + events),
        drawn=0,
        run=(),
        unseen=(),
        began=None,
        exposed=exposed,
        idle_passes=idle_passes,
        turn_count=deal.turn_count + 1,
    )


def _next_seat(deal: Deal) -> int:
    # Python's modulo is non-negative here, so reversed play wraps with no special case.
    return (deal.turn + deal.direction) % len(deal.hands)
