"""Counts turns a deal and deals a match for every table that a lobby can set, with `normal` in every seat.

python -m tools.match_lengths
"""

import csv
from collections import Counter
from itertools import product
from random import Random

from bot.model.duration import MEASURED, rules_key
from bot.model.options import OPTIONS, Options, Subject, rules_of
from engine.ai.normal import normal_player
from engine.cards import shuffler
from engine.match import apply, new_match, next_deal
from engine.rules import TARGETS, Terms
from engine.view import seat_view

MATCHES = 60


def every_rule_set():
    names = [name for name, option in OPTIONS.items() if option.subject is Subject.CARDS]
    picks = product(*(OPTIONS[name].values for name in names))
    return dict.fromkeys(rules_of(Options(**dict(zip(names, values, strict=True)))) for values in picks)


def measure(rules, seats, matches=MATCHES, seed=1):
    """`normal` ignores the score, so a match to the highest target holds one to each of the others."""
    chance, turns, deals = Random(seed), 0, Counter()
    shuffle = shuffler(chance)
    for number in range(matches):
        match = new_match(Terms(rules, seats, max(TARGETS)), number % seats, shuffle)
        while True:
            deals.update(target for target in TARGETS if max(match.scores) < target)
            while match.deal.outcome is None:
                match, _ = apply(match, normal_player(seat_view(match, match.deal.turn), chance), shuffle)
            turns += match.deal.turn_count
            if max(match.scores) >= max(TARGETS):
                break
            match = next_deal(match, shuffle)
    to_targets = {f"deals to {target}": round(deals[target] / matches, 1) for target in TARGETS}
    return {"turns a deal": round(turns / deals[max(TARGETS)], 1)} | to_targets


def main():
    rows = [
        {"rules": rules_key(rules), "seats": seats} | measure(rules, seats)
        for rules, seats in product(every_rule_set(), OPTIONS["seats"].values)
    ]
    with MEASURED.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
