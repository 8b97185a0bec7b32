"""Who sits with whom. `pytest -s` prints what is measured."""

from collections import Counter
from itertools import chain, combinations
from random import Random
from statistics import mean

import pytest

from bot.model.tournament.pairing import seat_round
from bot.model.tournament.points import ranking
from tests.model.tournaments import seatings, started

# By degrees of freedom, the chi-squared that a fair draw passes once in a thousand times.
ONE_IN_A_THOUSAND = {3: 16.27, 6: 22.46, 12: 32.91}


def rounds_before_the_final(people, chance, round_count=None):
    return [tables for _, tables in seatings(started(people, chance, round_count), chance)][:-1]


def repeats(played):
    """How many times two people sat together who had done so before."""
    pairs = Counter(pair for table in chain(*played) for pair in combinations(sorted(table), 2))
    return pairs.total() - len(pairs)


def drawn_like(played, chance):
    for tables in played:
        hat = chance.sample(everyone := [*chain(*tables)], len(everyone))
        yield [[hat.pop() for _ in table] for table in tables]


def assert_even(counts, among):
    expected = counts.total() / among
    chi_squared = sum((counts[each] - expected) ** 2 / expected for each in range(among))
    print(
        f"{min(counts.values())} to {max(counts.values())} of {counts.total()}, chi-squared {chi_squared:.1f}"
    )
    assert chi_squared < ONE_IN_A_THOUSAND[among - 1]


def test_any_number_is_seated_once_each_at_tables_of_three_to_five_that_differ_by_one_at_most():
    chance = Random(1)
    for people in range(2, 201):
        met = [[] for _ in range(people)]
        for _ in range(2):
            tables = seat_round(chance.sample(range(people), people), met, chance)
            sizes = [*map(len, tables)]
            assert sorted(chain(*tables)) == [*range(people)]
            assert {*sizes} <= ({2} if people == 2 else {3, 4, 5})
            assert max(sizes) - min(sizes) <= 1
            assert people % 4 or {*sizes} == {4}
            for table in tables:
                for entrant in table:
                    met[entrant] += [other for other in table if other != entrant]


def test_the_same_chance_gives_the_same_seating():
    assert rounds_before_the_final(23, Random(5)) == rounds_before_the_final(23, Random(5))
    assert rounds_before_the_final(23, Random(5)) != rounds_before_the_final(23, Random(6))


def test_from_24_people_nobody_meets_twice_before_the_final():
    chance = Random(2)
    for people in (*range(24, 65), 99, 150, 199, 200):
        assert repeats(rounds_before_the_final(people, chance)) == 0, people


@pytest.mark.parametrize(("people", "fewest_possible"), [(6, 2), (7, 3), (8, 4)])
def test_two_tables_that_must_repeat_do_so_as_little_as_can_be(people, fewest_possible):
    assert {repeats(rounds_before_the_final(people, Random(seed))) for seed in range(30)} == {fewest_possible}


@pytest.mark.parametrize(
    ("people", "round_count", "share"), [(12, 3, 0.8), (16, 3, 0.25), (20, 3, 0.1), (32, 6, 0.1)]
)
def test_there_are_fewer_repeats_than_in_a_drawn_seating(people, round_count, share):
    chance = Random(3)
    tournaments = [rounds_before_the_final(people, chance, round_count) for _ in range(40)]
    paired = mean(map(repeats, tournaments))
    drawn = mean(repeats(drawn_like(played, chance)) for played in tournaments)
    print(f"{people} people, {round_count} rounds: {paired:.2f} repeats, and {drawn:.2f} if drawn")
    assert paired <= share * drawn


def test_strangers_are_seated_in_order_of_standing():
    ranked = Random(4).sample(range(22), 22)
    tables = seat_round(ranked, [()] * 22, Random(4))
    assert [*chain(*(sorted(table, key=ranked.index) for table in tables))] == ranked


@pytest.mark.parametrize(("people", "most"), [(64, 6), (200, 6)])
def test_later_rounds_seat_people_near_their_own_standing(people, most):
    chance, gaps = Random(5), []
    for tournament, tables in [*seatings(started(people, chance), chance)][1:-1]:
        places = {number: place for place, number in enumerate(ranking(tournament))}
        gaps += [
            abs(places[one] - places[other]) for table in tables for one, other in combinations(table, 2)
        ]
    print(
        f"{people} people: opponents are {mean(gaps):.1f} places apart, and {(people + 1) / 3:.1f} if drawn"
    )
    assert mean(gaps) < most


@pytest.mark.parametrize("people", [7, 13])
def test_equal_players_have_equal_chances_whatever_their_order_of_joining(people):
    chance, finals, leads, small_tables = Random(6), Counter(), Counter(), Counter()
    for _ in range(1000):
        (_, first), *_, (tournament, [final]) = seatings(started(people, chance), chance)
        finals[chance.choice(final)] += 1
        leads[ranking(tournament)[0]] += 1
        small_tables[chance.choice(min(first, key=len))] += 1
    for counts in (finals, leads, small_tables):
        assert_even(counts, people)


def test_standing_decides_neither_a_seat_nor_the_size_of_a_table():
    chance = Random(7)
    tables = [seat_round(range(13), [()] * 13, chance) for _ in range(1200)]
    assert_even(Counter(top.index(0) for top, *_ in tables if len(top) == 4), 4)
    assert mean(len(top) == 5 for top, *_ in tables) == pytest.approx(1 / 3, abs=0.04)


def test_the_final_is_the_top_four():
    chance = Random(8)
    for people in (4, 5, 9, 40):
        *_, (tournament, [final]) = seatings(started(people, chance), chance)
        points = sorted((entrant.points for entrant in tournament.entrants), reverse=True)
        assert sorted((tournament.entrants[number].points for number in final), reverse=True) == points[:4]
