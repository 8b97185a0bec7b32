"""The moves out of turn: calling a last card, and catching a seat that has not."""

from msgspec.structs import replace

from engine.cards import Shuffler
from engine.deal import Deal
from engine.events import CalledLast, Caught
from engine.moves import Illegal, IllegalMoveError, Move, catch, last_card
from engine.stock import make_take, without


def open_shouts(deal: Deal, seat: int) -> tuple[Move, ...]:
    if not deal.rules.last_card or deal.outcome is not None:
        return ()
    held = len(deal.hands[seat])
    in_time = seat == deal.turn and (held == 2 or (held == 1 and bool(deal.run)))
    may_call = seat in deal.exposed or (in_time and seat not in deal.last_calls)
    return (last_card(seat),) * may_call + tuple(
        [catch(seat, other) for other in without(seat, deal.exposed)]
    )


def shout(deal: Deal, move: Move, shuffle: Shuffler) -> Deal:
    """It shows at once, so it also changes what others see of a turn that is still open."""
    by, seat = move.by, move.about
    assert by is not None
    assert seat is not None
    if by >= len(deal.hands) or move not in open_shouts(deal, by):
        late = Illegal.NOTHING_TO_CALL if by == seat else Illegal.NOBODY_TO_CATCH
        raise IllegalMoveError(late if deal.outcome is None else Illegal.DEAL_OVER)
    after = _shouted(deal, by, seat, shuffle)
    if deal.began is None:
        return after
    # Only the sizes of its piles are ever shown, so they need no real shuffle.
    seen = _shouted(deal.began, by, seat, tuple)
    hands = seen.hands if by == seat else seen.hands_with(seat, after.hands[seat])
    return replace(after, began=replace(seen, hands=hands, history=after.history))


def _shouted(deal: Deal, by: int, seat: int, shuffle: Shuffler) -> Deal:
    deal = replace(deal, exposed=without(seat, deal.exposed))
    if by != seat:
        return make_take(deal, seat, deal.rules.last_card, shuffle, Caught, by)
    # What others see of an open turn may still hold a call that has lapsed.
    last_calls = (*without(seat, deal.last_calls), seat)
    return replace(deal, last_calls=last_calls, history=(*deal.history, CalledLast(seat)))
