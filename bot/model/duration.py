"""About how long a match takes."""

from functools import cache, lru_cache
from importlib.resources import files

from msgspec import json

from engine.lengths import Lengths, measure
from engine.rules import MIN_SEATS, TARGETS, Rules, Terms

# Each built-in rule set, with its lengths from two seats up. `tools/match_lengths.py` writes it.
MEASURED = files("bot.model") / "match_lengths.jsonl"
# The bot waits for these, once for any other rule set and size of table.
MOVES_SAMPLED = 1200
# These are assumptions. The AI takes no time, and a person alone waits for nobody.
SECONDS_A_TURN, SECONDS_A_TURN_ALONE, SECONDS_BETWEEN_DEALS = 7, 4, 15
# In a slow game: the share of turns that have a choice, and the share of its time that such a turn takes.
TURNS_WITH_A_CHOICE, TIME_TAKEN = 0.7, 1 / 6


@cache
def _measured() -> dict[Rules, list[Lengths]]:
    return dict(json.Decoder(tuple[Rules, list[Lengths]]).decode_lines(MEASURED.read_bytes()))


@lru_cache(maxsize=256)
def _sampled(rules: bytes, seats: int) -> Lengths:
    """By the rules' JSON, since the rules themselves would keep their tables of what fits in memory."""
    return measure(json.decode(rules, type=Rules), seats, MOVES_SAMPLED)


def _lengths(rules: Rules, seats: int) -> Lengths:
    by_seats = _measured().get(rules)
    return by_seats[seats - MIN_SEATS] if by_seats else _sampled(json.encode(rules), seats)


def _deals_and_turns(terms: Terms) -> tuple[float, float]:
    """How many deals there are, and one seat's turns in each."""
    lengths = _lengths(terms.rules, terms.seats)
    deals = terms.deals if terms.target is None else lengths.deals_to_targets[TARGETS.index(terms.target)]
    return deals + terms.practice / (terms.rules.countdown or 1), lengths.turns_a_deal / terms.seats


def turns_each(terms: Terms) -> float:
    deals, turns = _deals_and_turns(terms)
    return deals * turns


def minutes(terms: Terms, people: int) -> int:
    deals, turns = _deals_and_turns(terms)
    a_deal = turns * people * (SECONDS_A_TURN if people > 1 else SECONDS_A_TURN_ALONE) + SECONDS_BETWEEN_DEALS
    return roughly(deals * a_deal / 60)


def days(terms: Terms, people: int, hours_a_turn: int) -> int:
    return roughly(turns_each(terms) * people * TURNS_WITH_A_CHOICE * TIME_TAKEN * hours_a_turn / 24)


def roughly(exact: float) -> int:
    """Rounded as coarsely as it is known."""
    step = 1 if exact < 10 else 2 if exact < 20 else 5 if exact < 60 else 15
    return max(1, step * round(exact / step))
