"""Who sits where: joining, leaving, coming back and being removed."""

from bot.model.game import Game
from bot.model.kinds import Casual, Rated
from bot.model.newcomers import why_no_newcomer
from bot.model.person import Person
from bot.model.phases import Ending, Lobby
from bot.model.player import PLAYING, Asking, Away, Exit, Joining, Out, Player, TimeSpent
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import MOST_GUESTS, Table
from bot.model.transitions import stopping
from bot.model.transitions.guards import (
    require_host,
    require_live,
    require_seat,
    require_unfinished,
    require_welcome,
)
from bot.model.typed_replace import replace


def join(game: Game, person: Person, now: float, *, beginner: bool) -> Game:
    table, phase = game.table, game.table.phase
    require_live(game.table, person)
    if table.seat_of(person) is not None:
        return come_back(game, person)
    if (reason := why_no_newcomer(table, game.public)) is not None:
        raise RefusedError(reason)
    require_welcome(table, person)
    if not table.invites(person):
        raise RefusedError(Refusal.NOT_INVITED)
    player = Player(person=person, seen_at=now, beginner=beginner)
    if isinstance(phase, Lobby):
        phase = replace(phase, closes_at=now + table.pace.idle_lobby)
        return game.with_table(replace(table, seats=(*table.seats, player), phase=phase))
    seat = table.seats.index(None)
    if sum(other.holds_seat and not isinstance(other.presence, Asking) for _, other in table.players) > 1:
        return game.with_player(seat, replace(player, presence=Joining()))
    if isinstance(table.kind, Casual) and person.key in table.kind.turned_away:
        raise RefusedError(Refusal.TURNED_AWAY)
    return game.with_player(seat, replace(player, presence=Asking(now + table.pace.newcomer_waits)))


def answer_newcomer(game: Game, person: Person, user_id: int, *, accept: bool) -> Game:
    require_host(game.table, person)
    seat = seat_of_user(game.table, user_id)
    if not isinstance(game.table.player(seat).presence, Asking):
        return game
    return game.with_presence(seat, Joining()) if accept else turn_away(game, seat)


def turn_away(game: Game, seat: int) -> Game:
    kind, person = game.table.kind, game.table.people[seat]
    if isinstance(kind, Casual):
        game = game.with_kind(replace(kind, turned_away=(*kind.turned_away, person.key)))
    return game.with_player(seat, None)


def come_back(game: Game, person: Person) -> Game:
    """Take a seat back from the AI."""
    table = game.table
    seat = require_seat(table, person)
    player = table.player(seat)
    if not table.live or not player.dealt_in or isinstance(player.presence, TimeSpent):
        return game
    # In a slow game the count of missed turns is what puts a person out, so only a move clears it.
    if not table.slow or isinstance(player.presence, Out):
        player = replace(player, missed_turns=0)
    if isinstance(player.presence, Out):
        missed = range(player.presence.deals_finished + 1, len(game.dealt.gains) + 1)
        player = replace(player, missed_deals=(*player.missed_deals, *missed), seconds_away=0)
    return stopping.with_host(game.with_player(seat, replace(player, presence=PLAYING)))


def leave(game: Game, person: Person, now: float) -> Game:
    require_unfinished(game.table)
    table = game.table
    seat = require_seat(table, person)
    player = table.player(seat)
    if isinstance(table.phase, Lobby) or not player.dealt_in:
        return unseat(game, seat, now)
    # Whoever has answered a recall has come back, and stays so until play goes on.
    if not player.plays or (table.parked and isinstance(table.kind, Rated)):
        return game
    return step_away(game, seat, now)


def leaving_may_forfeit(table: Table, person: Person) -> bool:
    """A slow game counts absence in turns, which take no time when the AI plays them."""
    seat = table.seat_of(person)
    return (
        seat is not None and table.slow and table.live and seat in table.entrants and table.player(seat).plays
    )


def step_away(game: Game, seat: int, now: float) -> Game:
    return stopping.after_departure(game.with_presence(seat, Away()), now)


def unseat(game: Game, seat: int, now: float) -> Game:
    """Take away a seat that its person has held no cards in, and leave no trace of them."""
    table, kind = game.table, game.table.kind
    if not isinstance(table.phase, Lobby) or not isinstance(kind, Casual):
        asked = isinstance(table.player(seat).presence, Asking)
        return stopping.after_departure(turn_away(game, seat) if asked else game.with_player(seat, None), now)
    if len(table.seats) == 1 or table.challenged is not None:
        return stopping.finish(game, Ending.ABANDONED, now)
    seats = table.seats[:seat] + table.seats[seat + 1 :]
    host = (kind.host - (seat < kind.host)) % len(seats)
    return game.with_table(replace(table, seats=seats, kind=replace(kind, host=host)))


def unseat_if_waiting(game: Game, person: Person, now: float) -> Game:
    table, seat = game.table, game.table.seat_ever_of(person)
    if seat is None or table.ending is not None or (game.match and table.player(seat).dealt_in):
        return game
    return unseat(game, seat, now)


def removable_seat(game: Game, host: Person, user_id: int) -> int:
    require_host(game.table, host)
    if isinstance(game.table.kind, Rated):
        raise RefusedError(Refusal.NO_REMOVING_IN_RATED)
    if user_id == host.id:
        raise RefusedError(Refusal.ALREADY_GONE)
    return seat_of_user(game.table, user_id)


def remove(game: Game, host: Person, user_id: int, now: float) -> Game:
    seat = removable_seat(game, host, user_id)
    game, player = bar(game, game.table.people[seat]), game.table.player(seat)
    if game.match is None or not player.dealt_in:
        return unseat(game, seat, now)
    if isinstance(player.presence, Out):
        # They went out by their own absence, and that stands.
        return game.with_presence(seat, replace(player.presence, reason=Exit.ABSENT))
    return stopping.go_out(game, [seat], Exit.REMOVED, now)


def bar(game: Game, person: Person) -> Game:
    return game.with_table(replace(game.table, barred=(*game.table.barred, person.key)))


def set_closed(game: Game, person: Person, *, closed: bool) -> Game:
    require_host(game.table, person)
    kind = game.table.kind
    if not isinstance(kind, Casual):
        raise RefusedError(Refusal.TABLE_RATED if isinstance(kind, Rated) else Refusal.TABLE_CLOSED)
    return game.with_kind(replace(kind, closed=closed))


def set_guests(game: Game, person: Person, guests: tuple[Person, ...] | None) -> Game:
    """None lets anyone join. Whoever is seated stays so."""
    table = game.table
    require_host(table, person)
    if not isinstance(table.phase, Lobby):
        raise RefusedError(Refusal.OPTIONS_FIXED)
    if table.challenged is not None:
        raise RefusedError(Refusal.CHALLENGE_WAITS)
    return game.with_table(replace(table, guests=guests and guests[:MOST_GUESTS]))


def guests_of_rematch(old: Table) -> tuple[Person, ...] | None:
    if old.guests is None:
        return None
    return tuple({each.key: each for each in (*old.guests, *old.people.values())}.values())


def seat_of_user(table: Table, user_id: int) -> int:
    for seat, person in table.people.items():
        if person.id == user_id and table.player(seat).holds_seat:
            return seat
    raise RefusedError(Refusal.ALREADY_GONE)
