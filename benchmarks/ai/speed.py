"""How long the expert and the coach take: python -m benchmarks.ai.speed"""

from random import Random
from statistics import fmean
from time import perf_counter, thread_time

from benchmarks.ai.games import NAMED, RULES, SEED, measure
from benchmarks.row import percentile, show
from engine.ai.coach import advise
from engine.ai.expert import Speciality, expert_player, shipped_network
from engine.moves import DRAW
from engine.rules import Terms


def views_from(player, rules, seats, deals):
    """Every view that was moved from, deal after deal."""
    views = []

    def watched(view, chance):
        views.append(view)
        return player(view, chance)

    measure(watched, watched, Terms(RULES[rules], seats), range(deals))
    return views


def stall(view, chance):
    """Play only to keep a hand of about 20 cards, so that the deal runs to the move limit."""
    if len(view.hand) > 20:
        return view.legal[0]
    return DRAW if DRAW in view.legal else view.legal[-1]


def timed(decide, views):
    """Milliseconds of this thread's CPU for each view, which other work on the machine does not inflate."""
    times = []
    for view in views:
        start = thread_time()
        decide(view)
        times.append(1000 * (thread_time() - start))
    return times


def report(name, times):
    show(
        name,
        len(times),
        f"{fmean(times):.3f}",
        f"{percentile(times, 0.99):.2f}",
        f"{max(times):.2f}",
    )


if __name__ == "__main__":
    start = perf_counter()
    for speciality in Speciality:
        shipped_network(speciality)
    print(f"Reading the weights: {1000 * (perf_counter() - start):.1f} ms")
    chance = Random(SEED)

    def decide(view):
        return expert_player(view, chance)

    usual = [
        view
        for rules in NAMED
        for seats in (2, 4)
        for view in views_from(expert_player, rules, seats, 4 if RULES[rules].countdown else 30)
    ]
    usual = [view for view in usual if len(view.legal) > 1]
    report("Expert, every rule set, two and four seats", timed(decide, usual))
    full = timed(decide, views_from(expert_player, "power cards", 8, 200))
    report("Seven moves in a row, eight seats", [sum(full[at : at + 7]) for at in range(len(full) - 6)])
    long = [view for view in views_from(stall, "classic", 2, 5) if len(view.public.history) > 1000]
    report("Expert, after 1,000 events", timed(decide, long))
    hoarded = views_from(
        lambda view, chance: stall(view, chance) if view.seat else view.legal[-1], "bicycle", 6, 30
    )
    report("Expert, 40 cards or more", timed(decide, [view for view in hoarded if len(view.hand) >= 40]))
    report("Hint", timed(advise, usual))
    report("Hint, after 1,000 events", timed(advise, long))
