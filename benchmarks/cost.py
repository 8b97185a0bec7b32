"""The CPU of a turn, beside the baseline's and the floor's, and where it goes."""

import asyncio
import re
import signal
import sqlite3
from collections import Counter
from contextlib import closing
from pstats import Stats

from benchmarks.freshness import ALONE
from benchmarks.load import BRISK, loaded, open_among, table_of
from benchmarks.row import Row

TABLES, SETTLE, SECONDS = 50, ALONE + BRISK, 60
# Tables open one after another and race meanwhile, until the first is about a match ahead of the last.
RACE_FOR, RACING_PACE = {1: 12, 4: 40}, 0.25
PACKAGES = {
    "discord.py": "/discord/",
    "aiohttp": "/(aiohttp|yarl|multidict)/",
    "engine and AI": "/(engine|numpy)/",
    "screens": "/bot/(ui|i18n)/",
    "the rest of the bot": "/(bot|cogs)/",
}


async def _to_steady_state(load):
    """Then a stretch has its share of deals' and matches' ends, and inherits as much work as it leaves."""
    load.pace = RACING_PACE
    await load.grow_to(TABLES, over=RACE_FOR[load.people])
    load.pace = BRISK
    await load.play_for(SETTLE)


def _put_off(load, database):
    with closing(sqlite3.connect(database)) as connection:
        [(ungraded,)] = connection.execute("SELECT count(*) FROM deals WHERE ungraded")
    return f"{len(open_among(load.turns))} turns not yet on their table and {ungraded} deals to grade"


async def _ours(database, people):
    async with loaded(database, people=people) as load:
        await asyncio.sleep(max(RACE_FOR.values()) - RACE_FOR[people])
        await _to_steady_state(load)
        inherited, stretch = _put_off(load, database), await load.measure(SECONDS)
        return stretch, f"{inherited} at the start", f"{_put_off(load, database)} at the end"


async def _without_a_game(database, bot, people):
    async with loaded(database, bot, people=people) as load:
        await load.grow_to(TABLES, over=max(RACE_FOR.values()))
        await load.play_for(SETTLE)
        return await load.measure(SECONDS)


def _milliseconds(stretch):
    return 1000 * stretch.cpu / len(stretch.turns)


def _rows(people, ours, inherited, left, floor, baseline):
    def against_baseline(stretch):
        each = _milliseconds(stretch)
        return f"{each:.2f} ms ({each / _milliseconds(baseline):.2f} of the baseline)"

    def a_turn(stretch):
        turns = len(stretch.turns)
        return (
            f"{len(stretch.latencies) / turns:.2f} clicks and {stretch.table_edits / turns:.2f} table edits"
        )

    yield Row(
        f"CPU a turn, {TABLES} tables of {table_of(people)}",
        against_baseline(ours),
        f"baseline {_milliseconds(baseline):.2f} ms",
    )
    yield Row("The floor: its messages and commits, with no game", against_baseline(floor))
    yield Row("A turn takes", a_turn(ours), f"the floor's {a_turn(floor)}")
    yield Row(
        "Bot-token requests a turn, in that minute",
        f"{ours.bot_requests / len(ours.turns):.3f}",
        f"baseline {baseline.bot_requests / len(baseline.turns):.2f}",
    )
    yield Row(
        f"Work put off, around {len(ours.turns):,} turns that ended {ours.deals} deals and {ours.matches} matches",
        inherited,
        left,
    )


async def cost(folder):
    """All run at once, since a machine's speed varies."""
    solo, solo_floor, four, four_floor, baseline = await asyncio.gather(
        _ours(folder / "cost-1.db", 1),
        _without_a_game(folder / "floor-1.db", "bare", 1),
        _ours(folder / "cost-4.db", 4),
        _without_a_game(folder / "floor-4.db", "bare", 4),
        _without_a_game(folder / "baseline.db", "textbook", 1),
    )
    for row in (*_rows(1, *solo, solo_floor, baseline), *_rows(4, *four, four_floor, baseline)):
        yield row


async def profile(folder):
    """Where the event loop's time goes. A built-in counts towards the package that called it."""
    async with loaded(folder / "profiled.db", "profiled") as load:
        await _to_steady_state(load)
        for seconds in (30, 2):
            load.process.send_signal(signal.SIGUSR1)
            await load.play_for(seconds)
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
