import subprocess
import sys
from importlib.resources import files
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from engine.ai import expert
from engine.ai.expert import (
    MOST_HOARDED,
    PATIENCE,
    Appraisal,
    Speciality,
    appraise,
    candidates,
    decide,
    expert_player,
    shipped_network,
    speciality_for,
)
from engine.ai.masks import mask_of
from engine.ai.normal import normal_player
from engine.ai.outlook import FURTHER_SEAT_INPUTS
from engine.ai.setting import race_for
from engine.ai.sight import REMEMBERED_EVENTS, read_notes, rows
from engine.ai.simple import random_player
from engine.ai.stakes import COLLECT, COUNT_DOWN, GO_OUT, KEEP_LOW, MOST_WORTH, Race, worth, yardstick
from engine.arena import play_games
from engine.cards import parse_card, parse_cards, shuffler
from engine.events import Drew, Passed, Turned
from engine.match import apply, new_match, next_deal
from engine.moves import DRAW, parse_move
from engine.presets import BICYCLE, CLASSIC, PRESETS
from engine.random_rules import held_out_rules
from engine.rules import MAX_SEATS, MIN_SEATS, Terms
from engine.view import public_view
from tests.engine.arrange import BICYCLE_SCORED, DRAW_ANY, DRAW_THREE, POWER, STACKING, after, arranged
from tests.engine.endings import on_turn, whole, with_hidden_cards_reshuffled
from tests.engine.random_play import short_terms

COUNTDOWN = PRESETS["countdown"]
RULE_SETS = [*PRESETS.values(), BICYCLE_SCORED, POWER, STACKING, DRAW_THREE, DRAW_ANY, *held_out_rules()]


def positions(terms, players, seed):
    """Each position of a match that has a move to make. Every move is by one of the players, at random."""
    chance = Random(seed)
    shuffle = shuffler(chance)
    match = new_match(terms, 0, shuffle)
    while match.winners is None:
        if match.deal.outcome is None:
            yield match
            match, _ = apply(match, chance.choice(players)(on_turn(match), chance), shuffle)
        else:
            match = next_deal(match, shuffle)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_its_move_is_legal_and_depends_on_neither_hidden_cards_nor_chance(rules):
    seed = RULE_SETS.index(rules)
    chance = Random(seed)
    for seats in (2, 3 + seed % 6):
        terms = short_terms(rules, seats, chance)
        for match in islice(positions(terms, [expert_player, random_player], seed), 0, 90, 3):
            view, other = on_turn(match), on_turn(with_hidden_cards_reshuffled(match, chance))
            assert rows(view, view.legal) == rows(other, other.legal)
            assert expert_player(view, chance) is expert_player(other, None) in view.legal


@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE])
def test_it_beats_normal(rules):
    # A network that wins four matches in five falls short of this on about one seed in 3,000.
    assert play_games(Terms(rules, 2, 100), [expert_player, normal_player], 5, range(40)).wins[0] > 22


def test_it_goes_out_when_it_can():
    assert expert_player(on_turn(whole(["8C", "5S"], "QC", target=100)), None) is parse_move("8C")


def move_if_drawing_looks_best(match):
    view = on_turn(match)
    return decide(view, {move: Appraisal(move is DRAW, move is DRAW) for move in view.legal}).move


def test_even_a_network_that_always_prefers_drawing_cannot_stall_a_deal():
    early, late = (whole(["4C 5C", "5S"], "QC", turn_count=turns) for turns in (PATIENCE - 1, PATIENCE))
    assert move_if_drawing_looks_best(early) is DRAW
    assert move_if_drawing_looks_best(late) is not DRAW


def test_nor_can_it_hoard_in_countdown_or_put_off_going_out():
    clubs = ["3C", "4C", "5C", "6C", "7C", "9C", "10C", "JC", "KC"]

    def move_with(size):
        return move_if_drawing_looks_best(whole([" ".join(clubs[:size]), "5S 6S"], "QC", rules=COUNTDOWN))

    assert move_with(MOST_HOARDED) is DRAW
    assert move_with(MOST_HOARDED + 1) is not DRAW
    assert move_with(1) is parse_move("3C")


