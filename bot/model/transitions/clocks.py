"""Time passing at a table: counting absence, setting the clocks, and what happens when one runs out."""

from collections.abc import Callable
from random import Random
from typing import assert_never

from bot.model.deadlines import Due, next_deadline, out_at, play_is_running
from bot.model.game import Game
from bot.model.kinds import Daily, Rated
from bot.model.person import Person
from bot.model.phases import BetweenDeals, Countdown, Ending, InPlay, Lobby, Over, Recalling, Untimed
from bot.model.player import Asking, Exit, Expected, Joining, TimeSpent
from bot.model.transitions import play, resuming, seating, stopping, turn_clock
from bot.model.typed_replace import replace

MISSES_BEFORE_TAKEOVER = 2
# Times that are worked out in different ways count as the same within this.
_INSTANT = 0.1


def brought_to(game: Game, now: float) -> Game:
    """Add the time since the last change to the absence of those who are away, and take it from a time bank."""
    table, passed = game.table, max(0, now - game.table.changed_at)
    if table.in_tournament and table.timed:
        on_turn = table.player(turn := game.dealt.deal.turn)
        table = table.with_seat(turn, replace(on_turn, seconds_spent=on_turn.seconds_spent + passed))
    absent = [(seat, player) for seat, player in table.players if player.absent]
    if absent and play_is_running(table):
        for seat, player in absent:
            table = table.with_seat(seat, replace(player, seconds_away=player.seconds_away + passed))
    return game.with_table(replace(table, changed_at=now))


def after_downtime(game: Game, up_since: float, now: float) -> Game:
    """Give every running clock its full time again, so that time nobody could play in costs nothing."""
    table, phase = game.table, game.table.phase
    game = game.with_table(replace(table, changed_at=now))
    if isinstance(phase, Lobby):
        return game.with_phase(replace(phase, closes_at=now + table.pace.idle_lobby))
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
    if game.table.slow and game.table.live and game.match is not None and not game.table.moved_at:
        game = game.with_table(replace(game.table, moved_at=now))
    table, phase = game.table, game.table.phase
    if isinstance(phase, InPlay):
        return turn_clock.set_turn_clock(game, phase, now, hand_is_live)
    someone_pressed = any(player.seen_at == now for _, player in table.players if player.dealt_in)
    if isinstance(phase, Lobby) and someone_pressed and table.challenged is None:
        return game.with_phase(replace(phase, closes_at=now + table.pace.idle_lobby))
    if isinstance(phase, BetweenDeals) and isinstance(phase.clock, Untimed):
        awaited = any(isinstance(player.presence, Joining | Expected) for _, player in table.players)
        if phase.ready or awaited or table.in_tournament:
            return game.with_phase(replace(phase, clock=Countdown(now + table.pace.next_deal_after)))
        if someone_pressed and table.present < 2:
            return game.with_phase(replace(phase, clock=table.idle_clock(now)))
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
            return turn_clock.nudge(game)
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
    table, seat = game.table, game.dealt.deal.turn
    player, began = table.player(seat), next_deadline(table).at - table.pace.turn - _INSTANT
    told = player.nudge_arrived or (table.slow and player.seen_at >= began)
    return told or hand_is_current(table.people[seat])


def _time_out(game: Game, now: float, chance: Random) -> Game:
    table, seat = game.table, game.dealt.deal.turn
    player, bank = table.player(seat), table.bank_left(seat)
    if isinstance(player.presence, Expected):
        return stopping.wait_for(game, seat, now)
    if table.in_tournament and not player.seen_at:
        no_shows = [other for other, each in table.players if each.plays and not each.seen_at]
        return stopping.go_out(game, no_shows, Exit.LEFT, now)
    player = replace(player, timed_out_after=player.timed_out_after or len(game.dealt.deal.history))
    game = play.miss_turn(game.with_player(seat, player), now, chance)
    if not game.table.live or table.slow:
        return game
    if bank is not None and bank < _INSTANT:
        return game.with_presence(seat, TimeSpent())
    taken_over = game.table.player(seat).missed_turns >= MISSES_BEFORE_TAKEOVER
    return seating.step_away(game, seat, now) if taken_over else game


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
