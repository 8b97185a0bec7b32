"""Measures how long the built-in rule sets take, so that their lobbies need not."""

import argparse

from msgspec import json

from bot.model.duration import MEASURED
from engine.lengths import measure
from engine.presets import PRESETS, STANDARD
from engine.rules import MAX_SEATS, MIN_SEATS

MOVES = 25_000


def main():
    argparse.ArgumentParser(prog="python -m tools.match_lengths", description=__doc__).parse_args()
    rows = [
        (rules, [measure(rules, seats, MOVES) for seats in range(MIN_SEATS, MAX_SEATS + 1)])
        for rules in sorted(STANDARD.union(PRESETS.values()), key=json.encode)
    ]
    MEASURED.write_bytes(json.Encoder().encode_lines(rows))


if __name__ == "__main__":
    main()
