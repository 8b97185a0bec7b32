"""A tournament whose threads, channel, permissions or requests fail it."""

import asyncio
import gc
import math

import pytest

from bot.model.tournament.state import Tournament
from tests.scenarios.club import HOUR, MINUTE
from tests.scenarios.hall import BREAK, Hall
from tests.scenarios.reading import cards, labels, turn_ends
from tests.scenarios.table import A_MOMENT

FIRST_ANSWER = ("POST", "/interactions/*")


def posts_in(hall):
    return "POST", f"/channels/{hall.channel.id}/messages"


async def test_a_deleted_thread_leaves_its_players_level_and_is_replaced(club):
    hall = await Hall(club, 8).begun(rounds=2)
    lost, _ = hall.tables
    club.wire.delete_channel(lost.channel)
    await hall.play_round()
    assert [hall.points[person.name] for person in lost.people] == [12] * 4
    assert (hall.seated, len(hall.channel.threads)) == ({*hall.people}, 2)


async def test_the_finished_deals_of_a_deleted_thread_stand(club):
    hall = await Hall(club).sign_up(length="three")
    club.croupier.stack(
        ["2H 3H 4H 5H 6H", "7C 9C 10C JC QC", "7D 9D 10D JD QD", "7S 9S 10S JS QS"],
        "AH",
        "KC KD KS AC AD AS 2C 2D 2S 3C 3D 3S",
    )
    await hall.start()
    [table] = hall.tables
    await hall.come(*hall.people)
    first = table.on_turn
    while person := table.on_turn:
        await (table.play_plainly() if person is first else table.play(person, "Draw"))
    club.wire.delete_channel(table.channel)
    await asyncio.sleep(A_MOMENT)
    assert hall.points == {person.name: 24 if person is first else 8 for person in hall.people}


async def test_a_final_whose_thread_is_deleted_before_a_deal_is_finished_is_played_again(club):
    hall = await Hall(club).begun()
    await hall.play_round()
    club.wire.delete_channel(hall.tables[0].channel)
    await asyncio.sleep(BREAK + A_MOMENT)
    assert (hall.winner, hall.seated) == (None, {*hall.people})
    await hall.play()
    assert await hall.titles(hall.named(hall.winner)) == 1


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("fate", ["deleted", "locked", "archived"])
async def test_a_thread_that_is_lost_before_its_round_is_replaced_and_an_archived_one_serves(
    club, fate, down
):
    hall = await Hall(club).sign_up()
    [thread] = hall.channel.threads
    if down:
        await club.stop()
    if fate == "deleted":
        club.wire.delete_channel(thread)
    else:
        club.wire.set_thread(thread, archived=True, locked=fate == "locked")
    if down:
        await club.start()
    [table] = (await hall.start()).tables
    assert (table.channel is thread) == (fate == "archived")
    assert table.people == hall.people


async def play_from_the_standings(hall, people):
    for person in people:
        assert cards(await hall.press(person, "My hand"))
    await hall.until_round_ends()


async def test_a_table_whose_thread_is_locked_plays_on_and_the_next_gets_a_new_thread(club):
    hall = await Hall(club).begun()
    [table] = hall.tables
    club.wire.set_thread(table.channel, archived=True, locked=True)
    await play_from_the_standings(hall, hall.people)
    await asyncio.sleep(BREAK)
    assert max(hall.points.values()) == 24
    assert "Tournament final" in hall.text
    assert "Tournament final" in club.at(hall.channel.threads[1]).text


async def test_without_leave_to_post_in_threads_it_plays_on_and_drops_nobody_for_missing_no_call(club):
    hall = await Hall(club).sign_up()
    hall.channel.permissions.update(send_messages_in_threads=False)
    await hall.start()
    await play_from_the_standings(hall, hall.people[:1])
    assert [*club.wire.pings] == []
    assert "away too long" not in hall.text
    assert club.wire.traffic.statuses[403] == 1
    hall.channel.permissions.update(send_messages_in_threads=True)
    await asyncio.sleep(BREAK)
    assert hall.seated == {*hall.people}


async def with_no_threads(club, cause):
    hall = Hall(club)
    people, hall.people = hall.people, []
    await hall.sign_up()
    if cause == "Create Public Threads":
        hall.channel.permissions.update(create_public_threads=False)
    elif cause == "as many as Discord allows":
        club.wire.home.most_active_threads = 0
    else:
        club.wire.faults.add("POST", "*/threads", status=503, times=math.inf)
    for person in people:
        hall.people.append(person)
        await hall.press(person, "Join")
    return hall


