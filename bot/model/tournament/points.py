"""What a table's places are worth, and the order that they put the entrants in."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from bot.model.settlement import Settlement
from bot.model.tournament.state import Closed, Tournament

# Every place at a table of two to five, shared ones too, is then worth a whole number.
FOR_FIRST = 24


class Finish(Struct, frozen=True):
    """How one seat ended a round. Seats with no place are level."""

    place: int = 0
    out: bool = False


def finishes(settlement: Settlement) -> list[Finish]:
    """By seat."""
    by_seat = sorted(settlement.standings, key=lambda standing: standing.seat)
    return [Finish(standing.place or 0, standing.out is not None) for standing in by_seat]


def points_for(table: Sequence[Finish]) -> list[int]:
    """For the share of the others that a seat beat, with half for being level. Whoever is out gets none."""

    def halves(own: Finish) -> int:
        return sum(2 * (own.place < other.place) + (own.place == other.place) for other in table) - 1

    return [0 if own.out else FOR_FIRST * halves(own) // (2 * (len(table) - 1)) for own in table]


def opponents_points(tournament: Tournament, number: int) -> Fraction:
    met = tournament.entrants[number].met
    return Fraction(sum(tournament.entrants[other].points for other in met), len(met) or 1)


def ranking(tournament: Tournament) -> list[int]:
    """Every entrant, best first: by the final, then points, then their opponents' mean points, then their lot."""
    finalists = tournament.phase.finalists if isinstance(tournament.phase, Closed) else ()

    def behind_by(number: int) -> tuple[int, Fraction, int]:
        entrant = tournament.entrants[number]
        return -entrant.points, -opponents_points(tournament, number), entrant.lot

    rest = (number for number in range(len(tournament.entrants)) if number not in finalists)
    return [*finalists, *sorted(rest, key=behind_by)]
