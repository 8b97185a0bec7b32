"""Commit 1f68951 wrote these records and rule codes, for every preset and for house rules drawn at random."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from engine import record
from engine.rule_code import read_code, write_code
from tests.engine.test_first_format import describe

RECORDS = json.loads((Path(__file__).parents[1] / "fixtures" / "format-2-records.json").read_text())


@pytest.mark.parametrize("kept", RECORDS.values(), ids=RECORDS)
def test_a_record_replays_as_it_did_and_its_rules_keep_their_code(kept):
    assert kept["lines"].startswith("start 2 ")
    positions = [match for _, match in record.steps(kept["lines"].splitlines())]
    assert record.position(positions[-1]) == kept["end"]
    assert sha256("\n".join(map(describe, positions)).encode()).hexdigest()[:16] == kept["digest"]
    # Bicycle has no code.
    if code := kept["code"]:
        rules = positions[0].terms.rules
        assert (read_code(code), write_code(rules)) == (rules, code)
