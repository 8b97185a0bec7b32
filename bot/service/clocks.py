"""A table's deadlines: which are running, and what happens when one falls due."""

from random import Random

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import IDLE_AFTER, NEXT_DEAL_AFTER, NUDGE_AFTER, PAUSE_LENGTH, Presence, Status, Table
from bot.service import play, seating
from engine.rules import PRACTICE_DEAL

MISSES_BEFORE_TAKEOVER = 2


def next_deadline(table: Table) -> float | None:
    if not table.live:
        return None
    if table.paused_until is not None:
        return table.paused_until
    nudge_at = None if table.nudged else _nudge_at(table)
    deadlines = (table.pressed_at + IDLE_AFTER, table.next_deal_at, table.turn_ends_at, nudge_at)
    return min(deadline for deadline in deadlines if deadline is not None)


def fall_due(game: Game, now: float, chance: Random) -> Game:
    table = game.table
    deadline = next_deadline(table)
    if deadline is None or now < deadline:
        return game
    if deadline == table.paused_until:
        return unpause(game, now)
    if deadline == table.next_deal_at:
        return play.next_deal(game, chance)
    if deadline == table.turn_ends_at:
        return _time_out(game, chance)
    if deadline == _nudge_at(table):
        return game.with_table(nudged=True)
    return seating.stand_down(game)


def _nudge_at(table: Table) -> float | None:
    if table.turn_ends_at is None:
        return None
    return table.turn_ends_at - table.options.turn_seconds + NUDGE_AFTER


def _time_out(game: Game, chance: Random) -> Game:
    seat = game.dealt.deal.turn
    missed = game.table.seats[seat].missed_turns + 1
    game = play.ai_turn(game.with_seat(seat, missed_turns=missed), chance)
    return seating.vacate(game, seat, Presence.AWAY) if missed >= MISSES_BEFORE_TAKEOVER else game


def wound(before: Game, game: Game, now: float) -> Game:
    """Start or stop the clocks to suit what a change has done."""
    table = game.table
    if not table.live:
        return game.with_table(turn_ends_at=None, nudged=False, paused_until=None, next_deal_at=None)
    if not _turn_is_timed(game):
        return game if table.turn_ends_at is None else game.with_table(turn_ends_at=None, nudged=False)
    # A draw does not restart the clock: that would show others that the seat has a choice to make.
    if table.turn_ends_at is None or _turn(before) != _turn(game):
        return game.with_table(turn_ends_at=now + table.options.turn_seconds, nudged=False)
    return game


def _turn(game: Game) -> tuple[int, int] | None:
    return None if game.match is None else (game.match.deal_number, game.match.deal.turn_count)


def _turn_is_timed(game: Game) -> bool:
    match, table = game.match, game.table
    return (
        match is not None
        and match.deal.outcome is None
        and match.deal_number != PRACTICE_DEAL
        and table.paused_until is None
        and len(table.playing) > 1
    )


def restarted(game: Game, now: float) -> Game:
    """Give every running clock its full time again, so that time nobody could play in costs nothing."""
    next_deal_at = game.table.next_deal_at and now + NEXT_DEAL_AFTER
    return game.with_table(pressed_at=now, turn_ends_at=None, nudged=False, next_deal_at=next_deal_at)


def pause(game: Game, user_id: int, now: float) -> Game:
    """Stop the clocks. Moves still count, so one that crosses with the pause is not lost."""
    table = game.table
    seating.require_live(table)
    seat = seating.require_seat(table, user_id)
    deal_number = game.dealt.deal_number
    if table.paused_until is not None:
        return game
    if table.seats[seat].paused_in_deal == deal_number:
        raise RefusedError(Refusal.PAUSE_USED)
    return game.with_seat(seat, paused_in_deal=deal_number).with_table(paused_until=now + PAUSE_LENGTH)


def resume(game: Game, user_id: int, now: float) -> Game:
    seating.require_seat(game.table, user_id)
    seating.require_live(game.table)
    return unpause(seating.come_back(game, user_id), now)


def unpause(game: Game, now: float) -> Game:
    if game.table.status is not Status.PLAYING or game.table.paused_until is None:
        return game
    next_deal_at = game.table.next_deal_at and now + NEXT_DEAL_AFTER
    return game.with_table(paused_until=None, next_deal_at=next_deal_at)
