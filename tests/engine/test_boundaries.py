"""What the engine takes and refuses at the very edge, and the words in which it refuses."""

from collections import Counter
from random import Random

import pytest

from engine import record
from engine.ai.alertness import Alertness, alertness_of
from engine.ai.grading import graded
from engine.ai.normal import normal_player
from engine.ai.turn_end import turn_end
from engine.arena import play_games
from engine.cards import ACE, JACK, KING, QUEEN, SEVEN, TEN, parse_card
from engine.lengths import Lengths, measure
from engine.moves import Illegal, IllegalMoveError, parse_move
from engine.presets import CLASSIC, PRESETS
from engine.random_rules import random_rules
from engine.record import NewerFormatError, RecordError
from engine.rule_code import read_code, write_code
from engine.rules import Rules, Scoring, Terms, Unplayable, UnplayableError, default_target
from engine.scoring import won_deal
from engine.view import public_view, seat_view
from tests.engine.arrange import POWER, after, arranged, hand_sizes, house, seeded
from tests.engine.endings import on_turn, whole

START = record.start(Terms(CLASSIC, 2), 1, seeded(1))[1]


def said(error, work):
    with pytest.raises(error) as refused:
        work()
    return str(refused.value)


@pytest.mark.parametrize(
    ("rule", "lowest", "highest"),
    [("cards_each", 3, 10), ("two_seat_hand", 3, 10), ("last_card", 0, 5), ("countdown", 2, 8)],
)
def test_a_rule_takes_every_number_in_its_range_and_none_beyond(rule, lowest, highest):
    for value in range(lowest, highest + 1):
        assert getattr(Rules(**{rule: value}), rule) == value
    for value in (lowest - 1, highest + 1):
        with pytest.raises(UnplayableError, match=r"^OUT_OF_RANGE$") as refused:
            Rules(**{rule: value})
        assert refused.value.reason is Unplayable.OUT_OF_RANGE


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: Terms(CLASSIC, 1), "a table has 2 to 8 seats, not 1"),
        (lambda: Terms(CLASSIC, 9), "a table has 2 to 8 seats, not 9"),
        (lambda: Terms(CLASSIC, 2, deals=0), "a match has at least one deal, not 0"),
        (lambda: Terms(PRESETS["countdown"], 2, deals=2), "Countdown is dealt once, and has no target"),
        (lambda: parse_card("1H"), "'1H' is not a card"),
        (lambda: parse_move("last8"), "'last8' is not a move"),
        (lambda: read_code("A" + write_code(CLASSIC)[1:]), "the code does not add up"),
        (lambda: graded(seat_view(arranged(["2C", "3C"], "4C"), 1)), "the seat is not on turn"),
    ],
)
def test_a_bad_value_is_named(work, message):
    assert said(ValueError, work) == message


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "the record is empty"),
        ([START.replace("start", "begin")], "line 1: the opening is missing"),
        ([START.replace("start 2", "start 0")], "line 1: there is no such format"),
        ([START.replace('"dealer":1', '"dealer":2')], "line 1: not a legal step"),
        ([START.replace('"dealer":1', '"dealer":-1')], "line 1: not a legal step"),
        ([START.partition("|")[0]], "line 1: a shuffle does not match the cards"),
        ([START, "draw|KC"], "line 2: a shuffle is left over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_record_says_where_and_how(lines, message):
    assert said(RecordError, lambda: record.replay(lines)) == message


def test_other_errors_say_why():
    newer = START.replace("start 2", "start 3")
    assert said(NewerFormatError, lambda: record.replay([newer])) == "format 3 is newer than format 2"
    assert str(IllegalMoveError(Illegal.NOT_HELD)) == "NOT_HELD"


def test_a_deal_in_which_all_are_level_is_nobodys():
    own = house(scoring=Scoring.OWN_POINTS)
    assert [won_deal(own, gains, 0) for gains in ((4, 5), (5, 5), (5, 4), (4, 4, 5))] == [
        True,
        False,
        False,
        True,
    ]
    assert [won_deal(CLASSIC, gains, 0) for gains in ((1, 0), (0, 0), (0, 1))] == [True, False, False]


def test_a_call_or_a_catch_during_an_open_turn_shows_only_itself():
    rules = house(runs=True, last_card=2)
    called = after(arranged(["5H 5S", "9C 9D"], "KH", "2C 3C 4C", rules=rules), "5H last0")
    assert (hand_sizes(called), public_view(called).hand_sizes) == ([1, 2], (2, 2))
    caught = after(arranged(["5H 5S 6S", "9C"], "KH", "2C 3C 4C", rules=rules, exposed=(1,)), "5H 0catch1")
    assert (hand_sizes(caught), public_view(caught).hand_sizes) == ([2, 3], (3, 3))


def test_the_usual_target_rises_at_five_seats_if_the_winner_collects():
    own = house(scoring=Scoring.OWN_POINTS)
    assert [default_target(*table) for table in ((CLASSIC, 4), (CLASSIC, 5), (own, 5))] == [100, 250, 100]


@pytest.mark.parametrize(
    ("player", "calls", "catches"),
    [("easy", 0.7, 0.3), ("random", 0.7, 0.3), ("normal", 0.9, 0.6), ("expert", 1, 1)],
)
def test_each_player_is_as_alert_as_the_manual_says(player, calls, catches):
    assert alertness_of(player) == Alertness(calls, catches)


def test_in_the_arena_a_seat_that_never_calls_is_caught_only_by_one_that_is_alert():
    def wins(*alertness):
        terms = Terms(house(last_card=5), 2)
        return play_games(terms, [normal_player] * 2, 1, range(30), alertness).wins[0]

    forgetful, sharp = Alertness(0, 0), Alertness(1, 1)
    assert wins(forgetful, sharp) < 5 < wins(forgetful, Alertness(1, 0))
    assert wins(sharp, forgetful) > 25


def test_a_measurement_of_lengths_repeats_and_countdown_has_none_for_targets():
    assert measure(CLASSIC, 3, 600) == Lengths(22.6, (2.7, 5.8, 15.0, 33.2))
    assert measure(PRESETS["countdown"], 2, 200).deals_to_targets == (0, 0, 0, 0)


def test_random_rules_turn_each_choice_on_about_as_often_as_the_expert_was_trained_for():
    chance, names = (
        Random(1),
        ("short_pack", "jokers", "cards_each", "stacking", "runs", "last_card", "countdown"),
    )
    drawn = [random_rules(chance) for _ in range(1000)]
    shares = Counter(name for rules in drawn for name in names if getattr(rules, name))
    assert [shares[name] / 1000 for name in names] == pytest.approx(
        [0.22, 0.4, 0.7, 0.5, 0.5, 0.6, 0.2], abs=0.07
    )
    assert sum(len(rules.effects) for rules in drawn) / 1000 == pytest.approx(6, abs=0.5)


def test_a_hint_can_foresee_a_draw_that_refills_the_stock():
    view = on_turn(whole(["2H 9C", "5S 6S"], "KH", "3D", rules=POWER))
    end = turn_end(view, parse_move("2H"), go_on=None)
    assert (end.victim, end.draws) == (1, 2)


def test_the_going_out_that_wins_a_countdown_is_scored_like_the_others():
    won = after(
        arranged(["5H", "9C"], "KH", "2C", rules=PRESETS["countdown"], numbers=(1, 3), scores=(7, 5)), "5H"
    )
    assert (won.winners, won.scores, won.gains) == ((0,), (8, 5), ((1, 0),))


def test_the_named_ranks_are_those_of_their_cards():
    assert [parse_card(f"{name}S").rank for name in ("A", "7", "10", "J", "Q", "K")] == [
        ACE,
        SEVEN,
        TEN,
        JACK,
        QUEEN,
        KING,
    ]


def test_random_rules_give_all_sizes_of_draw_together_about_the_share_of_one_other_effect():
    chance = Random(1)
    effects = [effect for _ in range(300) for _, effect in random_rules(chance).effects]
    assert sum(bool(effect.draws) for effect in effects) / len(effects) == pytest.approx(0.2, abs=0.06)
