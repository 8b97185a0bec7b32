"""Games for the AI's benchmarks, on a seed that training never uses."""

from msgspec.structs import replace

from engine.ai.alertness import alertness_of
from engine.ai.players import PLAYERS
from engine.arena import confidence_interval, play_games
from engine.presets import CLASSIC, POWER_CARDS, PRESETS
from engine.random_rules import held_out_rules
from engine.rules import Terms, default_target

SEED = 1
_POWER = CLASSIC.with_effects(POWER_CARDS)
HELD_OUT = {f"held out {number}": rules for number, rules in enumerate(held_out_rules(), start=1)}
NAMED = {**PRESETS, "power cards": _POWER, "twos stack": replace(_POWER, stacking=True)}
RULES = NAMED | HELD_OUT


def match_terms(rules, seats):
    chosen = RULES[rules]
    return Terms(chosen, seats, None if chosen.countdown else default_target(chosen, seats))


def measure(player, opponent, terms, games):
    """One player against the other in every other seat. Each is a name or a function, and `games` is a range."""
    seated = [player, *[opponent] * (terms.seats - 1)]
    players, alertness = [PLAYERS.get(each, each) for each in seated], list(map(alertness_of, seated))
    return play_games(terms, players, SEED, games, alertness)


def win_rate(tally):
    low, high = confidence_interval(tally.wins[0], tally.games)
    return f"{tally.wins[0] / tally.games:.1%} ({100 * low:.1f} to {100 * high:.1f})"
