"""Turns a second under Discord's limits: tables are added in steps until each bot is saturated."""

from typing import NamedTuple

from benchmarks.load import BRISK, Stretch, loaded
from benchmarks.row import Row

MOST_STEPS = 5
# A full core is not yet saturation, since work is done in larger batches as it queues.
LEAST_GROWTH, MOST_GROWTH = 1.2, 1.6
# Turns a second, closest together around Discord's 50 requests a second.
BASELINE_STEPS = (48, 52, 75, 100, 130)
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

    def row(self, name):
        stretch = self.stretch
        return Row(
            f"{name}: {self.tables:,} tables offer {self.tables / BRISK:.0f} turns a second",
            f"{self.counted:.0f} counted of {stretch.turns_a_second:.0f} made at {stretch.tables:,} tables, "
            f"{stretch.late_share:.1%} late",
            f"{stretch.cores}; {stretch.bot_requests / stretch.seconds:.0f} bot-token requests a second, "
            f"{stretch.invalid_requests / stretch.seconds:.0f} refused"
            + ", which earns a ban"
            * self.earns_a_ban,
        )


def _saturated(steps):
    *earlier, last = steps
    return last.stretch.late_share > MOST_LATE or any(step.counted >= last.counted for step in earlier)


def _best(steps):
    return max((step.counted for step in steps if not step.earns_a_ban), default=0)


class Ladder(NamedTuple):
    name: str
    bot: str | None
    people: int
    first_tables: int
    # Seconds for the newest table to be in full play, and seconds that are then measured.
    settle: int
    seconds: int

    def next_tables(self, steps):
        if not steps:
            return self.first_tables
        if self.bot:
            return round(BASELINE_STEPS[len(steps)] * BRISK)
        tables, stretch = steps[-1]
        return int(round(tables * min(max(stretch.seconds / stretch.cpu, LEAST_GROWTH), MOST_GROWTH), -1))


# It has no seats. So beside tables of four it still has a solo table's 15 seconds, and edits no waiting hand.
BASELINE = Ladder("The baseline", "textbook", 1, round(BASELINE_STEPS[0] * BRISK), settle=1, seconds=12)
OURS = (
    Ladder("One person at a table", None, 1, 800, settle=5, seconds=15),
    Ladder("Four people at a table", None, 4, 500, settle=7, seconds=12),
)


async def _climb(folder, ladder, steps):
    """Add to `steps`, and give the row of each."""
    database = folder / f"limits-{ladder.bot}-{ladder.people}.db"
    async with loaded(database, ladder.bot, people=ladder.people, rate_limits=True) as load:
        for _ in range(MOST_STEPS):
            await load.grow_to(tables := ladder.next_tables(steps))
            await load.play_for(ladder.settle)
            steps.append(Step(tables, await load.judge(ladder.seconds)))
            yield steps[-1].row(ladder.name)
            if _saturated(steps):
                return
    yield Row(ladder.name, f"not saturated in {MOST_STEPS} steps, so the best is a lower bound")


async def limits(folder):
    async for row in _climb(folder, BASELINE, theirs := []):
        yield row
    baseline, until_banned = _best(theirs), max(step.counted for step in theirs)
    for ladder in OURS:
        async for row in _climb(folder, ladder, steps := []):
            yield row
        ours = _best(steps)
        yield Row(
            f"Turns a second under Discord's limits, {ladder.name.lower()}",
            f"{ours:.0f} ({ours / baseline:.1f} times the baseline)",
            f"baseline {baseline:.0f}, or {until_banned:.0f} until it is banned ({ours / until_banned:.1f} times)",
        )
