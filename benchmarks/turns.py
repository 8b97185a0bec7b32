"""Turns at a person's pace: their CPU, how many Discord's limits allow, and how many tables one process holds."""

import asyncio

from benchmarks.load import loaded
from benchmarks.row import Row, percentile

BUSY_TABLES = 50
# Enough to ask for more than four times the 50 requests a second that Discord allows.
TABLES_AT_THE_LIMIT = 700
MOST_TABLES = 5_000
PROMPT = 0.1


async def _stretch(database, tables, seconds, **how):
    async with loaded(database, **how) as load:
        load.add(tables, over=5)
        await load.measure(12)
        return await load.measure(seconds)


async def cost(folder):
    ours, baseline = await asyncio.gather(
        _stretch(folder / "cost.db", BUSY_TABLES, 60),
        _stretch(folder / "cost-textbook.db", BUSY_TABLES, 60, textbook=True),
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
    yield Row(
        "Bot-token requests a turn",
        f"{ours.bot_requests / ours.turns:.3f}",
        f"baseline {baseline.bot_requests / baseline.turns:.2f}",
    )


async def limits(folder):
    """A turn is served once the table shows it, so edits that queue behind the limit do not count."""
    rates = []
    for textbook in (False, True):
        database = folder / f"limits-{textbook}.db"
        stretch = await _stretch(database, TABLES_AT_THE_LIMIT, 20, textbook=textbook, rate_limits=True)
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
                f"{stretch.turns / stretch.seconds:.0f} turns a second, {stretch.cpu / stretch.seconds:.0%} of a core",
            )
            if until_slow and slowest > PROMPT:
                return


def solo_tables(folder):
    return _growing(folder / "solo.db", 1, 1_000, until_slow=False)


def full_tables(folder):
    return _growing(folder / "full.db", 4, 500, until_slow=True)
