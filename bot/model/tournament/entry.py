"""Who may enter a tournament."""

from bot.model.person import Person
from bot.model.refusal import Refusal
from bot.model.tournament.schedule import takes_newcomers
from bot.model.tournament.state import MOST_ENTRANTS, Round, SignUp, Tournament


def why_no_entry(tournament: Tournament, person: Person) -> Refusal | None:
    if tournament.closed:
        return Refusal.TOURNAMENT_OVER
    if person.key in tournament.removed:
        return Refusal.EXPELLED
    if (number := tournament.number_of(person)) is not None:
        phase = tournament.phase
        missed_final = isinstance(phase, Round) and phase.final and not tournament.seating_of(person)
        return Refusal.ENTRY_CLOSED if missed_final and tournament.entrants[number].absence else None
    if person.key in tournament.removers or not takes_newcomers(tournament):
        return Refusal.ENTRY_CLOSED
    return Refusal.TOURNAMENT_FULL if len(tournament.entrants) >= MOST_ENTRANTS else None


def gives_up_entry(tournament: Tournament, person: Person) -> bool:
    """Whether removing someone costs this person a late entry, or they could clear the field and then join."""
    outside = tournament.number_of(person) is None and why_no_entry(tournament, person) is None
    return outside and not isinstance(tournament.phase, SignUp)
