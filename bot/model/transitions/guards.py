"""What most requests need to be true."""

from bot.model.game import Game
from bot.model.kinds import Daily
from bot.model.person import Person
from bot.model.phases import Ending
from bot.model.player import Exit
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table


def require_unfinished(table: Table) -> None:
    if table.ending is None:
        return
    if isinstance(table.kind, Daily):
        played = table.ending is Ending.PLAYED_OUT
        raise RefusedError(Refusal.DAILY_PLAYED if played else Refusal.DAILY_EXPIRED)
    if table.ending is Ending.NEVER_DEALT:
        raise RefusedError(Refusal.LOBBY_CLOSED)
    over = table.ending in (Ending.PLAYED_OUT, Ending.LAST_ONE_IN)
    raise RefusedError(Refusal.MATCH_OVER if over else Refusal.TABLE_ENDED)


def require_live(table: Table, person: Person) -> None:
    require_unfinished(table)
    if table.parked:
        raise RefusedError(Refusal.TABLE_PARKED if table.seat_of(person) is None else Refusal.RESUME_FIRST)


def require_welcome(table: Table, person: Person) -> None:
    """Refuse someone who has lost their seat here for good."""
    seat = table.seat_ever_of(person)
    if person.key in table.barred:
        raise RefusedError(table.why_barred(person))
    if seat is not None and table.player(seat).exit in (Exit.RESIGNED, Exit.ABSENT):
        raise RefusedError(Refusal.OUT)


def require_seat(table: Table, person: Person) -> int:
    seat = table.seat_of(person)
    if seat is None:
        require_welcome(table, person)
        raise RefusedError(Refusal.NOT_SEATED)
    return seat


def require_playing(game: Game, person: Person) -> int:
    require_live(game.table, person)
    seat = require_seat(game.table, person)
    player = game.table.player(seat)
    if not player.plays:
        raise RefusedError(Refusal.AI_HAS_SEAT if player.dealt_in else Refusal.NOT_SEATED_YET)
    return seat


def require_host(table: Table, person: Person) -> None:
    require_live(table, person)
    if table.host is None or table.seat_of(person) != table.host:
        raise RefusedError(Refusal.NOT_HOST)
