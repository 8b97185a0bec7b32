"""What places are worth, and how ties are broken."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from bot.model.tournament.points import Finish, points_for, ranking
from bot.model.tournament.state import Entrant
from bot.model.transitions import rounds
from bot.model.typed_replace import replace
from tests.model.tournaments import seatings, started


def every_result(seats):
    """Shared places too."""
    return {
        tuple(1 + sum(other > own for other in scores) for own in scores)
        for scores in product(range(seats), repeat=seats)
    }


def ranked(*entrants):
    return ranking(replace(started(4, Random(1)), entrants=entrants))


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2, 3), [24, 12, 0]),
        ((4, 3, 2, 1), [0, 8, 16, 24]),
        ((1, 2, 3, 4, 5), [24, 18, 12, 6, 0]),
        ((1, 2, 2, 2), [24, 8, 8, 8]),
        ((1, 1, 3, 3, 5), [21, 21, 9, 9, 0]),
        ((0, 0, 0), [12, 12, 12]),
    ],
)
def test_a_place_is_worth_24_times_the_share_beaten_with_half_for_being_level(places, points):
    assert points_for([*map(Finish, places)]) == points


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_every_result_averages_twelve_at_every_size_and_a_better_place_earns_more(seats):
    for places in every_result(seats):
        points = points_for([*map(Finish, places)])
        assert sum(points) == 12 * seats
        for (better, more), (worse, less) in combinations(sorted(zip(places, points, strict=True)), 2):
            assert more == less if better == worse else more > less


def test_whoever_is_out_earns_nothing_even_above_someone_who_went_out_sooner():
    assert points_for([Finish(1), Finish(2), Finish(3, out=True), Finish(4, out=True)]) == [24, 16, 0, 0]


def test_points_come_before_opponents_and_opponents_before_the_lot():
    assert ranked(
        Entrant(None, lot=1, points=12, met=(3,)),
        Entrant(None, lot=2, points=12, met=(2,)),
        Entrant(None, lot=9, points=13, met=(3,)),
        Entrant(None, lot=4, points=0, met=(0,)),
        Entrant(None, lot=3, points=0, met=(1,)),
    ) == [2, 1, 0, 4, 3]


def test_meeting_more_opponents_breaks_no_tie():
    assert ranked(
        Entrant(None, lot=1, points=20, met=(2, 2, 2, 2)),
        Entrant(None, lot=2, points=20, met=(3, 3)),
        Entrant(None, lot=3, points=10),
        Entrant(None, lot=4, points=11),
    ) == [1, 0, 3, 2]


def test_the_standings_of_whole_tournaments_follow_the_stated_rule():
    chance, by_opponents, by_lot = Random(2), 0, 0
    for people in range(4, 41):
        *_, (tournament, _) = seatings(started(people, chance), chance)
        everyone = tournament.entrants
        merits = [
            (
                each.points,
                Fraction(sum(everyone[other].points for other in each.met), len(each.met)),
                -each.lot,
            )
            for each in map(everyone.__getitem__, ranking(tournament))
        ]
        assert merits == sorted(merits, reverse=True)
        by_opponents += len({each[:2] for each in merits}) - len({each[0] for each in merits})
        by_lot += people - len({each[:2] for each in merits})
    assert by_opponents > by_lot > 0


def test_a_level_final_goes_by_the_standings_and_not_by_seat():
    chance = Random(3)
    for _ in range(20):
        *_, (tournament, _) = seatings(started(9, chance), chance)
        ended = rounds.score(rounds.seat(tournament, 1, 0, chance), [None], 0)
        assert ranking(ended) == ranking(tournament)
        assert ended.phase.winner == ranking(tournament)[0]


def test_scoring_a_round_again_adds_nothing():
    chance = Random(4)
    scored = rounds.score(rounds.seat(started(8, chance), 1, 0, chance), [None, None], 0)
    assert [entrant.points for entrant in scored.entrants] == [12] * 8
    assert rounds.score(scored, [None, None], 0) == scored
