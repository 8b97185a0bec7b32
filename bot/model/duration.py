"""About how long a match takes, from the turns and deals that `tools/match_lengths.py` has counted."""

import csv
from functools import cache
from importlib.resources import files

from msgspec.structs import astuple

from engine.rules import Rules, Terms

MEASURED = files("bot.model") / "match_lengths.csv"
# These are assumptions. The AI takes no time, and a person alone waits for nobody.
SECONDS_A_TURN, SECONDS_A_TURN_ALONE, SECONDS_BETWEEN_DEALS = 7, 4, 15


def rules_key(rules: Rules) -> str:
    return " ".join(map(str, astuple(rules)))


@cache
def _measured() -> dict[tuple[str, int], dict[str, str]]:
    return {
        (row["rules"], int(row["seats"])): row for row in csv.DictReader(MEASURED.read_text().splitlines())
    }


def minutes(terms: Terms, people: int) -> int:
    """Rounded as coarsely as it is known."""
    row = _measured()[rules_key(terms.rules), terms.seats]
    deals = terms.practice + (terms.deals if terms.target is None else float(row[f"deals to {terms.target}"]))
    peoples_turns = float(row["turns a deal"]) * people / terms.seats
    a_deal = peoples_turns * (SECONDS_A_TURN if people > 1 else SECONDS_A_TURN_ALONE) + SECONDS_BETWEEN_DEALS
    exact = deals * a_deal / 60
    step = 1 if exact < 10 else 5 if exact < 60 else 15
    return max(1, step * round(exact / step))
