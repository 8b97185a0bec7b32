"""What the service does unasked: it keeps time to a tenth of a second, clears up, and says so in the log."""

import asyncio
import logging

import pytest

from tests.scenarios.club import HOUR, UNRATED
from tests.scenarios.hall import Hall
from tests.scenarios.moderating import wait_until
from tests.scenarios.reading import labels, text
from tests.scenarios.slow import slow_game


def logged(caplog, module):
    return [record.getMessage() for record in caplog.records if record.name == f"bot.service.{module}"]


def stand_still(club, seconds):
    club.wire._clock.__self__.stand_still(seconds)


async def turn_end(table):
    return (await table.game()).table.phase.clock.ends_at


async def moves_made(table):
    return (await table.game()).match.deal.move_count


async def test_turns_that_run_out_moments_apart_each_end_on_time(club):
    tables = [await club.lobby(people, UNRATED) for people in (club.people[:2], club.people[2:4])]
    for table in tables:
        table.rig()
        await table.people[0].click(table.message, "Deal").reply()
        await asyncio.sleep(0.3)
    for table in tables:
        ends = await turn_end(table)
        await wait_until(club, ends - 0.05)
        assert await moves_made(table) == 0
        await wait_until(club, ends + 0.1)
        assert await moves_made(table) == 1


@pytest.mark.parametrize(("seconds", "is_downtime"), [(2.5, False), (3.5, True)])
async def test_a_standstill_of_over_three_seconds_gives_a_turn_its_time_again(club, seconds, is_downtime):
    table = await club.dealt(2, UNRATED)
    ends = await turn_end(table)
    await wait_until(club, ends - 0.01)
    stand_still(club, seconds)
    await asyncio.sleep(10)
    assert await moves_made(table) == (not is_downtime)


async def test_a_standstill_is_added_to_a_slow_turn(club):
    table = await slow_game(club)
    ends = await turn_end(table)
    stand_still(club, HOUR)
    await asyncio.sleep(10)
    assert await turn_end(table) == pytest.approx(ends + HOUR, abs=15)


async def test_the_log_has_a_line_for_each_stage_of_a_table_and_none_for_a_move(club, caplog):
    caplog.set_level(logging.INFO, "bot.service")
    table = await club.ann_leads(2, UNRATED)
    table_id = (await table.game()).table.id
    await table.leave(*table.people)
    await table.follow(club.moderator, "crazy8 end", "Yes")
    assert logged(caplog, "tables") == [f"Table {table_id}: {each}" for each in ("lobby", "parked", "ended")]


async def test_the_log_follows_a_tournament_which_ends_when_the_bot_is_removed(club, caplog):
    caplog.set_level(logging.INFO, "bot.service")
    hall = await Hall(club).begun()
    [(tournament_id,)] = await club.bot.database.read("SELECT id FROM tournaments")
    club.wire.remove_bot(hall.channel.guild)
    await asyncio.sleep(1)
    stages = "SignUp", "Break", "Round", "Closed"
    assert logged(caplog, "tournaments") == [f"Tournament {tournament_id}: {each}" for each in stages]


async def test_a_second_press_of_deal_gives_the_hand_again(club):
    table = await club.lobby()
    lobby = table.message.copy()
    await table.deal()
    before = (await table.game()).match
    assert "Draw" in labels(hand := await table.press(club.ann, "Deal", lobby)), text(hand)
    assert (await table.game()).match == before