def test_a_long_deal_does_not_force_it_to_answer_a_draw():
    view = on_turn(whole(["2C 5C", "5S"], "2H", rules=STACKING, owed=2, turn_count=PATIENCE))
    assert DRAW in candidates(view)


def test_it_weighs_only_one_of_two_wild_cards():
    view = on_turn(whole(["8C 8D 4C", "5S"], "QC"))
    assert " ".join(move.code for move in candidates(view)) == "8C>C 8C>D 8C>H 8C>S 4C draw"


@pytest.mark.parametrize(("gain", "move"), [(0.5, "4C"), (2, "draw")])
def test_it_draws_with_a_card_that_fits_only_for_a_clear_gain(monkeypatch, gain, move):
    class Fixed:
        def estimates(self, rows):
            return np.array([[[0, 0]], [[gain * expert.RELUCTANCE, 0]]])

    monkeypatch.setattr(expert, "shipped_network", lambda speciality: Fixed())
    assert expert_player(on_turn(whole(["4C 5D", "5S"], "QC")), None) is parse_move(move)


def test_renaming_the_suits_changes_no_worth():
    first = on_turn(whole(["4C 9C QH 2D 5D 7D", "5S 6S"], "3S QC"))
    second = on_turn(whole(["4S 9S QD 2H 5H 7H", "5C 6C"], "3C QS"))
    assert appraise(first, first.legal) == appraise(second, second.legal)


def test_it_can_hold_nearly_all_of_two_packs():
    terms = Terms(BICYCLE, 6, 500)
    hoarding = positions(terms, [lambda view, chance: view.legal[-1]], 0)
    view = next(on_turn(match) for match in hoarding if not match.deal.stock)
    assert len(view.hand) > 70
    assert expert_player(view, None) in view.legal


def notes_after(hands, moves):
    return read_notes(public_view(after(whole(hands, "QC", "2D 3D 4D"), moves)))[0]


def test_a_seat_that_drew_seems_to_hold_neither_that_suit_nor_an_eight():
    notes = notes_after(["4H 5S", "5C 6C"], "draw")
    assert notes.lots[0] == 3
    assert notes.barred[0] & mask_of(parse_cards("4C 8H QS 4H")) == mask_of(parse_cards("4C 8H QS"))


def test_playing_a_suit_it_drew_on_shows_that_a_seat_draws_by_choice():
    assert notes_after(["4C 5S", "5C 6C"], "draw pass 5C 4C").surprises == 1


def test_only_recent_events_are_read():
    history = (Turned(parse_card("QC")), Drew(1, 1), *[Passed(0)] * REMEMBERED_EVENTS)
    assert read_notes(public_view(arranged(["4H", "5S 6S"], "QC", history=history)))[1].draws == 0


def worth_of(aim, scores, gains):
    race = Race(aim, 100, 25, 0)
    return worth(race, scores, yardstick(race, scores), gains)


def test_collected_points_matter_until_they_reach_the_target():
    worths = [worth_of(COLLECT, (0, 0), gains) for gains in ([0, 60], [0, 5], [5, 0], [60, 0])]
    assert worths == sorted(set(worths))
    small, large = (worth_of(COLLECT, (95, 50), [points, 0]) for points in (5, 60))
    assert large - small < (worths[3] - worths[2]) / 10


def test_own_points_hurt_and_most_of_all_those_that_lose_the_match():
    worths = [worth_of(KEEP_LOW, (0, 0), gains) for gains in ([60, 0], [5, 0], [0, 5], [0, 60])]
    assert worths == sorted(set(worths))
    few, nearly, over = (worth_of(KEEP_LOW, (90, 80), [points, 0]) for points in (8, 9, 10))
    assert nearly - over > 5 * (few - nearly) > 0


