"""The clock of the person on turn, and when they are mentioned."""

from collections.abc import Callable

from bot.model.game import Game
from bot.model.person import Person
from bot.model.phases import InPlay, Timed, Untimed
from bot.model.player import Expected, Player, Playing
from bot.model.table import Table
from bot.model.typed_replace import replace
from engine.rules import PRACTICE_DEAL


def set_turn_clock(game: Game, phase: InPlay, now: float, hand_is_live: Callable[[Person], bool]) -> Game:
    table, pace, clock = game.table, game.table.pace, phase.clock
    player = table.player(game.dealt.deal.turn)
    # Otherwise whoever came last could leave, let the table park afresh, and turn the recall on the other.
    company = table.present > 1 or isinstance(player.presence, Expected) or table.in_tournament
    if isinstance(clock, Timed) and not company:
        clock = Untimed(now + pace.idle, seconds_left=max(0, clock.ends_at - now))
        game = game.with_phase(InPlay(clock))
    if not isinstance(clock, Untimed):
        return game
    may_nudge = player.nudged_in != game.turn
    if not company:
        if player.seen_at == now:
            return game.with_phase(InPlay(replace(clock, parks_at=now + pace.idle)))
        looked_away = _has_looked_away(table, player, clock, now)
        return nudge(game, silent=False) if may_nudge and looked_away else game
    length = _length_of_turn(game)
    # A clock that was out of sight comes back with time to notice it.
    notice = max(pace.nudge_after, pace.reminder)
    ends_at = now + (length if clock.seconds_left is None else max(clock.seconds_left, notice))
    if not may_nudge:
        remind = table.slow and not player.reminded
        return game.with_phase(InPlay(Timed(ends_at, ends_at - pace.reminder if remind else None)))
    watching = isinstance(player.presence, Playing) and _is_watching(table, player, now, hand_is_live)
    nudge_at = ends_at - length + pace.nudge_after if watching else now
    game = game.with_phase(InPlay(Timed(ends_at, nudge_at if nudge_at < ends_at else None)))
    return nudge(game) if nudge_at <= now else game


def _length_of_turn(game: Game) -> float:
    pace, bank = game.table.pace, game.table.bank_left(game.dealt.deal.turn)
    if bank is not None:
        return min(pace.turn, bank)
    return pace.practice_turn if game.dealt.deal_number == PRACTICE_DEAL else pace.turn


def _has_looked_away(table: Table, player: Player, clock: Untimed, now: float) -> bool:
    """They sat through the others' time-outs, or in a slow game waited for someone who has gone."""
    others = [other for _, other in table.players if not other.plays and other.dealt_in]
    if table.slow:
        # However lately they were here. Else a loser could leave just after their move, and they would never hear.
        return bool(others) and clock.parks_at == now + table.pace.idle
    return any(other.missed_turns for other in others) and now - player.seen_at > table.pace.out_after


def _is_watching(table: Table, player: Player, now: float, hand_is_live: Callable[[Person], bool]) -> bool:
    # A tournament has just called whoever has not come yet.
    if player.seen_at == now or (table.in_tournament and not player.seen_at):
        return True
    return not table.slow and player.person is not None and hand_is_live(player.person)


def nudge(game: Game, *, silent: bool = True) -> Game:
    """In a slow game the reminder is set to follow soon, in case this mention is lost."""
    table, phase, seat = game.table, game.table.phase, game.dealt.deal.turn
    player = table.player(seat)
    again = player.nudged_in == game.turn
    if silent and not table.slow and isinstance(player.presence, Playing):
        player = replace(player, presence=Playing(silent=True))
    arrived = again and player.nudge_arrived
    game = game.with_player(seat, replace(player, nudged_in=game.turn, nudge_arrived=arrived, reminded=again))
    if not (isinstance(phase, InPlay) and isinstance(phase.clock, Timed)):
        return game
    remind_at = table.changed_at + table.pace.nudge_after if table.slow and not again else None
    return game.with_phase(InPlay(Timed(phase.clock.ends_at, remind_at)))


def nudge_arrived(game: Game, phase: InPlay) -> Game:
    table, seat, clock = game.table, game.dealt.deal.turn, phase.clock
    player = table.player(seat)
    game = game.with_player(seat, replace(player, nudge_arrived=True))
    if table.slow and isinstance(clock, Timed) and player.nudged_in == game.turn and not player.reminded:
        return game.with_phase(InPlay(Timed(clock.ends_at, clock.ends_at - table.pace.reminder)))
    return game
