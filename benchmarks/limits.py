"""Turns a second under Discord's limits: tables are added in steps until each bot is saturated."""

from typing import NamedTuple

from benchmarks.load import BRISK, Stretch, loaded, table_of
from benchmarks.row import Row

SECONDS, MOST_STEPS = 15, 5
# By the people at a table: how many tables come first, and the seconds that a new one takes to be in full play.
FIRST_TABLES, SETTLE = {1: 1_000, 4: 600}, {1: 5, 4: 8}
LEAST_GROWTH, MOST_GROWTH = 1.12, 1.6
# Turns a second, close together around Discord's 50 requests a second.
BASELINE_STEPS = (46, 49, 60, 75, 95)
MOST_LATE = 0.01
# Discord bans a bot for 10,000 requests in ten minutes that get a 401, 403 or 429.
MOST_INVALID_A_SECOND = 10_000 / 600


class Step(NamedTuple):
    tables: int
    stretch: Stretch

    @property
    def counted(self):
        return self.stretch.counted_a_second

    @property
    def earns_a_ban(self):
        return self.stretch.invalid_requests / self.stretch.seconds > MOST_INVALID_A_SECOND

    def row(self, bot):
        stretch = self.stretch
        return Row(
            f"{bot}: {self.tables:,} tables offer {self.tables / BRISK:.0f} turns a second",
            f"{self.counted:.0f} counted of {stretch.turns_a_second:.0f} made, {stretch.late_share:.1%} late",
            f"{stretch.cores}; {stretch.bot_requests / stretch.seconds:.0f} bot-token requests a second, "
            f"{stretch.invalid_requests / stretch.seconds:.0f} refused"
            + ", which earns a ban"
            * self.earns_a_ban,
        )


def saturated(steps):
    *earlier, last = steps
    return last.stretch.late_share > MOST_LATE or any(step.counted >= last.counted for step in earlier)


def best(steps):
    return max((step.counted for step in steps if not step.earns_a_ban), default=0)


def _baseline_tables(steps):
    return round(BASELINE_STEPS[len(steps)] * BRISK)


def _our_tables(people, steps):
    """Each step aims at one full core."""
    if not steps:
        return FIRST_TABLES[people]
    tables, stretch = steps[-1]
    return int(round(tables * min(max(stretch.seconds / stretch.cpu, LEAST_GROWTH), MOST_GROWTH), -1))


async def _climb(database, bot, people, steps):
    """Add to `steps`, and give the row of each."""
    name = "The baseline" if bot else f"This bot, {table_of(people)}"
    async with loaded(database, bot, people=people, rate_limits=True) as load:
        for _ in range(MOST_STEPS):
            tables = _baseline_tables(steps) if bot else _our_tables(people, steps)
            await load.grow_to(tables, over=BRISK if bot else None)
            await load.play_for(1 if bot else SETTLE[people])
            steps.append(Step(tables, await load.judge(SECONDS)))
            yield steps[-1].row(name)
            if saturated(steps):
                return
    yield Row(name, f"not saturated in {MOST_STEPS} steps, so its best is a lower bound")


async def limits(folder):
    """The baseline has no seats. It is always allowed a solo table's lag, and never edits a waiting hand."""
    theirs = []
    async for row in _climb(folder / "limits-baseline.db", "textbook", 1, theirs):
        yield row
    within, regardless = best(theirs), max(step.counted for step in theirs)
    for people in FIRST_TABLES:
        async for row in _climb(folder / f"limits-{people}.db", None, people, ours := []):
            yield row
        yield Row(
            f"Turns a second under Discord's limits, tables of {table_of(people)}",
            f"{best(ours):.0f} ({best(ours) / within:.1f} times the baseline)",
            f"baseline {within:.0f}, or {regardless:.0f} until it is banned ({best(ours) / regardless:.1f} times)",
        )
