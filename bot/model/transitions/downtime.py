"""Putting a slow game's deadlines off by as long as the bot has been down."""

from bot.model.phases import BetweenDeals, Countdown, InPlay, Lobby, Paused, Phase, Timed
from bot.model.player import Asking
from bot.model.table import Table
from bot.model.typed_replace import replace


def allowing_for(table: Table, downtime: float) -> Table:
    """`downtime` is the running total, of which the table has allowed for some already."""
    delay = downtime - table.downtime
    if not table.slow or not delay:
        return table
    table = replace(table, downtime=downtime)
    if not table.live:
        return table
    for seat, player in table.players:
        if isinstance(player.presence, Asking):
            table = table.with_seat(seat, replace(player, presence=Asking(player.presence.until + delay)))
    moved_at = table.moved_at and table.moved_at + delay
    return replace(table, phase=_put_off(table.phase, delay), moved_at=moved_at)


def _put_off(phase: Phase, delay: float) -> Phase:
    match phase:
        case Lobby(closes_at=at):
            return replace(phase, closes_at=at + delay)
        case InPlay(Timed(ends_at, nudge_at)):
            return InPlay(Timed(ends_at + delay, nudge_at and nudge_at + delay))
        case InPlay(Paused(by, until)):
            return InPlay(Paused(by, until + delay))
        case BetweenDeals(Paused(by, until), ready):
            return BetweenDeals(Paused(by, until + delay), ready)
        case BetweenDeals(Countdown(at), ready):
            return BetweenDeals(Countdown(at + delay), ready)
    return phase
