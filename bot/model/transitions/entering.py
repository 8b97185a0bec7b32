"""Who is in a tournament. Once it has started, each change takes effect at the next round."""

from random import Random

from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.tournament.entry import gives_up_entry, why_no_entry
from bot.model.tournament.state import MOST_ENTRANTS, Absence, Closed, Entrant, SignUp, Tournament
from bot.model.typed_replace import replace


def require_unfinished(tournament: Tournament) -> None:
    if tournament.closed:
        raise RefusedError(Refusal.TOURNAMENT_OVER)


def enter(tournament: Tournament, person: Person, chance: Random) -> Tournament:
    if (reason := why_no_entry(tournament, person)) is not None:
        raise RefusedError(reason, limit=MOST_ENTRANTS)
    if (number := tournament.number_of(person)) is not None:
        return tournament.with_entrant(
            number, replace(tournament.entrants[number], person=person, absence=None)
        )
    return replace(tournament, entrants=(*tournament.entrants, Entrant(person, chance.getrandbits(32))))


def require_entered(tournament: Tournament, person: Person) -> int:
    require_unfinished(tournament)
    number = tournament.number_of(person)
    if number is None or tournament.entrants[number].absence is Absence.REMOVED:
        raise RefusedError(Refusal.NOT_ENTERED)
    return number


def withdraw(tournament: Tournament, person: Person) -> Tournament:
    require_unfinished(tournament)
    number = tournament.number_of(person)
    return (
        _unseated(tournament, number, Absence.LEFT)
        if number is not None and number in tournament.still_in
        else tournament
    )


def _unseated(tournament: Tournament, number: int, absence: Absence) -> Tournament:
    entrants = tournament.entrants
    if isinstance(tournament.phase, SignUp):
        return replace(tournament, entrants=entrants[:number] + entrants[number + 1 :])
    return tournament.with_entrant(number, replace(entrants[number], absence=absence))


def is_rival(tournament: Tournament, person: Person, other: Person) -> bool:
    """Whether removing the other could lift this person, who must then leave too."""
    started = not isinstance(tournament.phase, SignUp | Closed)
    playing = [
        each.key not in tournament.removed and tournament.number_of(each) is not None
        for each in (person, other)
    ]
    return started and all(playing) and person.key != other.key


def remove(tournament: Tournament, by: Person, person: Person) -> Tournament:
    require_entered(tournament, person)
    if gives_up_entry(tournament, by):
        tournament = replace(tournament, removers=(*tournament.removers, by.key))
    for each in (person, by) if is_rival(tournament, by, person) else (person,):
        tournament = _unseated(tournament, require_entered(tournament, each), Absence.REMOVED)
        tournament = replace(tournament, removed=(*tournament.removed, each.key))
    return replace(tournament, last_removal=(person, by))


def forget(tournament: Tournament, person: Person) -> Tournament:
    """Their points stay, with no name. Once it has started they cannot enter afresh."""

    def unless_theirs(named: Person | None) -> Person | None:
        return None if named is None or named.key == person.key else named

    if isinstance(tournament.phase, Closed):
        tournament = replace(
            tournament, phase=replace(tournament.phase, by=unless_theirs(tournament.phase.by))
        )
    if not all(map(unless_theirs, tournament.last_removal or ())):
        tournament = replace(tournament, last_removal=None)
    if (number := tournament.number_of(person)) is None:
        return tournament
    tournament = tournament.with_entrant(number, replace(tournament.entrants[number], person=None))
    if tournament.closed:
        return tournament
    if not isinstance(tournament.phase, SignUp):
        tournament = replace(tournament, removed=(*tournament.removed, person.key))
    return _unseated(tournament, number, Absence.LEFT)
