"""The bot's resident memory over many finished games."""

import subprocess
from itertools import cycle
from statistics import median

from bot.pictures import deck
from engine.presets import PRESETS
from tests.wire import StandIn
from tests.wire.crowd import Crowd
from tests.wire.forked import ForkedBot
from tools.soak import stored
from tools.soak.figure import Figure, at_least, clean_run
from tools.soak.house_rules import Manager, Plan, Restless, Tinkering, brisk_rules
from tools.soak.scene import save_sets
from tools.soak.variety import has_variety, variety
from tools.soak.waiting import STUCK_AFTER, stalled

FULL = {"games": 10_000, "tables": 20}
# A short run cannot fill the caches of rule sets, so it meets no new rules once it has begun to measure.
SHORT = {"games": 50, "tables": 4, "ever_new_rules": False}
SAMPLES = 50
# Caches fill during the first fifth. The figure compares the tenth after it with the last tenth.
WARM, LATE = slice(10, 15), slice(45, 50)
MOST_GROWTH_KIB = 4096
GAMES_BEFORE_SAMPLING = 200
GAMES_A_SAVED_SET = 20
PARTIES = ((1, Restless), (1, Restless), (1, Tinkering), (2, Tinkering))
# Lobbies take these in turn. Many come to rules that the bot may never have seen, which no cache may keep for ever.
PLANS = (
    *map(Plan, ("Everything", *PRESETS, "Random")),
    *(
        Plan(name, changes=2)
        for name in ("classic", "mau-mau", "pesten", "switch", "huit-americain", "Random")
    ),
)


def _resident_kib(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))


async def run(database, seed, *, games, tables, ever_new_rules=True):
    async with StandIn(rate_limits=False, seed=seed) as wire, ForkedBot(wire, database) as process:
        # The deck and the first backup are made in the background, and would count as growth if they came late.
        await wire.until(
            lambda: len(wire.emojis) == len(deck.KEYS) and "Backed up" in process.output, STUCK_AFTER
        )
        await save_sets(crowd := Crowd(wire, seed=seed))
        manager, plans, samples = Manager(wire), cycle(PLANS), []
        for number in range(tables):
            people, kind = PARTIES[number % len(PARTIES)]
            crowd.seat(people, kind=kind, length="single").plans = plans
        stuck, varied = stalled(lambda: crowd.games), has_variety(database, crowd)
        # The first games load what each kind needs and fill SQLite's caches, which is no growth either.
        await crowd.play(until=lambda: (crowd.games >= GAMES_BEFORE_SAMPLING and varied()) or stuck())
        crowd.games = replaced_at = 0
        if not ever_new_rules:
            plans = cycle(plan for plan in PLANS if not plan.changes)
            for party in crowd.parties.values():
                party.plans = plans
        while len(samples) < SAMPLES and not stuck():
            await crowd.play(until=lambda: crowd.games * SAMPLES // games > len(samples) or stuck())
            samples.append(_resident_kib(process.pid))
            if ever_new_rules and crowd.games >= replaced_at + GAMES_A_SAVED_SET:
                replaced_at = crowd.games
                await manager.delete("Random")
                await manager.save("Random", brisk_rules(crowd.chance))
        await process.terminate()
    figures = [
        at_least("finished games", stored.count_finished(database), games),
        *variety(stored.tables(database)),
        *clean_run(wire, process),
    ]
    if len(samples) < SAMPLES:
        return figures
    warm, late = median(samples[WARM]), median(samples[LATE])
    return [
        *figures,
        Figure("resident KiB after warming up", warm),
        Figure("resident KiB at the end", late),
        Figure(
            "growth in KiB", late - warm, f"over {MOST_GROWTH_KIB}" if late - warm > MOST_GROWTH_KIB else ""
        ),
    ]
