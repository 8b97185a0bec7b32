"""A committed tournament in the promises' own words. An entrant is a number, which the start fixes."""

from functools import cached_property

from tests.promises.agreed import Agreed
from tests.promises.cast import BY_ID


class Tournament:
    def __init__(self, tournament, places):
        phase, entrants = tournament.phase, tournament.entrants
        self.id, self.options = tournament.id, tournament.options
        self.place = places[tournament.location.channel_id]
        self.phase = type(phase).__name__
        self.ending = phase.reason.name if self.phase == "Closed" else None
        self.rounds_played, self.lacks_threads = tournament.rounds_played, tournament.hitch is not None
        self.stage = self.phase, self.rounds_played
        self.final, self.winner = getattr(phase, "final", False), getattr(phase, "winner", None)
        # By table, its entrants in the order of their seats.
        self.seatings = {each.table_id: each.entrants for each in getattr(phase, "seatings", ())}
        # None is someone who has been forgotten.
        self.people = [each.person and BY_ID[each.person.id] for each in entrants]
        self.points = [each.points for each in entrants]
        self.absences = {number: each.absence.name for number, each in enumerate(entrants) if each.absence}
        self.still_in = [number for number in range(len(entrants)) if number not in self.absences]
        self.playing = {self.people[number] for number in self.still_in} - {None}

    @cached_property
    def agreed(self):
        return Agreed.read(self.options)

    def absence_of(self, person):
        return self.absences.get(self.people.index(person)) if person in self.people else None

    def __repr__(self):
        return f"the tournament {self.id} in {self.place}"