@pytest.mark.parametrize(
    "cause", ["Create Public Threads", "as many as Discord allows", "I will keep trying"]
)
async def test_it_says_why_it_has_no_threads_and_goes_on_once_it_can_make_them(club, cause):
    hall = await with_no_threads(club, cause)
    assert cause in hall.text
    await hall.start()
    await asyncio.sleep(50 * MINUTE)
    assert cause in hall.text
    hall.channel.permissions.update(create_public_threads=True)
    club.wire.home.most_active_threads = 1000
    club.wire.faults.clear()
    await asyncio.sleep(MINUTE + A_MOMENT)
    assert hall.seated == {*hall.people}
    assert cause not in hall.text


async def test_a_refused_thread_is_not_asked_for_all_through_the_sign_up_and_a_round_waits_an_hour(club):
    hall = await with_no_threads(club, "Create Public Threads")
    await asyncio.sleep(5 * HOUR)
    assert club.wire.traffic.statuses[403] == 1
    await hall.start()
    await asyncio.sleep(HOUR - MINUTE)
    assert "round 1\n⚠️ I cannot make" in hall.text
    await asyncio.sleep(3 * MINUTE)
    assert "could not be made for an hour" in hall.text


async def test_it_goes_on_after_downtime_and_the_turn_in_progress_gets_its_time_again(club):
    hall = await Hall(club).begun()
    [table] = hall.tables
    await asyncio.sleep(MINUTE)
    await club.restart(down_for=3 * HOUR)
    assert turn_ends(table.message) - club.wire.now() == pytest.approx(2 * MINUTE, abs=10)
    await hall.play()
    await club.restart(down_for=3 * HOUR)
    await hall.play()
    assert hall.winner
    assert [*map(hall.calls, hall.people)] == [2] * 4


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("stage", ["sign-up", "final"])
async def test_a_deleted_channel_ends_it_with_no_winner_and_no_more_requests(club, stage, down):
    hall = await Hall(club).sign_up(hours=1)
    if stage == "final":
        await (await hall.start()).play_round()
    if down:
        await club.stop()
    club.wire.delete_channel(hall.channel)
    if down:
        # The final hears of it before the tournament does.
        club.wire.faults.add("PATCH", f"/channels/{hall.channel.id}/*", delay=10)
        await club.start()
    await asyncio.sleep(MINUTE)
    requests = club.wire.traffic.bot_requests
    await asyncio.sleep(2 * HOUR)
    assert club.wire.traffic.bot_requests == requests
    assert await club.bot.services.tournaments.unfinished_in(club.wire.home.id) == []
    assert [await Hall(club).titles(person) for person in hall.people] == [0] * 4


async def test_a_bot_that_was_put_out_of_the_server_while_it_was_down_ends_the_tournament(club):
    await Hall(club).begun()
    await club.stop()
    club.wire.remove_bot(club.wire.home)
    await club.start()
    await asyncio.sleep(A_MOMENT)
    assert await club.bot.services.tournaments.unfinished_in(club.wire.home.id) == []


async def test_a_server_that_is_unavailable_for_a_while_keeps_its_tournament(club):
    hall = await Hall(club).begun()
    await hall.play()
    club.wire.remove_bot(club.wire.home, outage=True)
    await asyncio.sleep(BREAK)
    assert "Tournament final" in hall.text
    assert hall.seated == {*hall.people}


async def test_the_command_brings_back_a_sign_up_that_was_deleted_and_offers_its_controls(club):
    hall = await Hall(club).sign_up()
    club.wire.delete_message(hall.message)
    told = await hall.type(hall.organiser, "crazy8 tournament")
    assert "Signed up: 4" in hall.text
    assert [button.label for button in told.buttons] == ["Join", "Organise"]


async def test_entrants_whose_names_look_alike_are_told_apart(club):
    hall = await Hall(club, [club.wire.person(name) for name in ("Ann", "Ann", "Cat", "Dan")]).begun()
    await hall.play()
    assert {*hall.points} == {"Ann #1", "Ann #2", "Cat", "Dan"}


