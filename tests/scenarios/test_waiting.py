"""Nobody stalls a table: nudges, time-outs, pauses and idle lobbies."""

import asyncio

import pytest

from engine.events import Passed, Played
from tests.scenarios.club import HOUR, MINUTE, UNRATED
from tests.scenarios.reading import cards, labels, text, turn_ends

PRACTICE = "Practice deal: on"


async def turns(table):
    history = (await table.game()).match.deal.history
    return [event.seat for event in history if isinstance(event, Played | Passed)]


async def test_a_slow_player_is_nudged_once_and_the_nudge_goes_when_they_move(club):
    table = await club.dealt()
    assert "Turn ends <t:" in table.text
    await asyncio.sleep(16)
    assert table.nudges == []
    await asyncio.sleep(25)
    [nudge] = table.nudges
    assert nudge.mentions == {club.ann.id}
    await table.press(club.ann, "2♥", await table.press(club.ann, "My hand", nudge))
    assert (table.nudges, table.on_turn, club.pings(club.ann)) == ([], club.bob, 1)


async def test_the_ai_plays_a_missed_turn_and_keeps_the_seat_after_two(club):
    table = await club.dealt(2, UNRATED)
    await table.play_for(65, club.bob)
    assert "Your time ran out" in table.hand(club.ann).text
    await asyncio.sleep(61)
    assert "The AI is playing your seat" in table.hand(club.ann).text
    assert "Ann (away" in table.text
    assert "Bob (host)" in table.text

    # With one person left, nobody is waiting.
    before = (await table.game()).match
    await asyncio.sleep(5 * MINUTE)
    assert ((await table.game()).match, table.nudges) == (before, [])
    assert "The AI is playing" not in text(await table.press(club.ann, "My hand"))
    assert "Turn ends" in table.hand(club.bob).text


async def test_a_time_out_with_the_suit_menu_open_makes_one_whole_move(club):
    table = await club.lobby()
    club.croupier.stack(["8S 2H 3H 5H 6H 7H 9H", "KS JS 7S 6S 5S 4S 3S"], "QC")
    hand = await table.press(club.ann, "Deal")
    assert hand.selects
    await asyncio.sleep(61)
    public = (await table.game()).public
    assert await turns(table) == [0]
    assert public.top.rank != 8 or public.called is not None
    assert not hand.selects


@pytest.mark.parametrize(("seconds", "allowed"), [(30, 180), (300, 300)])
@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_a_practice_deal_goes_on_without_someone_who_walks_away(club, choices, seconds, allowed):
    table = await club.dealt(3, PRACTICE, f"Seconds a turn: {seconds}", *choices)
    await asyncio.sleep(allowed - 10)
    assert (table.on_turn, club.pings(club.ann)) == (club.ann, 1)
    await asyncio.sleep(10)
    assert table.on_turn is club.bob


@pytest.mark.parametrize("seconds", [60, 120, 300])
@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_a_table_never_parks_on_someone_who_waited_through_the_others_time_outs(club, choices, seconds):
    table = await club.dealt(3, f"Seconds a turn: {seconds}", *choices)
    await table.move()
    await asyncio.sleep(2 * seconds + 25)
    assert (table.on_turn, club.pings(club.ann)) == (club.ann, 1)
    await table.move()
    assert "parked" not in table.text


@pytest.mark.parametrize("last_wait", [10, 100], ids=["out during their turn", "out before it"])
async def test_someone_left_alone_after_a_long_time_out_is_mentioned_when_their_turn_comes(club, last_wait):
    table = await club.dealt(3, "Seconds a turn: 300", UNRATED)
    await table.move()
    await asyncio.sleep(5 * MINUTE + last_wait)
    await table.leave(club.cat)
    await asyncio.sleep(25)
    assert (table.on_turn, club.pings(club.ann)) == (club.ann, 1)


@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_coming_and_going_neither_mentions_the_person_on_turn_again_nor_gives_anyone_time(
    club, choices
):
    table = await club.dealt(3, "Seconds a turn: 300", *choices)
    deadline = turn_ends(table.message)
    for person in (club.bob, club.cat) * 4:
        await table.leave(person)
        await table.press(person, "My hand")
        await table.press(club.ann, "My hand")
        await asyncio.sleep(21)
        assert turn_ends(table.message) == deadline
    assert club.pings(club.ann) == 1


async def test_the_only_opponent_coming_and_going_mentions_a_person_once_a_turn(club):
    table = await club.dealt(2, "Seconds a turn: 300", UNRATED)
    for _ in range(8):
        await table.leave(club.bob)
        await table.press(club.bob, "My hand")
        await asyncio.sleep(21)
    assert (await turns(table), club.pings(club.ann)) == ([], 1)


