"""The win rates in docs/ai.md: python -m benchmarks.ai.table {reference,targets,length,others} [SEED]"""

import sys

from msgspec.structs import replace

from engine.ai.players import PLAYERS
from engine.arena import confidence_interval, play_games
from engine.presets import BICYCLE, CLASSIC, POWER_CARDS
from engine.rules import MAX_SEATS, MIN_SEATS, Blocked, Terms, default_target

MATCHES = 4_000
DEALS = 20_000
EVERY_SIZE = range(MIN_SEATS, MAX_SEATS + 1)
RULES = {
    "Classic": CLASSIC,
    "Bicycle": BICYCLE,
    "Power cards": CLASSIC.with_effects(POWER_CARDS),
    "Twos stack": replace(CLASSIC.with_effects(POWER_CARDS), stacking=True),
    "Draw limit three": replace(CLASSIC, draw_limit=3),
    "No draw limit": replace(CLASSIC, draw_limit=None),
    "Bicycle, blocks scored": replace(BICYCLE, blocked=Blocked.LOWEST_HAND_WINS),
}


def measure(player, opponent, rules, seats, length, seed, games=None):
    terms = Terms(RULES[rules], seats, default_target(RULES[rules], seats) if length == "matches" else None)
    games = games or (MATCHES if length == "matches" else DEALS)
    return play_games(terms, [player, *[opponent] * (seats - 1)], seed, range(games))


def win_rate(tally):
    low, high = confidence_interval(tally.wins[0], tally.games)
    return f"{tally.wins[0] / tally.games:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def usual_moves(rules, seats, length, seed):
    """Moves a deal with `normal` in every seat."""
    normal = PLAYERS["normal"]
    tally = measure(normal, normal, rules, seats, length, seed, 400 if length == "matches" else 2_000)
    return tally.moves / tally.deals


def show_games(player, opponent, rules, seats, length, seed, games=None):
    tally = measure(PLAYERS[player], PLAYERS[opponent], rules, seats, length, seed, games)
    moves, blocked = tally.moves / tally.deals, tally.blocked / tally.deals
    pace = f"{moves:.1f} moves a deal ({moves / usual_moves(rules, seats, length, seed):.2f}), {blocked:.1%} blocked"
    show(player, opponent, rules, seats, f"{tally.games} {length}", win_rate(tally), pace)


def reference(seed):
    for opponent, seats in [("random", 2), ("easy", 2), ("first", 2), ("first", 4)]:
        show_games("normal", opponent, "Classic", seats, "deals", seed)


def targets(seed):
    show_games("expert", "normal", "Classic", 2, "matches", seed)
    show_games("expert", "normal", "Bicycle", 2, "matches", seed)
    show_games("expert", "normal", "Classic", 4, "matches", seed, 3 * MATCHES)
    show_games("expert", "first", "Classic", 4, "deals", seed, 2 * DEALS)
    show_games("expert", "first", "Classic", 4, "matches", seed, 2 * MATCHES)
    show_games("expert", "random", "Classic", 2, "deals", seed)
    show_games("expert", "normal", "Classic", 2, "deals", seed)


def length(seed):
    """Moves a deal, and deals blocked, as experts take the place of `normal`."""
    normal, expert = PLAYERS["normal"], PLAYERS["expert"]
    for rules, seats in [("Classic", 2), ("Classic", 4), ("Bicycle", 2), ("Bicycle", 4)]:
        for kind, games in [("matches", 400), ("deals", 2_000)]:
            pairs = [(normal, normal), (expert, normal), (expert, expert)]
            tallies = [measure(*pair, rules, seats, kind, seed, games) for pair in pairs]
            usual, *others = (tally.moves / tally.deals for tally in tallies)
            blocked = " / ".join(f"{tally.blocked / tally.deals:.1%}" for tally in tallies)
            show(rules, seats, kind, f"{usual:.1f}", *(f"{moves / usual:.2f}" for moves in others), blocked)


def others(seed):
    for rules in RULES:
        for seats in EVERY_SIZE if rules in ("Classic", "Bicycle", "Power cards") else (2, 4):
            show_games("expert", "normal", rules, seats, "matches", seed)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (reference, targets, length, others)}
    if len(sys.argv) < 2 or sys.argv[1] not in sections:
        sys.exit(__doc__)
    sections[sys.argv[1]](int(sys.argv[2]) if len(sys.argv) > 2 else 1)