def test_in_countdown_it_is_worse_if_the_leader_goes_out():
    own, leader, last = (
        worth_of(COUNT_DOWN, (-3, -1, -6), gains) for gains in ([1, 0, 0], [0, 1, 0], [0, 0, 1])
    )
    assert own > last > leader


@pytest.mark.parametrize(
    ("aim", "scores", "win", "loss"),
    [
        (GO_OUT, (0, 0), [1, 0], [0, 1]),
        (COLLECT, (10, 90), [25, 0], [0, 25]),
        (KEEP_LOW, (10, 60), [0, 25], [25, 0]),
        (COUNT_DOWN, (-8, -2), [1, 0], [0, 1]),
    ],
)
def test_an_ordinary_win_is_worth_one_more_than_an_ordinary_loss(aim, scores, win, loss):
    assert worth_of(aim, scores, win) - worth_of(aim, scores, loss) == pytest.approx(1)


def test_no_win_is_worth_dragging_a_deal_out_for():
    assert worth_of(COLLECT, (0, 99), [500, 0]) == MOST_WORTH


@pytest.mark.parametrize(
    ("terms", "aim"),
    [
        (Terms(CLASSIC, 2), GO_OUT),
        (Terms(CLASSIC, 2, 100, practice=True), GO_OUT),
        (Terms(COUNTDOWN, 2, practice=True), GO_OUT),
        (Terms(CLASSIC, 2, 100), COLLECT),
        (Terms(CLASSIC, 2, deals=3), COLLECT),
        (Terms(PRESETS["mau-mau"], 2, 100), KEEP_LOW),
        (Terms(COUNTDOWN, 2), COUNT_DOWN),
    ],
)
def test_it_aims_at_what_the_table_plays_for(terms, aim):
    race, _ = race_for(public_view(new_match(terms, 0, shuffler(Random(0)))), 0)
    assert race.aim == aim


def test_a_single_deal_is_played_only_to_win():
    assert (
        worth_of(GO_OUT, (0, 0), [1, 0])
        == worth_of(GO_OUT, (0, 0), [90, 0])
        > worth_of(GO_OUT, (0, 0), [0, 1])
    )


@pytest.mark.parametrize("rules", [CLASSIC, PRESETS["mau-mau"]])
@pytest.mark.parametrize("scores", [(0, 499), (499, 0), (499, 499), (900, 900)])
def test_it_plays_at_any_score(rules, scores):
    match = whole(["9C 10C KD", "9S"], "QC", rules=rules, target=500, scores=scores)
    for terms in (match.terms, replace(match.terms, target=None, deals=2)):
        view = on_turn(replace(match, terms=terms))
        assert expert_player(view, None) in view.legal


@pytest.mark.parametrize("seats", range(MIN_SEATS, MAX_SEATS + 1))
def test_the_weights_fit_the_inputs_of_every_table(seats):
    view = on_turn(new_match(Terms(CLASSIC, seats), 0, shuffler(Random(0))))
    unread = len(rows(view, view.legal)[0]) - len(shipped_network(speciality_for(seats)).weights[0])
    assert unread == (FURTHER_SEAT_INPUTS if seats == MIN_SEATS else 0)


def test_the_weights_are_under_three_megabytes():
    shipped = list((files("engine.ai") / "weights").iterdir())
    assert {file.name for file in shipped} == {f"{speciality}.npz" for speciality in Speciality}
    assert sum(len(file.read_bytes()) for file in shipped) < 3_000_000


def test_playing_needs_no_training_library():
    script = """
import sys
import bot.cli.train, engine.ai.coach, engine.ai.review
from engine.ai.players import PLAYERS
from engine.arena import play_games
from engine.presets import CLASSIC
from engine.rules import Terms
for seats in (2, 3):
    play_games(Terms(CLASSIC, seats), [PLAYERS["expert"]] * seats, 0, range(1))
print(sorted({"numba", "numpy", "torch"} & set(sys.modules)))
"""
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "['numpy']\n"