async def test_a_sign_up_that_cannot_be_posted_says_so_and_does_not_hold_its_channel(club):
    hall = Hall(club)
    club.wire.unknowns.automod_blocks = ("Signed up",)
    assert "did not let me post" in await hall.told(hall.organiser, "crazy8 tournament")
    club.wire.unknowns.automod_blocks = ()
    await hall.sign_up()
    assert "Signed up: 4" in hall.text


async def test_a_name_that_automod_blocks_holds_nothing_up(club):
    club.wire.unknowns.automod_blocks = ("Eve",)
    hall = await Hall(club, 6).sign_up()
    await hall.remove(hall.people[0])
    assert "Signed up: 5" in hall.text
    assert f"<@{hall.organiser.id}> removed <@{hall.people[0].id}>" in hall.text
    assert [*club.wire.pings] == []


async def test_without_leave_to_post_in_its_channel_it_edits_the_message_that_it_has(club):
    hall = await Hall(club).begun()
    message = hall.message
    await club.restart()
    hall.channel.permissions.update(send_messages=False)
    await hall.finish()
    assert (hall.message, bool(hall.winner)) == (message, True)


async def test_an_edit_that_was_refused_is_made_at_a_later_press(club):
    hall = await Hall(club).sign_up()
    await club.restart()
    hall.channel.permissions.update(view_channel=False)
    await hall.press(club.ann, "Join")
    assert "Signed up: 4" in hall.text
    hall.channel.permissions.update(view_channel=True)
    await asyncio.sleep(10 * MINUTE)
    await hall.press(hall.organiser, "Organise")
    assert "Signed up: 5" in hall.text


async def test_without_leave_to_attach_files_the_winner_is_announced_in_words(club):
    hall = await Hall(club, channel=club.wire.channel(attach_files=False)).begun()
    await hall.finish()
    assert (bool(hall.winner), hall.message.attachments) == (True, [])


async def test_the_winner_is_announced_after_a_long_outage_with_nobody_pressing_anything(club):
    hall = await Hall(club).begun()
    await hall.play_round()
    club.wire.faults.add(*posts_in(hall), status=503, times=math.inf)
    await hall.play()
    await asyncio.sleep(20 * MINUTE)
    assert hall.winner is None
    club.wire.faults.clear()
    await asyncio.sleep(6 * MINUTE)
    assert hall.winner


async def standings_posted_unawares(club):
    hall = await Hall(club).begun()
    club.wire.faults.add(*posts_in(hall), status=503, after=True, times=math.inf)
    await hall.play()
    return hall


async def test_standings_whose_reply_is_lost_are_posted_once_and_brought_up_to_date(club):
    hall = await standings_posted_unawares(club)
    await asyncio.sleep(BREAK - 2 * A_MOMENT)
    await club.stop()
    club.wire.faults.clear()
    club.wire.faults.add(*posts_in(hall), status=503, after=True)
    await asyncio.sleep(10)
    await club.start()
    await asyncio.sleep(10)
    assert "My hand" in labels(hall.message)


async def test_a_copy_that_a_lost_reply_and_a_long_stop_leave_goes_when_it_is_pressed(club):
    hall = await standings_posted_unawares(club)
    await club.stop()
    club.wire.faults.clear()
    await club.restart(down_for=10 * MINUTE)
    copy, _ = hall.channel.messages
    await hall.press(club.ann, "My place", copy)
    await asyncio.sleep(A_MOMENT)
    assert "My hand" in labels(hall.message)


async def test_a_slow_answer_to_calling_it_off_does_not_announce_that_twice(club):
    hall = await Hall(club).begun()
    asked = await hall.press(hall.organiser, "Call it off", await hall.press(hall.organiser, "Organise"))
    club.wire.faults.add(*FIRST_ANSWER, delay=2, after=True)
    before = club.wire.traffic.routes["POST /channels/{channel}/messages"]
    await hall.press(hall.organiser, "Yes", asked)
    assert club.wire.traffic.routes["POST /channels/{channel}/messages"] == before + 1


async def test_nothing_of_it_stays_in_memory_once_it_is_over(club):
    played, hidden = await Hall(club).begun(), await with_no_threads(club, "Create Public Threads")
    await played.finish()
    await hidden.start()
    hidden.channel.permissions.update(view_channel=False)
    await asyncio.sleep(2 * HOUR)
    gc.collect()
    channels = played.channel.id, hidden.channel.id
    kept = [each for each in gc.get_objects() if type(each) is Tournament]
    assert [each for each in kept if each.location.channel_id in channels] == []
