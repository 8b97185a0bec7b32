"""What the service does unasked: it keeps time to a tenth of a second, clears up, and says so in the log."""

import asyncio
import logging

import pytest

from bot.model.options import Options
from bot.model.person import Location
from bot.model.refusal import Refusal, RefusedError
from bot.publish.venue import Venue
from bot.runtime.settings import Settings
from bot.service.safekeeping import Safekeeping
from bot.store import table_search
from bot.store.backups import Backups
from bot.store.table_search import TableSearch
from tests.scenarios.club import DAY, HOUR, MINUTE, UNRATED
from tests.scenarios.hall import Hall
from tests.scenarios.moderating import wait_until
from tests.scenarios.reading import labels, text, turn_ends
from tests.scenarios.slow import TURN, slow_game, take_turn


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


@pytest.mark.parametrize(
    ("error", "level", "traced"),
    [(RefusedError, "WARNING", False), (KeyError, "ERROR", True)],
)
async def test_a_failing_search_for_deadlines_is_made_every_ten_seconds_and_only_a_fault_is_traced(
    club, caplog, monkeypatch, error, level, traced
):
    async def failing(*arguments):
        raise error(Refusal.DISK_FULL)

    club.errors_expected, table = traced, await club.dealt(2, UNRATED)
    await wait_until(club, (ends := await turn_end(table)) - 1)
    with monkeypatch.context() as patch:
        patch.setattr(TableSearch, "due", failing)
        await wait_until(club, ends + 29)
    said = [(each.getMessage(), each.levelname, bool(each.exc_info)) for each in caplog.records]
    assert said == [("The deadlines have to wait", level, traced)] * 3
    await wait_until(club, ends + 31)
    assert await moves_made(table) == 1


async def test_a_tournament_whose_server_is_out_of_reach_is_looked_at_every_ten_seconds(club, monkeypatch):
    hall, looks = await Hall(club).sign_up(), []

    async def out_of_reach(venue, tournament):
        looks.append(club.wire.now())
        return False

    monkeypatch.setattr(Venue, "still_stands", out_of_reach)
    await hall.start()
    await asyncio.sleep(25)
    assert [then - looks[0] for then in looks] == pytest.approx([0, 10, 20], abs=0.1)


async def test_a_table_that_slipped_into_a_tournaments_thread_makes_way_for_the_round(club):
    hall = await Hall(club).sign_up()
    [thread], services = hall.channel.threads, club.bot.services
    place, person = Location(thread.id, thread.guild.id, "en"), club.bot.database.keyring.person(club.fay.id)
    await services.lobbies.open(table_id := club.wire.new_id(), place, person, Options())
    await hall.start()
    assert (hall.seated, (await services.tables.get(table_id)).table.live) == ({*hall.people}, False)


async def test_a_table_goes_with_the_last_of_its_people_to_be_forgotten(club):
    table, left = await club.dealt(2, UNRATED), []
    for person in table.people:
        await table.forget(person)
        left.append(len(await club.bot.database.read("SELECT 1 FROM tables")))
    assert left == [1, 0]


async def test_matches_that_moved_no_rating_do_not_use_up_a_pairs_day(club):
    for _ in range(5):
        table = await club.dealt()
        await table.vote("call it off", *table.people)
    assert "Rated, with" in (await club.lobby()).text


async def test_a_command_is_about_the_private_table_that_was_played_last_and_practice_opens_once(club):
    place = club.at()
    lobby = await club.lobby(1, channel=place.channel)
    offered = lobby.hand(club.ann) if "Practice deal" not in labels(lobby.message) else lobby.message
    await asyncio.gather(*(club.ann.click(offered, "Practice deal").reply() for _ in range(2)))
    assert len(await club.bot.database.read("SELECT 1 FROM tables")) == 2
    practice = place.hand(club.ann)
    await place.type(club.ann, "crazy8 daily")
    assert "no hints" in await place.told(club.ann, "hint")
    await place.press(club.ann, "Draw", practice)
    assert "no hints" not in await place.told(club.ann, "hint")


