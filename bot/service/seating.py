"""Who sits where: opening a table, joining, leaving, coming back and being removed."""

from typing import Any

from msgspec.structs import replace

from bot.model.game import Game
from bot.model.options import Options, changed
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import KEPT_FOR, Person, Place, Presence, Seat, Status, Table
from engine.rules import MAX_SEATS

WHY_NOT_LIVE = {
    Status.PARKED: Refusal.TABLE_PARKED,
    Status.FINISHED: Refusal.MATCH_OVER,
    Status.ENDED: Refusal.TABLE_ENDED,
}


def require_live(table: Table) -> None:
    if not table.live:
        raise RefusedError(WHY_NOT_LIVE[table.status])


def require_seat(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        raise RefusedError(Refusal.REMOVED if user_id in table.barred else Refusal.NOT_SEATED)
    return seat


def require_host(table: Table, user_id: int) -> None:
    require_live(table)
    if user_id != table.host:
        raise RefusedError(Refusal.NOT_HOST)


def new_table(table_id: int, place: Place, options: Options, now: float) -> Game:
    table = Table(
        id=table_id, place=place, options=options, host=None, seats=(), opened_at=now, pressed_at=now
    )
    return Game(table)


def pressed(game: Game, person: Person, now: float) -> Game:
    """Note that a seated person is here, which also brings a parked table back."""
    table = game.table
    seat = table.seat_of(person.id)
    if seat is None or table.status in (Status.FINISHED, Status.ENDED):
        return game
    if table.seats[seat].name != person.name:
        game = game.with_seat(seat, name=person.name)
    if table.status is Status.PARKED:
        if now - table.pressed_at > KEPT_FOR:
            raise RefusedError(Refusal.TABLE_GONE)
        game = come_back(game.with_table(status=Status.PLAYING), person.id)
    return game.with_table(pressed_at=now)


def come_back(game: Game, user_id: int) -> Game:
    seat = require_seat(game.table, user_id)
    if game.table.status is Status.ENDED:
        raise RefusedError(Refusal.TABLE_ENDED)
    if not game.table.live:
        return game
    return _with_host(game.with_seat(seat, presence=Presence.PLAYING, missed_turns=0))


def join(game: Game, person: Person, *, newcomer: bool, now: float) -> Game:
    table = game.table
    require_live(table)
    if table.seat_of(person.id) is not None:
        return come_back(game, person.id)
    if person.id in table.barred:
        raise RefusedError(Refusal.REMOVED)
    if table.closed:
        raise RefusedError(Refusal.TABLE_CLOSED)
    number = len(table.seats) if table.status is Status.LOBBY else table.open_seat
    if number is None or number == MAX_SEATS:
        raise RefusedError(Refusal.TABLE_FULL)
    empty = Seat() if table.status is Status.LOBBY else replace(table.seats[number], late=True)
    seat = replace(empty, presence=Presence.PLAYING, user_id=person.id, name=person.name, newcomer=newcomer)
    seats = (*table.seats[:number], seat, *table.seats[number + 1 :])
    return _with_host(game.with_table(seats=seats, pressed_at=now))


def leave(game: Game, user_id: int) -> Game:
    require_live(game.table)
    return vacate(game, require_seat(game.table, user_id), Presence.AWAY)


def remove(game: Game, host_id: int, user_id: int) -> Game:
    table = game.table
    require_host(table, host_id)
    seat = table.seat_of(user_id)
    if seat is None or user_id == host_id:
        raise RefusedError(Refusal.ALREADY_GONE)
    if game.match is not None:
        game = game.with_seat(seat, score_when_removed=game.match.scores[seat])
    if table.rated:
        # Any removal could be a way to a better place, so it costs the host the worst one.
        game = game.with_seat(require_seat(table, host_id), forfeited=True)
    return vacate(game.with_table(barred=(*table.barred, user_id)), seat, Presence.REMOVED)


def forget(game: Game, user_id: int) -> Game:
    """Take a person out of a table for good. Their seat and its points stay, with no name."""
    for number, seat in enumerate(game.table.seats):
        if seat.user_id == user_id:
            game = vacate(game, number, Presence.REMOVED)
    table = game.table
    nameless = Seat(presence=Presence.REMOVED)
    return game.with_table(
        seats=tuple(nameless if seat.user_id == user_id else seat for seat in table.seats),
        barred=tuple(barred for barred in table.barred if barred != user_id),
        host=None if table.host == user_id else table.host,
    )


def vacate(game: Game, number: int, presence: Presence) -> Game:
    """Give a seat up: to the AI once cards are dealt, and altogether before."""
    table = game.table
    if table.status is Status.LOBBY:
        game = game.with_table(seats=table.seats[:number] + table.seats[number + 1 :])
    else:
        game = game.with_seat(number, presence=presence, ready=False)
    game = _with_host(game, first=number)
    return stand_down(game) if table.live and not game.table.playing else game


def _with_host(game: Game, first: int = 0) -> Game:
    """Keep a host who is playing, or else hand over to the next person who is."""
    table = game.table
    playing = replace(table, seats=table.seats[first:] + table.seats[:first]).playing
    if not playing or any(seat.user_id == table.host for seat in playing):
        return game
    return game.with_table(host=playing[0].user_id)


def stand_down(game: Game) -> Game:
    """Free the channel. A match is parked for later; a lobby has nothing worth keeping."""
    if not game.table.live:
        return game
    return game.with_table(status=Status.ENDED if game.match is None else Status.PARKED)


def end(game: Game) -> Game:
    """Stop a table with no result."""
    if game.table.status in (Status.FINISHED, Status.ENDED):
        return game
    return game.with_table(status=Status.ENDED, rated=False)


def end_by(game: Game, user_id: int, *, moderator: bool) -> Game:
    """End a table or, for a player in a rated match who may not, note that they agree to its ending."""
    table, own = game.table, game.table.seat_of(user_id)
    if table.status is not Status.PARKED:
        require_live(table)
    if user_id != table.host and not moderator:
        if table.rated and own is not None:
            return game.with_seat(own, agrees_to_end=True)
        raise RefusedError(Refusal.NOT_HOST_OR_MODERATOR)
    rated = [seat for seat in table.seats if seat.user_id is not None and not seat.late]
    if not table.rated or own is None or not any(seat.turns for seat in rated):
        return end(game)
    holdouts = [seat for seat in rated if seat.user_id != user_id and not seat.agrees_to_end]
    if not holdouts:
        return end(game)
    # Someone who has walked away cannot be asked, and must not escape their result: the scores stand.
    forfeited = table.seats[own].forfeited or any(seat.presence is Presence.PLAYING for seat in holdouts)
    return game.with_seat(own, forfeited=forfeited).with_table(status=Status.ENDED)


def set_closed(game: Game, user_id: int, *, closed: bool) -> Game:
    require_host(game.table, user_id)
    return game.with_table(closed=closed)


def choose(game: Game, user_id: int, choices: dict[str, Any]) -> Game:
    table = game.table
    require_host(table, user_id)
    if table.status is not Status.LOBBY:
        raise RefusedError(Refusal.OPTIONS_FIXED)
    options = changed(table.options, **choices)
    if options == table.options:
        return game
    return game.with_table(options=options, options_version=table.options_version + 1)
