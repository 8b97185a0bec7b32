"""Which rule sets and which kinds of move the stored records hold, so that a soak cannot pass without them."""

import time
from collections import Counter
from itertools import pairwise

from engine import record
from engine.cards import JOKER
from engine.moves import DONE
from engine.presets import PRESETS, STANDARD
from tools.soak import stored
from tools.soak.figure import at_least

SAVED, CHANGED = "tables under a saved set", "tables under rules changed in the lobby"
ADDED, ENDED, JOKERS = (
    "cards that people added to a run",
    "runs that people ended with Done",
    "jokers that people played",
)
CALLS, CATCHES, COUNTED_DOWN = "calls by people", "catches by people", "numbers counted down"
AI_CATCHES = "catches by the AI"
# The AI catches only a person who dawdles, so a part must ask for that.
USUAL = (SAVED, CHANGED, ADDED, ENDED, JOKERS, CALLS, CATCHES, COUNTED_DOWN)
MOST_EXTRA_CLICKS = 20_000
LOOKS_EVERY = 1


def variety(tables, needed=USUAL):
    seen = Counter(kind for table in tables if len(table.lines) > 1 for kind in _kinds_in(table))
    return [
        at_least("presets played", len(seen.keys() & PRESETS.keys()), len(PRESETS)),
        *(at_least(kind, seen[kind], int(kind in needed)) for kind in (*USUAL, AI_CATCHES)),
    ]


def game_night_variety(tables, witness):
    kinds = {
        "slow games": [table for table in tables if table.slow],
        # Nobody else makes a table invitation-only here.
        "challenges": [table for table in tables if "guests" in table.body],
        "tournament tables": [table for table in tables if "tournament" in table.body["kind"]],
    }
    for kind, some in kinds.items():
        yield at_least(kind, len(some), 1)
        yield at_least("  their acknowledged moves", sum(len(witness.acknowledged[t.id]) for t in some), 1)


def _kinds_in(table):
    try:
        steps = list(record.steps(table.lines))
    except record.RecordError:
        # The audit reports it.
        return
    options, rules = table.body["options"], steps[0][1].terms.rules
    yield from (key for key, preset in PRESETS.items() if rules == preset.in_effect)
    if "saved" in options:
        yield SAVED
    if options.get("rules", "classic") in dict(options.get("changed", ())) and rules not in STANDARD:
        yield CHANGED
    for (_, before), (move, after) in pairwise(steps):
        if move is not None:
            yield from _kinds_of(move, before.deal, after.deal, table.people)


def _kinds_of(move, before, after, people):
    by_a_person = people[before.turn if move.by is None else move.by] is not None
    catch = move.by != move.about
    found = {
        ADDED: by_a_person and move.card and before.run,
        ENDED: by_a_person and move is DONE,
        JOKERS: by_a_person and move.card is JOKER,
        CALLS: by_a_person and move.by is not None and not catch,
        CATCHES: by_a_person and catch,
        AI_CATCHES: not by_a_person and catch,
        COUNTED_DOWN: before.numbers != after.numbers,
    }
    return [kind for kind, happened in found.items() if happened]


def has_variety(database, crowd, needed=USUAL):
    """A condition to play on until, so that a short run needs no luck. It gives up after very many clicks."""
    gives_up_at, looked, found = None, 0, False

    def check():
        nonlocal gives_up_at, looked, found
        gives_up_at = gives_up_at or crowd.clicks + MOST_EXTRA_CLICKS
        if not found and time.monotonic() - looked > LOOKS_EVERY:
            found = not any(figure.failure for figure in variety(stored.tables(database), needed))
            looked = time.monotonic()
        return found or crowd.clicks >= gives_up_at

    return check
