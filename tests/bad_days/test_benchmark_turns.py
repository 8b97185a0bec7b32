"""The benchmark counts a turn only if its hand and the public table showed it in time."""

import math

import pytest

from benchmarks.freshness import ALONE, WITH_COMPANY, Turn, Watch
from benchmarks.load import Load
from tests.bad_days.day import TOKEN_EDIT
from tests.wire.crowd import tables_in
from tests.wire.message import Message

AT_EACH_KIND_OF_TABLE = pytest.mark.parametrize("people", [1, 4])


@pytest.fixture
async def load(day, people):
    """One table, a few turns into its first deal."""
    load = Load(day.wire, people=people)
    await load.grow_to(1)
    await load.judge(12)
    yield load
    for task in load.playing:
        task.cancel()


@AT_EACH_KIND_OF_TABLE
async def test_every_turn_counts_on_a_good_day(load):
    stretch = await load.judge(120)
    assert stretch.deals
    assert stretch.counted_a_second == pytest.approx(0.4, abs=0.05)
    assert stretch.late_share == 0


@AT_EACH_KIND_OF_TABLE
async def test_no_turn_counts_while_the_table_is_edited_to_an_old_position(day, load):
    [table] = tables_in(*load.parties)
    old = table.components
    day.wire.on_write.insert(0, lambda write: setattr(table, "components", old))
    stretch = await load.judge(20)
    assert stretch.table_edits
    assert stretch.turns
    assert stretch.counted_a_second == 0


@pytest.mark.parametrize(("people", "promised"), [(1, ALONE), (4, WITH_COMPANY)])
async def test_no_turn_counts_when_its_table_arrives_after_the_promise(day, load, promised):
    day.wire.faults.add(*TOKEN_EDIT, delay=promised + 0.1, times=math.inf)
    stretch = await load.judge(20)
    await load.play_for(3 * promised)
    assert stretch.turns[0].shown_at < math.inf
    assert stretch.counted_a_second == 0


@pytest.mark.parametrize("people", [1])
async def test_a_turn_does_not_count_when_its_hand_is_late_though_the_table_is_not(day, load):
    day.clock.disk_delay = 3.5
    turn, *_ = (await load.judge(20)).turns
    assert turn.shown_at - turn.clicked_at <= ALONE
    assert not turn.counts


def test_the_baselines_table_shows_its_own_move_and_those_before_it():
    def message(content):
        return Message(1, None, 0, content=content)

    watch, turns = Watch(), [Turn(second, ALONE, answered=True) for second in range(3)]
    for move, turn in enumerate(turns, start=10):
        watch.saw_answer(message(f"Your hand, move {move}"), turn.clicked_at, turn)
    watch.saw_public(message("Table, move 1"), 3)
    watch.saw_public(message("Table, move 11"), 15.5)
    assert [turn.counts for turn in turns] == [False, True, False]