async def test_a_pause_stops_the_clock_once_a_deal_and_voids_no_move(club):
    table = await club.dealt(2, UNRATED)
    await table.press(club.bob, "Pause")
    assert "Paused by Bob" in table.text
    assert "Paused by Bob" in text(table.hand(club.ann))
    await asyncio.sleep(280)
    assert await turns(table) == []
    assert "Top card 2♥" in text(await table.press(club.ann, "2♥", table.hand(club.ann)))
    await table.press(club.ann, "Resume")
    assert "already paused" in text(await table.press(club.bob, "Pause"))
    await table.press(club.ann, "Pause")
    await asyncio.sleep(301)
    assert "Pause" in labels(table.message)
    assert await turns(table) == [0]


async def test_in_a_rated_match_only_whoever_paused_ends_the_pause_early(club):
    table = await club.dealt()
    await table.press(club.bob, "Pause")
    await table.press(club.ann, "Resume")
    await table.type(club.ann, "crazy8 resume")
    assert "Paused by Bob" in table.text
    await table.type(club.bob, "crazy8 resume")
    assert "Turn ends" in table.text


@pytest.mark.parametrize("who", ["left", "was removed", "resigned", "waits to join", "never sat"])
async def test_only_someone_who_is_playing_can_pause(club, who):
    people = 2 if who in ("waits to join", "never sat") else 3
    table = await club.dealt(people, *[UNRATED] * (who != "resigned"), seats=3)
    if who == "left":
        await table.leave(club.cat)
    elif who == "was removed":
        await table.remove(club.ann, club.cat)
    elif who == "resigned":
        await table.resign(club.cat)
    elif who == "waits to join":
        await table.press(club.cat, "Join")
    deadline = turn_ends(table.message)
    await table.press(club.cat, "Pause")
    assert turn_ends(table.message) == deadline is not None


async def test_the_table_names_its_host_after_the_deal_and_whoever_ends_it(club):
    table = await club.dealt(3, UNRATED)
    assert "Ann (host)" in table.text
    await table.leave(club.ann)
    assert "Bob (host)" in table.text
    assert "Only the host or a moderator" in await table.told(club.cat, "crazy8 end")
    await table.follow(club.bob, "crazy8 end", "Yes")
    assert "Bob has ended" in table.text


async def test_a_moderator_ends_an_unrated_table_and_its_old_buttons_say_so(club):
    table = await club.dealt(2, UNRATED)
    old = table.hand(club.ann).copy()
    await table.follow(club.moderator, "crazy8 end", "Yes")
    assert "Mod has ended" in table.text
    assert "has ended" in text(await table.press(club.ann, "Draw", old))
    assert not (await table.type(club.bob, "crazy8 start")).ephemeral


async def test_the_next_deal_starts_twenty_seconds_after_the_first_person_is_ready(club):
    table = await club.lobby()
    await table.win_deal(club.ann, 10)
    await table.press(club.bob, "Next deal")
    await asyncio.sleep(15)
    assert "Waiting for Ann" in table.text
    await asyncio.sleep(5)
    assert "deal 2" in table.text


async def test_an_abandoned_lobby_expires(club):
    table = await club.lobby(1)
    await asyncio.sleep(10 * MINUTE)
    assert "lobby has closed" in table.text
    assert not (await table.type(club.ann, "crazy8 start")).ephemeral


async def test_anyone_seated_can_deal_after_two_minutes(club):
    table = await club.lobby()
    assert "The host deals" in text(await table.press(club.bob, "Deal"))
    await asyncio.sleep(2 * MINUTE)
    assert "no seat" in text(await table.press(club.cat, "Deal"))
    assert cards(await table.press(club.bob, "Deal"))


async def test_downtime_costs_nobody_a_turn(club):
    table = await club.dealt()
    await asyncio.sleep(50)
    await club.restart(down_for=HOUR)
    await asyncio.sleep(50)
    assert (await turns(table), len(table.nudges), club.pings(club.ann)) == ([], 1, 1)
    await asyncio.sleep(10)
    assert await turns(table) == [0]


async def test_a_turn_clock_that_stopped_when_the_other_left_comes_back_with_twenty_seconds(club):
    table = await club.dealt()
    await asyncio.sleep(52)
    await table.leave(club.bob)
    await asyncio.sleep(MINUTE)
    await table.press(club.bob, "My hand")
    await asyncio.sleep(15)
    assert await turns(table) == []
    await asyncio.sleep(5)
    assert await turns(table) == [0]
