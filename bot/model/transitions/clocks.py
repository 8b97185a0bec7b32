"""Time passing at a table: counting absence, setting the clocks, and what happens when one runs out."""

from collections.abc import Callable
from random import Random
from typing import assert_never

from bot.model.deadlines import Due, next_deadline, out_at, play_is_running
from bot.model.game import Game
from bot.model.kinds import Daily, Rated
from bot.model.person import Person
from bot.model.phases import BetweenDeals, Countdown, Ending, InPlay, Lobby, Over, Recalling, Timed, Untimed
from bot.model.player import Asking, Exit, Expected, Joining, Playing
from bot.model.transitions import play, resuming, seating, stopping
from bot.model.typed_replace import replace
from engine.rules import PRACTICE_DEAL

MISSES_BEFORE_TAKEOVER = 2
# Times that are worked out in different ways count as the same within this.
_INSTANT = 0.1


def brought_to(game: Game, now: float) -> Game:
    """Add the time since the last change to the absence of those who are away."""
    table = game.table
    absent = [(seat, player) for seat, player in table.players if player.absent]
    if absent and play_is_running(table):
        passed = max(0, now - table.changed_at)
        for seat, player in absent:
            table = table.with_seat(seat, replace(player, seconds_away=player.seconds_away + passed))
    return game.with_table(replace(table, changed_at=now))


def after_downtime(game: Game, up_since: float, now: float) -> Game:
    """Give every running clock its full time again, so that time nobody could play in costs nothing."""
    table, phase = game.table, game.table.phase
    game = game.with_table(replace(table, changed_at=now))
    if isinstance(phase, Lobby):
        return game.with_phase(replace(phase, closes_at=now + table.pace.idle))
    if isinstance(phase, Recalling) and phase.ends_at < up_since:
        return game.with_phase(replace(phase, ends_at=up_since + table.pace.recall_grace))
    return resuming.unpause(game, now) if table.live and table.pause is None else game


def runs_against(game: Game, user_id: int) -> bool:
    """Whether this person's turn, their absence or their moment to call is being timed."""
    on_turn = game.dealt.deal.turn if isinstance(game.table.phase, InPlay) else None
    timed = {on_turn, *(watch.seat for watch in game.table.watches)}
    return any(
        person.id == user_id and (seat in timed or game.table.player(seat).absent)
        for seat, person in game.table.people.items()
    )


def set_clocks(game: Game, now: float, hand_is_live: Callable[[Person], bool]) -> Game:
    """Start or stop the clocks to suit who is at the table after a change."""
    if (pause := game.table.pause) is not None and not game.table.player(pause.by).plays:
        game = resuming.unpause(game, now)
    table, phase = game.table, game.table.phase
    if isinstance(phase, InPlay):
        return _set_turn_clock(game, phase, now, hand_is_live)
    someone_pressed = any(player.seen_at == now for _, player in table.players if player.dealt_in)
    if isinstance(phase, Lobby) and someone_pressed:
        return game.with_phase(replace(phase, closes_at=now + table.pace.idle))
    if isinstance(phase, BetweenDeals) and isinstance(phase.clock, Untimed):
        if phase.ready or any(isinstance(player.presence, Joining | Expected) for _, player in table.players):
            return game.with_phase(replace(phase, clock=Countdown(now + table.pace.next_deal_after)))
        if someone_pressed and table.present < 2:
            return game.with_phase(replace(phase, clock=Untimed(now + table.pace.idle)))
    return game


def _set_turn_clock(game: Game, phase: InPlay, now: float, hand_is_live: Callable[[Person], bool]) -> Game:
    table, pace, clock, match = game.table, game.table.pace, phase.clock, game.dealt
    player = table.player(match.deal.turn)
    # Otherwise whoever came last could leave, let the table park afresh, and turn the recall on the other.
    company = table.present > 1 or isinstance(player.presence, Expected)
    if isinstance(clock, Timed) and not company:
        clock = Untimed(now + pace.idle, seconds_left=max(0, clock.ends_at - now))
        game = game.with_phase(InPlay(clock))
    if not isinstance(clock, Untimed):
        return game
    may_nudge = player.nudged_in != _turn(game)
    if not company:
        if player.seen_at == now:
            return game.with_phase(InPlay(replace(clock, parks_at=now + pace.idle)))
        # They sat through the others' time-outs, and have surely looked away by now.
        kept_waiting = any(not other.plays and other.missed_turns for _, other in table.players)
        overdue = kept_waiting and now - player.seen_at > pace.out_after
        return _nudge(game, silent=False) if may_nudge and overdue else game
    length = pace.practice_turn if match.deal_number == PRACTICE_DEAL else pace.turn
    # A clock that was out of sight comes back with time to notice it.
    ends_at = now + (length if clock.seconds_left is None else max(clock.seconds_left, pace.nudge_after))
    sees_hand = player.seen_at == now or (player.person is not None and hand_is_live(player.person))
    nudge_at = (
        ends_at - length + pace.nudge_after if sees_hand and isinstance(player.presence, Playing) else now
    )
    game = game.with_phase(InPlay(Timed(ends_at, nudge_at if may_nudge else None)))
    return _nudge(game) if may_nudge and nudge_at <= now else game


