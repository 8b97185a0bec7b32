import subprocess
import sys

from tests.luck import SEED
from tests.wire.process import ROOT

# `memory` tells nothing in under 250 games. tests/scenarios/test_letting_go.py counts objects instead.
PARTS = ("kills", "clicks", "tournament", "promises")


def test_a_short_soak_of_kills_clicks_a_tournament_and_promises_finds_nothing():
    command = [sys.executable, "-m", "tools.soak", "--short", "--seed", SEED, *PARTS]
    soak = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert soak.returncode == 0, soak.stdout + soak.stderr
    assert {line.split()[0] for line in soak.stdout.splitlines()} == set(PARTS)
