"""Classic and Bicycle never change. The records and what they should give were written by running version 0.1.0."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from engine import record
from engine.presets import STANDARD
from engine.view import seat_view

RECORDS = json.loads(Path(__file__).with_name("format_1_records.json").read_text())


def describe(match):
    deal = match.deal
    legal = [move.code for move in seat_view(match, deal.turn).legal]
    return f"{record.position(match)} {legal} {deal.owed} {match.winners}"


@pytest.mark.parametrize("kept", RECORDS.values(), ids=RECORDS)
def test_an_old_record_replays_through_the_same_positions_with_the_same_legal_moves(kept):
    assert kept["lines"].startswith("start 1 ")
    positions = [match for _, match in record.steps(kept["lines"].splitlines())]
    assert record.position(positions[-1]) == kept["end"]
    assert sha256("\n".join(map(describe, positions)).encode()).hexdigest()[:16] == kept["digest"]
    assert positions[0].terms.rules in STANDARD
