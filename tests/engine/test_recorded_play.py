"""The computer players change only on purpose. `recorded_play.py` says what to do when they are meant to."""

import json

import pytest

from tests.engine.recorded_play import RECORD, TABLES, choices, coaching, endings, inputs, normal_play, signs

RECORDED = json.loads(RECORD.read_text(encoding="utf-8"))
each_table = pytest.mark.parametrize("table", TABLES)


@each_table
def test_the_network_gets_the_inputs_that_it_was_trained_on(table):
    assert inputs(table) == RECORDED[table]["inputs"]


@each_table
def test_normal_makes_the_recorded_moves(table):
    assert normal_play(table) == RECORDED[table]["normal"]


@each_table
def test_the_solver_settles_the_recorded_endings(table):
    assert endings(table) == RECORDED[table]["endings"]


@each_table
def test_the_coach_reads_the_recorded_signs(table):
    assert signs(table) == RECORDED[table]["signs"]


@each_table
def test_the_experts_moves_and_the_coachs_reasons_and_grades_are_the_recorded_ones(table):
    recorded = RECORDED[table]["coaching"]
    assert {number: coaching(*choices(table)[int(number)]) for number in recorded} == recorded
