"""Taking a person out of a table for good."""

from bot.model.game import Game
from bot.model.kinds import Casual, Rated
from bot.model.person import Person
from bot.model.phases import Over
from bot.model.player import Exit, Out
from bot.model.rating import Skill
from bot.model.transitions import seating, stopping
from bot.model.typed_replace import replace


def forget(game: Game, person: Person, skill: Skill | None, now: float) -> Game:
    """Their seat and its points stay, with no name. In a match that is not over, it counts as resigning."""
    if game.table.guests:
        guests = tuple(guest for guest in game.table.guests if guest.key != person.key)
        game = game.with_table(replace(game.table, guests=guests))
    table, phase = game.table, game.table.phase
    if isinstance(phase, Over) and phase.by is not None and phase.by.key == person.key:
        game = game.with_phase(replace(phase, by=Person(key=0)))
    seat = table.seat_ever_of(person)
    if seat is None:
        return game
    player = table.player(seat)
    if (
        table.ending is None
        and isinstance(table.kind, Casual)
        and (game.match is None or not player.dealt_in)
    ):
        # The last person in a lobby stays in its seats as it closes.
        return forget(seating.unseat(game, seat, now), person, skill, now)
    if table.ending is not None:
        return game.with_player(seat, replace(player, person=None))
    game = game.with_player(seat, replace(player, person=None, last_skill=skill if table.entrants else None))
    if isinstance(table.kind, Rated):
        game = game.with_kind(replace(table.kind, forgotten=(*table.kind.forgotten, person.key)))
    if isinstance(player.presence, Out):
        return stopping.after_departure(game, now)
    return stopping.go_out(game, [seat], Exit.RESIGNED, now)
