"""Pausing a table, and bringing back one that is paused or parked."""

from bot.model.game import Game
from bot.model.kinds import Rated
from bot.model.person import Person
from bot.model.phases import BetweenDeals, Ending, InPlay, Parked, Paused, Recalling, Untimed
from bot.model.player import PLAYING, Away, Exit, Expected, Playing
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.transitions import stopping
from bot.model.transitions.guards import require_playing, require_seat, require_unfinished
from bot.model.transitions.seating import come_back
from bot.model.typed_replace import replace


def pressed(game: Game, person: Person, now: float) -> Game:
    """Note that a seated person is here. That also brings back a parked table, unless it is rated."""
    table = game.table
    seat = table.seat_of(person)
    if seat is None or table.ending is not None:
        return game
    player = table.player(seat)
    presence = PLAYING if table.live and player.plays else player.presence
    game = game.with_player(seat, replace(player, person=person, seen_at=now, presence=presence))
    if table.parked and not isinstance(table.kind, Rated):
        return come_back(with_clock(game, table.idle_clock(now)), person)
    return game


def was_missed(before: Table, after: Table, person: Person) -> bool:
    """Whether `pressed` has brought a table back, or a person whom it was waiting for."""
    seat = before.seat_of(person)
    return seat is not None and (before.live, before.player(seat).presence) != (
        after.live,
        after.player(seat).presence,
    )


def with_clock(game: Game, clock: Untimed | Paused) -> Game:
    """Be in play, or between deals, as the cards require. After a break, the AI has forgotten whom it would catch."""
    phase, game = game.table.phase, stopping.without_watches(game)
    if game.dealt.deal.outcome is None:
        return game.with_phase(InPlay(clock))
    return game.with_phase(BetweenDeals(clock, phase.ready if isinstance(phase, BetweenDeals) else ()))


def pause(game: Game, person: Person, now: float) -> Game:
    """Stop the clocks. Moves still count, so one that crosses with the pause is not lost."""
    table, seat, deal_number = game.table, require_playing(game, person), game.period
    player = table.player(seat)
    if table.in_tournament:
        raise RefusedError(Refusal.TOURNAMENT_TABLE)
    if table.pause is not None:
        return game
    if table.present < 2:
        raise RefusedError(Refusal.NOTHING_TO_PAUSE)
    if player.paused_in_deal == deal_number:
        raise RefusedError(Refusal.PAUSE_USED)
    game = game.with_player(seat, replace(player, paused_in_deal=deal_number))
    return with_clock(game, Paused(seat, now + table.pace.pause))


def unpause(game: Game, now: float) -> Game:
    return with_clock(game, game.table.idle_clock(now))


def resume(game: Game, person: Person, now: float) -> Game:
    require_unfinished(game.table)
    seat = require_seat(game.table, person)
    if game.table.parked:
        return _go_on(answer_recall(game, person, now), now)
    paused = game.table.pause
    if paused is None or not game.table.player(seat).plays:
        return come_back(game, person)
    # Ending another's pause could run them out of a rated match.
    if isinstance(game.table.kind, Rated) and paused.by != seat:
        raise RefusedError(Refusal.NOT_YOUR_PAUSE, when=paused.until)
    return unpause(game, now)


def answer_recall(game: Game, person: Person, now: float) -> Game:
    """Count a person as back at a parked rated match. The first to come calls the others."""
    table, own = game.table, require_seat(game.table, person)
    if not table.parked or own not in table.still_in:
        return game
    if isinstance(table.phase, Parked):
        for seat, player in table.players:
            if player.exit is None:
                game = game.with_player(
                    seat, replace(player, presence=Away(), seconds_away=0, missed_turns=0)
                )
    if isinstance(table.phase, Parked) or _worth_calling_again(table, now):
        game = game.with_phase(Recalling(now + table.pace.recall))
    return game.with_presence(own, PLAYING)


def _worth_calling_again(table: Table, now: float) -> bool:
    recall, pace = table.phase, table.pace
    return (
        isinstance(recall, Recalling) and not recall.called and now > recall.ends_at - pace.recall + pace.turn
    )


def _go_on(game: Game, now: float) -> Game:
    table, recall = game.table, game.table.phase
    players = {seat: table.player(seat) for seat in table.still_in}
    if not isinstance(recall, Recalling) or not all(
        isinstance(p.presence, Playing) for p in players.values()
    ):
        return game
    for seat, player in players.items():
        # Otherwise the last to come back could choose a moment when the others are asleep, and win by absence.
        if now - player.seen_at > table.pace.turn:
            game = game.with_player(seat, replace(player, presence=Expected(), nudged_in=None))
    return stopping.with_host(stopping.without_votes(unpause(game, now)))


def end_recall(game: Game, now: float) -> Game:
    table = game.table
    missing = table.entrants_away
    if isinstance(table.phase, Recalling) and not table.phase.called:
        missing = []
    if len(missing) == len(table.still_in):
        return stopping.finish(game, Ending.ABANDONED, now)
    game = stopping.go_out(game, missing, Exit.ABSENT, now)
    return game if game.table.ending else game.with_phase(Parked(now + table.pace.kept))
