import subprocess
import sys

from tests.luck import SEED
from tests.wire.process import ROOT


def test_a_short_soak_of_kills_clicks_games_a_tournament_and_promises_finds_nothing():
    command = [sys.executable, "-m", "tools.soak", "--short", "--seed", SEED]
    soak = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert soak.returncode == 0, soak.stdout + soak.stderr
    parts = {line.split()[0] for line in soak.stdout.splitlines()}
    assert parts == {"kills", "clicks", "memory", "tournament", "promises"}
