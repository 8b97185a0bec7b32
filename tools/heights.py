"""Measures screens in simcord's preview at a phone's width, and fails if a hand or a result is too tall."""

import argparse
import asyncio
import sys
from collections import defaultdict
from heapq import nlargest
from itertools import count, cycle, islice
from random import Random

from bot.i18n import CATALOGUES, ENGLISH
from bot.model.transitions import hints
from bot.ui.hand import hand_screen
from bot.ui.wrapping import lines_taken
from engine.presets import PRESETS
from tools.camera import camera
from tools.gallery import gallery
from tools.sittings import LONG_NAMES, Sitting

MOST_CARDS, TURNS_PLAYED, TALLEST, AT_RANDOM = 8, 3000, 25, 10
LONGEST_DEAL = 120
HAND, FOR_TEACHING, PHONE_SCREEN = {4: 400, 8: 520}, 80, 700
IN_A_TOURNAMENT = "a turn at 4 seats, in a tournament"
RESULTS = ("result-at-eight", "own-result-at-eight", "match-over-at-eight")
RULES = ({"power_cards": True}, {"power_cards": True, "stacking": True}, *({"rules": key} for key in PRESETS))


def turns(seats, teaching=None, *, tournament=False):
    """Each game in which a person with few enough cards is on turn, alone and in company, under each of RULES."""
    for seed, rules in zip(count(1), cycle(RULES)):
        people = seats if tournament else (seats, 1, 2, 2)[seed % 4]
        sitting = Sitting(people, seed, LONG_NAMES, seats=seats, practice=teaching == "lesson", **rules)
        sitting = sitting.deal_in_tournament() if tournament else sitting.deal()
        # A whole game of Countdown would crowd out the other rules.
        while sitting.public.outcome is None and sitting.public.turn_count < LONGEST_DEAL:
            game, view = sitting.game, sitting.view
            if len(view.hand) <= MOST_CARDS:
                yield hints.take_hint(game, sitting.people[view.seat]) if teaching == "hint" else game, view
            sitting.step()


def _looks(screen):
    """Of hands that should be equally tall, one with a long line is the likeliest to wrap unforeseen."""
    [text] = screen[0].parts
    return lines_taken(text) + 2.1 * len(screen), max(map(len, text.splitlines()[2:]), default=0)


def worth_measuring(games, fmt):
    """Those that look tallest by their text and rows, and some at random."""
    screens = [hand_screen(game.table, view, fmt) for game, view in games]
    tallest = nlargest(TALLEST, screens, key=_looks)
    return [(screen, True) for screen in tallest + Random(1).sample(screens, AT_RANDOM)]


async def measure(codes):
    """By screen and language, the greatest height with pictures and without. And each screen's limit."""
    tallest, limits, played = defaultdict(dict), dict.fromkeys(RESULTS, PHONE_SCREEN), {}
    for seats, limit in HAND.items():
        for teaching in (None, "hint", "lesson"):
            name = f"a turn at {seats} seats" + (f", with a {teaching}" if teaching else "")
            played[name] = list(islice(turns(seats, teaching), TURNS_PLAYED))
            limits[name] = limit + FOR_TEACHING * bool(teaching)
    played[IN_A_TOURNAMENT] = list(islice(turns(4, tournament=True), TURNS_PLAYED))
    limits[IN_A_TOURNAMENT] = HAND[4]
    for code in codes:
        for pictures in (True, False):
            async with camera("channel") as made:
                fmt = made.formatter(code, pictures=pictures)
                named = [
                    (name, shown) for name, games in played.items() for shown in worth_measuring(games, fmt)
                ]
                named += [(name, shown) for name, *shown in gallery(fmt)]
                heights = await made.heights([shown for _, shown in named])
            for (name, _), height in zip(named, heights, strict=True):
                tallest[name][code] = max(round(height), tallest[name].get(code, 0))
    return tallest, limits


def main():
    known = [ENGLISH, *sorted(CATALOGUES)]
    parser = argparse.ArgumentParser(prog="python -m tools.heights", description=__doc__)
    parser.add_argument("languages", nargs="*", help=f"of {', '.join(known)} (default: all)")
    codes = parser.parse_args().languages or known
    if unknown := [code for code in codes if code not in known]:
        parser.error(f"there is no language {', '.join(unknown)}")
    tallest, limits = asyncio.run(measure(codes))
    print("| Screen | Limit |", " | ".join(codes), "|\n" + "|---" * (len(codes) + 2) + "|")
    for name, heights in tallest.items():
        print(f"| {name} | {limits.get(name, '')} |", " | ".join(map(str, heights.values())), "|")
    if too_tall := [name for name, limit in limits.items() if max(tallest[name].values()) > limit]:
        sys.exit(f"Too tall: {'; '.join(too_tall)}")


if __name__ == "__main__":
    main()
