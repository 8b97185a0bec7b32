from random import Random

import pytest

from engine.ai.normal import normal_move, normal_player
from engine.ai.simple import easy_player, first_player, random_player
from engine.arena import confidence_interval, play_games
from engine.presets import PRESETS
from engine.rules import Terms
from engine.view import seat_view
from tests.engine.arrange import POWER, STACKING, arranged

PLENTY = "3S 4S 5S"
NEARLY_OUT = "3S 4S"


def view(hand, discard, neighbour=PLENTY, **options):
    return seat_view(arranged([hand, neighbour, "6S 7S 9S"], discard, "JS", **options), 0)


def choice(*position, **options):
    return normal_move(view(*position, **options)).code


def test_it_draws_when_nothing_fits():
    assert choice("4D 9H", "KC") == "draw"


def test_it_passes_when_nothing_fits_and_nothing_can_be_drawn():
    assert normal_move(seat_view(arranged(["4D", "5D"], "KC"), 0)).code == "pass"


def test_it_goes_out_with_an_eight():
    assert choice("8D", "KC") == "8D"


def test_it_plays_the_only_card_that_fits():
    assert choice("4C 9H", "KC") == "4C"


def test_it_keeps_an_eight_while_another_card_fits():
    assert choice("8D 4C 9H 10H", "KC") == "4C"


def test_it_plays_an_eight_rather_than_draw_and_calls_its_longest_suit():
    assert choice("8D 4D 9H 10H", "KC") == "8D>H"


def test_it_moves_to_the_suit_it_holds_most_of():
    assert choice("KC 4H 5H 6H", "4C") == "4H"


def test_eights_do_not_count_toward_the_length_of_a_suit():
    assert choice("KC 8C 8C 4H 5H", "4C") == "4H"


def test_it_sheds_tens_and_faces_first():
    assert choice("3C KC 9C", "4C") == "KC"


def test_it_moves_to_a_much_discarded_suit_only_when_the_next_seat_is_nearly_out():
    position = "5C 6C 4H", "2H 3H 9H 4C"
    assert choice(*position, NEARLY_OUT) == "4H"
    assert choice(*position, PLENTY) == "6C"


def test_it_watches_the_seat_that_is_next_in_the_direction_of_play():
    assert choice("5C 6C 4H", "2H 3H 9H 4C", NEARLY_OUT, direction=-1) == "6C"


def test_it_never_calls_a_much_discarded_suit_that_it_lacks():
    assert choice("8C 5D", "2H 3H 9H 4C", NEARLY_OUT) == "8C>D"


@pytest.mark.parametrize("power", ["2C", "QC"])
def test_it_keeps_twos_and_queens_for_a_neighbour_who_is_nearly_out(power):
    position = f"{power} 9C", "4C"
    assert choice(*position, PLENTY, rules=POWER) == "9C"
    assert choice(*position, NEARLY_OUT, rules=POWER) == power


def test_a_queen_is_only_a_face_card_without_power_cards():
    assert choice("9C QC", "4C") == "QC"


def test_it_passes_stacked_twos_on():
    assert choice("2H 9C", "2C", rules=STACKING, owed=2) == "2H"


def test_it_plays_the_first_when_no_point_tells_its_cards_apart():
    assert choice("JC KC", "4C") == "JC"


@pytest.mark.parametrize(
    ("player", "moves"),
    [(first_player, {"9C"}), (easy_player, {"9C", "3C"}), (random_player, {"9C", "3C", "draw"})],
)
def test_each_reference_player_chooses_among_its_own_kind_of_move(player, moves):
    seen = view("5D 9C 3C", "4C")
    assert {player(seen, Random(seed)).code for seed in range(30)} == moves


@pytest.mark.parametrize("name", PRESETS)
def test_it_beats_easy_at_each_preset(name):
    rules = PRESETS[name]
    # These two leave the least to skill, so they take more matches to tell.
    matches = {"mau-mau": 600, "countdown": 300}.get(name, 120)
    terms = Terms(rules, 2, None if rules.countdown else 100)
    tally = play_games(terms, [normal_player, easy_player], 1, range(matches))
    assert confidence_interval(tally.wins[0], matches)[0] > 0.5
