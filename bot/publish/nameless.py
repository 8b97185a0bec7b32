"""Names are the only words of a public message that people choose, so they are what AutoMod objects to."""

from bot.model.person import Person
from bot.model.table import Table
from bot.model.tournament.state import Closed, Tournament
from bot.model.typed_replace import replace


def _nameless(person: Person) -> Person:
    return Person(person.key, person.id)


def without_names(table: Table) -> Table:
    for seat, person in table.people.items():
        table = table.with_seat(seat, replace(table.player(seat), person=_nameless(person)))
    return replace(table, guests=table.guests and ())


def tournament_without_names(tournament: Tournament) -> Tournament:
    entrants = tuple(
        replace(each, person=each.person and _nameless(each.person)) for each in tournament.entrants
    )
    phase = tournament.phase
    phase = replace(phase, by=phase.by and _nameless(phase.by)) if isinstance(phase, Closed) else phase
    removal = tournament.last_removal and (
        _nameless(tournament.last_removal[0]),
        _nameless(tournament.last_removal[1]),
    )
    return replace(tournament, entrants=entrants, phase=phase, last_removal=removal)
