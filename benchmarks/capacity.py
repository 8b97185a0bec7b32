"""How many live tables one process holds: the delay of clicks and the memory, as tables are added."""

from benchmarks.load import USUAL, loaded, table_of
from benchmarks.row import Row, percentile

SOLO_STEPS, FULL_STEPS = (3_000, 4_000, 5_000, 6_000), (1_000, 1_500, 2_000, 2_500)
SECONDS = 20


def _row(figure, stretch, late=""):
    return Row(
        f"{figure}, a turn every {USUAL} s",
        f"99% within {1000 * percentile(stretch.latencies, 0.99):.0f} ms, {stretch.megabytes:.0f} MB",
        f"{stretch.turns_a_second:.0f} turns a second at {stretch.tables:,} tables, {late}{stretch.cores}",
    )


async def _growing(folder, people, steps):
    async with loaded(folder / f"capacity-{people}.db", people=people, pace=USUAL) as load:
        for tables in steps:
            await load.grow_to(tables)
            await load.play_for(USUAL)
            stretch = await load.judge(SECONDS)
            yield _row(
                f"{tables:,} tables of {table_of(people)}", stretch, f"{stretch.late_share:.1%} late, "
            )
    async with loaded(folder / f"capacity-floor-{people}.db", "bare", people=people, pace=USUAL) as load:
        await load.grow_to(tables := steps[-2], over=USUAL)
        await load.play_for(1.5 * USUAL)
        yield _row(f"The floor: {tables:,} such tables with no game", await load.measure(SECONDS))


def solo_tables(folder):
    return _growing(folder, 1, SOLO_STEPS)


def full_tables(folder):
    return _growing(folder, 4, FULL_STEPS)
