"""Ending a table on purpose: by its host, a resignation, a vote or a moderator. And playing on after that."""

from bot.model.game import Game
from bot.model.kinds import Daily, Motion, PlayedOn, Rated, Vote
from bot.model.person import Location, Person
from bot.model.phases import Ending
from bot.model.player import PLAYING, Exit, Out
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.transitions import stopping
from bot.model.transitions.guards import require_seat, require_unfinished, require_welcome
from bot.model.transitions.resuming import with_clock
from bot.model.transitions.seating import bar, seat_of_user
from bot.model.typed_replace import replace


def require_may_call_off(table: Table, person: Person, *, moderator: bool) -> None:
    require_unfinished(table)
    if isinstance(table.kind, Daily):
        raise RefusedError(Refusal.DAILY_CANNOT_END)
    if table.in_tournament:
        raise RefusedError(Refusal.TOURNAMENT_TABLE)
    if not isinstance(table.kind, Rated):
        if not moderator and table.seat_of(person) != table.host:
            raise RefusedError(Refusal.NOT_HOST_OR_MODERATOR)
        return
    # Resigning or being forgotten does not turn a player into a bystander.
    require_welcome(table, person)
    if not moderator or table.seat_ever_of(person) is not None or person.key in table.kind.forgotten:
        raise RefusedError(Refusal.NOT_MODERATOR)


def call_off(game: Game, person: Person, now: float, *, moderator: bool) -> Game:
    require_may_call_off(game.table, person, moderator=moderator)
    return stopping.finish(game, Ending.CALLED_OFF, now, by=person)


def seat_to_put_out(table: Table, person: Person, user_id: int, *, moderator: bool) -> int:
    require_may_call_off(table, person, moderator=moderator)
    if not isinstance(table.kind, Rated):
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return seat_of_user(table, user_id)


def put_out(game: Game, person: Person, user_id: int, now: float, *, moderator: bool) -> Game:
    seat = seat_to_put_out(game.table, person, user_id, moderator=moderator)
    return stopping.go_out(bar(game, game.table.people[seat]), [seat], Exit.PUT_OUT, now)


def require_still_in(table: Table, person: Person) -> int:
    require_unfinished(table)
    seat = require_seat(table, person)
    if seat not in table.still_in:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return seat


def resign(game: Game, person: Person, now: float) -> Game:
    return stopping.go_out(game, [require_still_in(game.table, person)], Exit.RESIGNED, now)


def vote(game: Game, person: Person, motion: Motion, stage: int, now: float, *, in_favour: bool) -> Game:
    table, kind = game.table, game.table.kind
    own = Vote(require_still_in(game.table, person), motion)
    assert isinstance(kind, Rated)
    if stage != game.stage:
        raise RefusedError(Refusal.VOTE_LAPSED)
    if motion is Motion.CONTINUE_LATER and table.parked:
        return game
    votes = tuple(cast for cast in kind.votes if cast != own) + (own,) * in_favour
    if not all(Vote(seat, motion) in votes for seat in table.still_in):
        return game.with_kind(replace(kind, votes=votes))
    return (
        stopping.finish(game, Ending.CALLED_OFF, now)
        if motion is Motion.CALL_OFF
        else stopping.park(game, now)
    )


def play_on(settled: Game, person: Person, table_id: int, location: Location, now: float) -> Game:
    """A new table with the same cards and scores, so that the settled one keeps its result."""
    old, own = settled.table, require_seat(settled.table, person)
    if own != old.last_one_in:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    table = replace(
        old,
        id=table_id,
        location=location,
        kind=PlayedOn(own, old.id),
        changed_at=now,
        message_id=None,
        nudge_id=None,
    )
    game = settled.with_table(table)
    for seat, player in old.players:
        deals = player.presence.deals_finished if isinstance(player.presence, Out) else len(game.dealt.gains)
        game = game.with_presence(seat, Out(Exit.REMOVED, 1, deals))
    player = replace(old.player(own), person=person, presence=PLAYING, seen_at=now, missed_turns=0)
    return with_clock(game.with_player(own, player), table.idle_clock(now))
