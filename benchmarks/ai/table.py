"""The results in docs/ai.md: python -m benchmarks.ai.table [WORD...], for the rows that have all those words."""

import sys

from benchmarks.ai.games import HELD_OUT, match_terms, measure, win_rate
from benchmarks.row import show

_FAMILIES = ("mau-mau", "pesten", "switch", "huit-americain")
# Rules, seats, opponent and matches.
ROWS = [
    ("classic", 2, "normal", 6000),
    ("classic", 4, "normal", 24_000),
    ("classic", 6, "normal", 12_000),
    ("classic", 8, "normal", 12_000),
    ("bicycle", 2, "normal", 1000),
    ("bicycle", 4, "normal", 4000),
    ("countdown", 2, "normal", 400),
    ("countdown", 4, "normal", 400),
    *((rules, seats, "normal", games) for rules in _FAMILIES for seats, games in ((2, 500), (4, 2000))),
    ("power cards", 2, "normal", 1000),
    ("twos stack", 2, "normal", 1000),
    *(("classic", seats, other, 500 * seats) for other in ("easy", "first") for seats in (2, 4)),
    *((rules, seats, "normal", 50 * seats) for rules in HELD_OUT for seats in (2, 4)),
]
# The usual length of a deal needs fewer matches than a share of wins does.
MOST_FOR_LENGTH = 1000


def show_row(rules, seats, opponent, games):
    terms = match_terms(rules, seats)
    tally = measure("expert", opponent, terms, range(games))
    usual = measure("normal", opponent, terms, range(min(games, MOST_FOR_LENGTH)))
    length = tally.moves / tally.deals / (usual.moves / usual.deals)
    share = tally.wins[0] / games * seats
    against = f"`{opponent}`"
    if opponent != "normal":
        against += f", where `normal` wins {usual.wins[0] / usual.games:.0%}"
    show(rules, seats, against, f"{games:,}", win_rate(tally), f"{share:.2f}", f"{length:.2f}")


if __name__ == "__main__":
    for row in ROWS:
        if set(sys.argv[1:]) <= {*row[0].split(), f"{row[1]}-seats", row[2]}:
            show_row(*row)