async def test_a_backup_is_made_daily_and_one_that_fails_is_tried_again_in_an_hour(club, caplog, tmp_path):
    caplog.set_level(logging.INFO, "bot.service")
    club.errors_expected, folder = True, tmp_path / "backups"
    backups = Backups(Settings(club.database, backup_folder=folder))
    safekeeping = Safekeeping(club.bot.database, backups, club.bot.services.clock)
    folder.symlink_to(folder)
    running = asyncio.create_task(safekeeping.run())

    async def backups_after(seconds):
        stand_still(club, seconds)
        await asyncio.sleep(3)
        return len(list(folder.glob("*.db")))

    await asyncio.sleep(3)
    assert logged(caplog, "safekeeping") == [f"{safekeeping.problem} The bot will try again in an hour."]
    folder.unlink()
    waits = HOUR - MINUTE, MINUTE, DAY - 2 * HOUR, 2 * HOUR
    assert [await backups_after(seconds) for seconds in waits] == [0, 1, 1, 2]
    running.cancel()
    assert safekeeping.problem is None
    assert logged(caplog, "safekeeping")[1:] == [
        f"Backed up to {each.path}" for each in reversed(backups.listed())
    ]


async def test_time_that_the_host_slept_through_is_added_to_a_slow_turn(club):
    table = await slow_game(club)
    ends = await turn_end(table)
    club.wire.advance(HOUR)
    await table.press(club.ann, "My hand")
    assert await turn_end(table) == pytest.approx(ends + HOUR, abs=15)


async def test_slow_games_that_fall_due_together_are_served_ten_a_second(club):
    tables = [await slow_game(club, [host, club.bob]) for host in (club.ann, club.cat, club.dan)]
    hands = [await take_turn(table, club.bob) for table in tables]
    await asyncio.gather(*(club.bob.click(hand, "7♥").reply() for hand in hands))
    await asyncio.sleep(3)
    await wait_until(club, turn_ends(tables[0].message) - TURN / 4 + MINUTE)
    first, *_, last = sorted(table.nudges[-1].created for table in tables)
    assert last - first == pytest.approx(0.2, abs=0.05)


async def test_a_busy_bot_looks_for_deadlines_once_a_second(club, monkeypatch):
    table, searches, search = await club.dealt(2, UNRATED), [], TableSearch.due
    await wait_until(club, await turn_end(table) - 0.01)
    monkeypatch.setattr(TableSearch, "due", lambda *asked: searches.append(club.wire.now()) or search(*asked))
    stand_still(club, 2)
    await asyncio.sleep(3.5)
    assert [then - searches[0] for then in searches] == pytest.approx([0, 1, 2, 3], abs=0.05)


async def test_a_challenge_between_two_who_have_used_up_their_day_says_that_it_is_unrated(club):
    for _ in range(5):
        table = await club.dealt()
        await table.vote("continue later", *table.people)
    await (place := club.at()).type(club.ann, "crazy8 challenge", player=club.bob)
    assert any("Unrated" in text(message) for message in place.channel.messages)


async def test_downtime_from_before_a_slow_lobby_was_opened_is_not_added_to_it(club):
    await slow_game(club)
    await club.restart(DAY)
    await (place := club.at()).type(club.cat, "crazy8 start", pace="slow")
    lobby = (await club.at(place.channel.threads[0]).game()).table.phase
    assert lobby.closes_at == pytest.approx(lobby.opened_at + 3 * DAY, abs=1)


async def test_challenges_sent_together_to_one_person_pass_no_limit(club):
    senders = [club.wire.person(f"Sender {number}") for number in range(7)]
    sent = [each.command(club.wire.channel(), "crazy8 challenge", player=club.bob) for each in senders]
    await asyncio.gather(*(each.reply() for each in sent))
    await asyncio.sleep(3)
    assert club.pings(club.bob) == 5


async def test_a_daily_deal_takes_its_later_shuffles_from_the_days_seed_too(club, monkeypatch):
    seeds, add = [], club.bot.services.tables.add
    monkeypatch.setattr(
        club.bot.services.tables, "add", lambda game, also: seeds.append(game.seed) or add(game, also)
    )
    await club.at().type(club.ann, "crazy8 daily")
    assert seeds == [f"day {int(club.wire.now() // DAY)}"]


async def test_tables_whose_time_is_up_together_are_all_deleted_though_it_takes_several_goes(
    club, monkeypatch
):
    monkeypatch.setattr(table_search, "TABLES_PER_DELETE", 1)
    for person in club.people[:3]:
        await (await club.lobby([person])).leave(person)
    assert len(await club.bot.database.read("SELECT 1 FROM tables")) == 3
    await club.restart(31 * DAY)
    assert await club.bot.database.read("SELECT 1 FROM tables") == []
