"""A lobby with a seat reserved for one person, who accepts or declines."""

from random import Random

from bot.model.game import Game
from bot.model.person import Person
from bot.model.phases import Ending, Lobby
from bot.model.player import Invited, Player
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.transitions import lobby, stopping
from bot.model.transitions.guards import require_unfinished
from bot.model.transitions.seating import come_back
from bot.model.typed_replace import replace


def challenge(game: Game, rival: Person) -> Game:
    table = game.table
    seats = *table.seats, Player(person=rival, presence=Invited(), beginner=True)
    return game.with_table(replace(table, seats=seats, guests=()))


def require_challenged(table: Table, person: Person) -> int:
    require_unfinished(table)
    seat = table.challenged
    if seat is None or seat != table.seat_ever_of(person):
        raise RefusedError(Refusal.NOT_YOUR_CHALLENGE)
    return seat


def accept(
    game: Game, person: Person, seen_version: int, now: float, chance: Random, *, beginner: bool
) -> Game:
    """Both have now agreed to the terms, so it deals."""
    phase = game.table.phase
    if game.match is not None and game.table.seat_of(person) is not None:
        return come_back(game, person)
    seat = require_challenged(game.table, person)
    assert isinstance(phase, Lobby)
    if seen_version != phase.version:
        raise RefusedError(Refusal.CHALLENGE_CHANGED)
    game = game.with_player(seat, Player(person=person, seen_at=now, beginner=beginner))
    return lobby.deal_as_agreed(game, phase, now, chance)


def decline(game: Game, person: Person, now: float) -> Game:
    require_challenged(game.table, person)
    return stopping.finish(game, Ending.NEVER_DEALT, now, by=person)