def _turn(game: Game) -> tuple[int, int]:
    return game.dealt.deal_number, game.dealt.deal.turn_count


def _nudge(game: Game, *, silent: bool = True) -> Game:
    phase, seat = game.table.phase, game.dealt.deal.turn
    player = game.table.player(seat)
    presence = Playing(silent=True) if silent and isinstance(player.presence, Playing) else player.presence
    game = game.with_player(
        seat, replace(player, presence=presence, nudged_in=_turn(game), nudge_arrived=False)
    )
    if isinstance(phase, InPlay) and isinstance(phase.clock, Timed):
        return game.with_phase(InPlay(Timed(phase.clock.ends_at, None)))
    return game


def fall_due(
    game: Game, now: float, chance: Random, hand_is_current: Callable[[Person], bool] = lambda person: True
) -> Game:
    table, deadline = game.table, next_deadline(game.table)
    if now < deadline.at:
        return game
    match deadline.due:
        case Due.CATCH:
            return play.ai_catch(game, now, chance)
        case Due.NUDGE:
            return _nudge(game)
        case Due.TIME_OUT:
            if table.entrants and not _knows_it_is_their_turn(game, hand_is_current):
                return stopping.park(game, now)
            return _time_out(game, now, chance)
        case Due.NEXT_DEAL:
            return play.next_deal(game, now, chance)
        case Due.UNPAUSE:
            return resuming.unpause(game, now)
        case Due.TURN_AWAY:
            for seat, player in table.players:
                if isinstance(player.presence, Asking) and player.presence.until <= now:
                    game = seating.turn_away(game, seat)
            return game
        case Due.OUT:
            return _put_out_absent(game, deadline.at, now)
        case Due.PARK:
            return stopping.park(game, now)
        case Due.END_RECALL:
            return resuming.end_recall(game, now)
        case Due.EXPIRE:
            return _expire(game, now)
        case Due.DELETE:
            return game
    assert_never(deadline.due)


def _knows_it_is_their_turn(game: Game, hand_is_current: Callable[[Person], bool]) -> bool:
    seat = game.dealt.deal.turn
    return game.table.player(seat).nudge_arrived or hand_is_current(game.table.people[seat])


def _time_out(game: Game, now: float, chance: Random) -> Game:
    seat = game.dealt.deal.turn
    player = game.table.player(seat)
    if isinstance(player.presence, Expected):
        return stopping.wait_for(game, seat, now)
    missed = player.missed_turns + 1
    player = replace(
        player, missed_turns=missed, timed_out_after=player.timed_out_after or len(game.dealt.deal.history)
    )
    game = play.ai_turn(game.with_player(seat, player), now, chance)
    return (
        seating.step_away(game, seat, now) if missed >= MISSES_BEFORE_TAKEOVER and game.table.live else game
    )


def _put_out_absent(game: Game, due_at: float, now: float) -> Game:
    table = game.table
    seats = [seat for seat, _ in table.players if (out_at(table, seat) or now + 1) <= due_at + _INSTANT]
    if entrants := [seat for seat in seats if seat in table.entrants]:
        return stopping.go_out(game, entrants, Exit.ABSENT, now)
    return stopping.go_out(game, seats, Exit.LEFT, now)


def _expire(game: Game, now: float) -> Game:
    """An unrated match that was parked for its whole time has been kept long enough, and has no result to show."""
    if game.table.parked and not isinstance(game.table.kind, Rated | Daily):
        return game.with_phase(Over(Ending.ABANDONED, deleted_at=now))
    # Only a migrated match can be parked with fewer than two still in.
    decided = game.table.entrants and len(game.table.still_in) < 2
    return stopping.finish(game, Ending.LAST_ONE_IN if decided else Ending.ABANDONED, now)
