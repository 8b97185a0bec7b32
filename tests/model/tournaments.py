"""Whole tournaments with no cards: each table's places are drawn."""

from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.tournament.points import Finish, points_for
from bot.model.tournament.state import Break, SignUp, Tournament
from bot.model.transitions import entering, rounds
from bot.model.typed_replace import replace


def started(people, chance, round_count=None):
    """Entrants are numbered in their order of joining."""
    tournament = Tournament(
        id=1,
        location=Location(1, 1, "en"),
        options=Options(),
        phase=SignUp(0, starts_itself=False),
        rounds=round_count,
        threads=tuple(range(50)),
    )
    for key in range(people):
        tournament = entering.enter(tournament, Person(key), chance)
    return rounds.start(tournament, 0)


def seatings(tournament, chance):
    """The tables of each round and then of the final, each with the tournament as it stood before them."""
    while True:
        seated = rounds.seat(tournament, 1, 0, chance).phase
        tables = [seating.entrants for seating in seated.seatings]
        yield tournament, tables
        if seated.final:
            return
        entrants = list(tournament.entrants)
        for table in tables:
            places = chance.sample(range(1, len(table) + 1), len(table))
            for number, points in zip(table, points_for([*map(Finish, places)]), strict=True):
                before, others = entrants[number], (other for other in table if other != number)
                entrants[number] = replace(before, points=before.points + points, met=(*before.met, *others))
        tournament = replace(
            tournament, entrants=tuple(entrants), rounds_played=tournament.rounds_played + 1, phase=Break(0)
        )
