"""Turns at a person's pace: their CPU, how many Discord's limits allow, and how many tables one process holds."""

import asyncio
import re
import signal
from collections import Counter
from pstats import Stats

from benchmarks.load import loaded
from benchmarks.row import Row, percentile

BUSY_TABLES = 50
# Enough to ask for more than four times the 50 requests a second that Discord allows.
TABLES_AT_THE_LIMIT = 700
MOST_TABLES = 5_000
PROMPT = 0.1
PACKAGES = {
    "discord.py": "/discord/",
    "aiohttp": "/(aiohttp|yarl|multidict)/",
    "engine and AI": "/(engine|numpy)/",
    "screens": "/bot/(ui|i18n)/",
    "the rest of the bot": "/(bot|cogs)/",
}


async def _stretch(folder, bot, tables, seconds, **how):
    async with loaded(folder / f"{bot}-{tables}.db", bot, **how) as load:
        load.add(tables, over=5)
        await load.measure(12)
        return await load.measure(seconds)


async def cost(folder):
    ours, baseline, bare = await asyncio.gather(
        *(_stretch(folder, bot, BUSY_TABLES, 60) for bot in (None, "textbook", "bare"))
    )
    turn, click, theirs = ours.cpu / ours.turns, ours.cpu / len(ours.latencies), baseline.cpu / baseline.turns
    yield Row(
        f"CPU a turn, {BUSY_TABLES} tables",
        f"{1000 * turn:.2f} ms ({turn / theirs:.2f} of the baseline)",
        f"baseline {1000 * theirs:.2f} ms",
    )
    yield Row(
        f"CPU a click ({turn / click:.2f} clicks a turn)", f"{1000 * click:.2f} ms ({click / theirs:.2f})"
    )
    floor = bare.cpu / bare.turns
    yield Row(
        "CPU of our two messages and a commit, with no game", f"{1000 * floor:.2f} ms ({floor / theirs:.2f})"
    )
    yield Row(
        "Bot-token requests a turn",
        f"{ours.bot_requests / ours.turns:.3f}",
        f"baseline {baseline.bot_requests / baseline.turns:.2f}",
    )


async def profile(folder):
    """Where the event loop's time goes. A built-in counts towards the package that called it."""
    async with loaded(folder / "profiled.db", "profiled") as load:
        load.add(BUSY_TABLES, over=5)
        for seconds in (12, 30):
            await load.measure(seconds)
            load.process.send_signal(signal.SIGUSR1)
        await load.measure(2)
    spent = Counter()
    for (path, *_), (*_, own, _, callers) in Stats(str(folder / "profiled.db.profile")).stats.items():
        shares = (
            [(caller[0], times[2]) for caller, times in callers.items()] if path == "~" else [(path, own)]
        )
        for where, seconds in shares:
            spent[next((name for name, mark in PACKAGES.items() if re.search(mark, where)), "other")] += (
                seconds
            )
    yield Row(
        "Share of the event loop's time",
        ", ".join(f"{name} {seconds / spent.total():.0%}" for name, seconds in spent.most_common()),
    )


async def limits(folder):
    """A turn is served once the table shows it, so edits that queue behind the limit do not count."""
    rates = []
    for bot in (None, "textbook"):
        stretch = await _stretch(folder, bot, TABLES_AT_THE_LIMIT, 20, rate_limits=True)
        rates.append(min(stretch.turns, stretch.table_edits) / stretch.seconds)
    ours, theirs = rates
    yield Row(
        f"Turns a second under Discord's limits, {TABLES_AT_THE_LIMIT} tables",
        f"{ours:.0f} ({ours / theirs:.1f} times the baseline)",
        f"baseline {theirs:.0f}",
    )


async def _growing(database, people, step, *, until_slow):
    async with loaded(database) as load:
        for tables in range(step, MOST_TABLES + 1, step):
            load.add(step, people=people, over=10, seconds_a_turn=10)
            await load.measure(14 + people)
            stretch = await load.measure(20)
            slowest = percentile(stretch.latencies, 0.99)
            yield Row(
                f"{tables:,} tables of {'one person' if people == 1 else f'{people} people'}, a turn every 10 s",
                f"99% within {1000 * slowest:.0f} ms, {stretch.megabytes:.0f} MB",
                f"{stretch.turns / stretch.seconds:.0f} turns a second, {stretch.cpu / stretch.seconds:.0%} of a core, "
                f"{stretch.table_edits / max(stretch.turns, 1):.1f} table edits a turn",
            )
            if until_slow and slowest > PROMPT:
                return


def solo_tables(folder):
    return _growing(folder / "solo.db", 1, 1_000, until_slow=False)


def full_tables(folder):
    return _growing(folder / "full.db", 4, 500, until_slow=True)
