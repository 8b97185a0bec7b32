"""Stopping a rated match: resigning, votes, moderators, absence and playing on."""

import asyncio

import pytest

from engine.ai.players import PLAYERS
from tests.scenarios.club import DAY, MINUTE, TO_500, UNRATED
from tests.scenarios.reading import Record, cards, changes, labels, places, text, winner

MOTIONS = ("call it off", "continue later")
THE_THREE_WAYS = ["Resign", "Vote to call it off (0/2)", "Vote to continue later (0/2)"]


def goes_on(table):
    return "My hand" in labels(table.message)


@pytest.mark.parametrize("stage", ["ann_leads", "dealt"])
async def test_end_offers_the_host_and_a_seated_moderator_the_same_and_changes_nothing(club, stage):
    club.bob.permissions.update(manage_messages=True)
    table = await getattr(club, stage)()
    before = table.text
    for person in table.people:
        assert labels(await table.type(person, "crazy8 end")) == THE_THREE_WAYS
    assert table.text == before


@pytest.mark.parametrize("first", [0, 1], ids=["host first", "moderator first"])
async def test_a_host_and_a_seated_moderator_can_agree_to_stop_at_no_cost(club, first):
    club.bob.permissions.update(manage_messages=True)
    table = await club.ann_leads()
    await table.vote("call it off", table.people[first])
    assert f"For calling the match off: {table.people[first].name}" in table.text
    await table.vote("call it off", table.people[1 - first])
    assert "voted to call the match off" in table.text
    assert [(await table.record(person)).matches for person in table.people] == [(0, 0), (0, 0)]
    assert await table.ranking() == {}


@pytest.mark.parametrize(("behind", "matches"), [(True, (0, 1)), (False, (0, 0))])
async def test_ending_an_unrated_match_from_behind_is_a_loss_and_gives_nobody_a_win(club, behind, matches):
    club.bob.permissions.update(manage_messages=True)
    table = await club.ann_leads(2, UNRATED)
    ender, other = table.people[::-1] if behind else table.people
    assert ("a match that you lost" in await table.told(ender, "crazy8 end")) is behind
    await table.follow(ender, "crazy8 end", "Yes")
    assert ("counts as their loss" in table.text) is behind
    assert [(await table.record(person)).matches for person in (ender, other)] == [matches, (0, 0)]


async def test_a_deal_that_the_ai_finishes_the_moment_play_goes_on_is_stored_whole(club):
    table = await club.lobby(2, TO_500)
    await table.deal(club.bob)
    while table.on_turn is not club.bob or len(cards(table.hand(club.bob))) > 1:
        await table.move()
    await table.resign(club.bob)
    result = await table.press(club.ann, "Play on")
    assert "for Bob wins the deal" in text(result)
    await table.press(club.ann, "Next deal", result)
    await club.restart()
    assert "Deal 1: 🤖 for Bob" in await table.told(club.ann, "score")
    assert (await table.record(club.ann)).deals == (0, 1)


async def test_a_bad_first_hand_is_resigned_or_played(club):
    table = await club.dealt()
    await table.vote("call it off", club.ann)
    await table.follow(club.ann, "crazy8 end", "Resign", "Cancel")
    assert table.on_turn is club.ann
    await table.resign(club.ann)
    assert changes(table.message).keys() == {"Ann"}
    assert changes(table.message)["Ann"] < 0


@pytest.mark.parametrize("motion", MOTIONS)
async def test_someone_absent_who_has_not_voted_blocks_a_vote(club, motion):
    table = await club.dealt(3)
    await table.leave(club.cat)
    await table.vote(motion, club.ann, club.bob)
    assert goes_on(table)
    await table.vote(motion, club.cat)
    assert ("parked" if motion == "continue later" else "voted to call") in table.text


async def test_votes_for_different_things_and_withdrawn_votes_do_not_add_up(club):
    table = await club.dealt()
    await table.vote("call it off", club.ann)
    await table.vote("continue later", club.bob)
    await table.follow(club.ann, "crazy8 end", "Withdraw vote to call off")
    await table.vote("call it off", club.bob)
    assert goes_on(table)


@pytest.mark.parametrize("motion", MOTIONS)
@pytest.mark.parametrize("when", ["a deal ends", "a deal starts", "someone goes out"])
async def test_a_vote_lapses(club, when, motion):
    table = await club.lobby(3 if when == "someone goes out" else 2)
    await table.deal(club.ann, 60)
    if when == "a deal starts":
        await table.finish_deal()
    await table.vote(motion, club.ann)
    if when == "someone goes out":
        await table.resign(club.cat)
    else:
        await (table.deal() if when == "a deal starts" else table.finish_deal())
    await table.vote(motion, club.bob)
    assert goes_on(table)
    await table.vote(motion, club.ann)
    assert not goes_on(table)


async def test_someone_already_out_takes_their_loss_when_the_rest_call_it_off(club):
    table = await club.ann_leads(3)
    await table.resign(club.cat)
    await table.vote("call it off", club.ann, club.bob)
    assert (places(table.message), winner(table.message)) == ({"Cat": 3}, None)
    lost = await table.record(club.cat)
    assert (lost.matches, lost.rating < 1000) == ((0, 1), True)
    assert await table.record(club.ann) == Record(deals=(1, 1), points=50)


@pytest.mark.parametrize("power", ["manage_messages", "manage_channels", "manage_guild", "moderate_members"])
async def test_a_moderator_with_no_seat_calls_a_match_off_and_is_named(club, power):
    table = await club.dealt()
    assert labels(await table.type(club.cat, "crazy8 end")) == []
    club.cat.permissions.update(**{power: True})
    await table.follow(club.cat, "crazy8 end", "Call the match off", "Yes")
    assert "The moderator Cat has ended" in table.text
    assert await table.ranking() == {}


@pytest.mark.parametrize("how", ["resign", "forget"])
async def test_a_moderator_who_was_dealt_in_does_not_become_a_bystander(club, how):
    club.cat.permissions.update(manage_messages=True)
    table = await club.dealt(3)
    await getattr(table, how)(club.cat)
    answer = await table.type(club.cat, "crazy8 end")
    assert (labels(answer), answer.selects) == ([], [])


@pytest.mark.parametrize("parked", [False, True], ids=["live", "parked"])
@pytest.mark.parametrize("gone", ["channel", "thread", "the thread's channel"])
async def test_the_finished_deals_stand_if_the_channel_is_deleted(club, gone, parked):
    channel = club.wire.channel()
    table = await club.ann_leads(channel=channel if gone == "channel" else club.wire.thread(channel))
    if parked:
        await table.leave(*table.people)
    club.wire.delete_channel(table.channel if gone == "thread" else channel)
    await asyncio.sleep(5)
    assert [(await club.at().record(person)).matches for person in table.people] == [(1, 1), (0, 1)]
    assert list(await club.at().ranking()) == ["Ann", "Bob"]


@pytest.mark.parametrize(("starts", "grace"), [("on leaving", 0), ("on being mentioned", 20)])
async def test_a_person_is_out_after_five_minutes_away(club, starts, grace):
    table = await club.dealt(2, "Seconds a turn: 120")
    if starts == "on leaving":
        await table.leave(club.ann)
    await table.play_for(130, *[club.bob] * bool(grace))
    await asyncio.sleep(grace + 5 * MINUTE - 140)
    assert goes_on(table)
    await asyncio.sleep(10)
    assert "away too long" in table.text


@pytest.mark.parametrize(("moves", "survives"), [(False, False), (True, True)])
async def test_a_press_stops_the_count_of_absence_and_only_a_move_clears_it(club, moves, survives):
    table = await club.ann_leads(2, "Seconds a turn: 300")
    await table.leave(club.bob)
    await asyncio.sleep(4 * MINUTE)
    await table.press(club.bob, "My hand")
    await table.move()
    if moves:
        await table.move()
    await table.leave(club.bob)
    await asyncio.sleep(2 * MINUTE)
    assert goes_on(table) == survives


@pytest.mark.parametrize("stopped_by", ["a pause", "parking", "downtime"])
async def test_absence_counts_only_while_play_is_running(club, stopped_by):
    table = await club.dealt(3, "Seconds a turn: 300")
    await table.leave(club.cat)
    if stopped_by == "a pause":
        await table.press(club.bob, "Pause")
        await asyncio.sleep(5 * MINUTE + 10)
    elif stopped_by == "parking":
        await table.leave(club.ann, club.bob)
        await asyncio.sleep(DAY)
    else:
        await club.restart(down_for=DAY)
    for person in table.people if stopped_by == "parking" else ():
        await table.press(person, "Resume")
    assert cards(await table.press(club.cat, "My hand"))


@pytest.mark.parametrize(("choices", "level"), [((), "easy"), ((UNRATED,), "expert")])
@pytest.mark.parametrize("why", ["left", "timed out"])
async def test_an_absent_persons_rated_seat_is_played_at_the_easy_level(
    club, monkeypatch, why, choices, level
):
    asked = set()
    for name, player in list(PLAYERS.items()):
        monkeypatch.setitem(
            PLAYERS, name, lambda *args, name=name, play=player: asked.add(name) or play(*args)
        )
    table = await club.dealt(2, *choices, ai="expert")
    await (table.leave(club.ann) if why == "left" else asyncio.sleep(61))
    assert asked == {level}


async def test_playing_on_adds_only_deals_to_the_record_and_is_for_the_last_one_in(club):
    table = await club.ann_leads()
    await table.resign(club.bob)
    result, before = table.message, [await table.record(person) for person in table.people]
    for other in club.bob, club.cat:
        assert cards(await table.press(other, "Play on", result)) == []
    assert cards(await table.press(club.ann, "Play on", result))
    await table.finish_deal()
    after = await table.record(club.ann)
    assert (after.matches, after.rating, after.deals) == ((1, 1), before[0].rating, (2, 2))
    assert await table.record(club.bob) == before[1]
    assert (winner(result), winner(table.message), changes(table.message)) == ("Ann", None, {})
    assert "already played on" in text(await table.press(club.ann, "Play on", result))


@pytest.mark.parametrize(("choices", "fourth"), [((), "used your hints"), ((UNRATED,), "Hint: ")])
async def test_a_rated_match_gives_three_hints_and_a_casual_one_any_number(club, choices, fourth):
    table = await club.dealt(2, TO_500, *choices)
    for _ in range(3):
        for _ in range(2):
            assert "Hint: " in text(await table.press(club.ann, "Hint", table.hand(club.ann)))
        await table.move()
        assert "Hint: draw" in await table.told(club.bob, "hint")
        await table.move()
    assert fourth in await table.told(club.ann, "hint")
    await table.move()
    # Bob's moves are all forced, so his hints are free.
    assert "Hint: draw" in await table.told(club.bob, "hint")


@pytest.mark.parametrize("pauser", [0, 1], ids=["the one waiting", "the one on turn"])
async def test_nobody_wins_by_absence_when_both_walk_away_from_a_pause(club, pauser):
    table = await club.lobby()
    await table.win_deal(club.bob, 60)
    await table.deal()
    await table.press(table.people[pauser], "Pause")
    await asyncio.sleep(60 * MINUTE)
    assert "parked" in table.text


async def test_the_deciding_vote_to_call_off_asks_first_even_from_an_old_panel(club):
    table = await club.ann_leads()
    panel = await table.type(club.ann, "crazy8 end")
    await table.vote("call it off", club.bob)
    asked = await table.press(club.ann, "Vote to call it off (0/2)", panel)
    assert ("for good" in asked.text, goes_on(table)) == (True, True)
    await table.press(club.ann, "Yes", asked)
    assert "voted to call the match off" in table.text


@pytest.mark.parametrize("then", ["goes on", "is ended", "is played out"])
async def test_playing_on_never_contradicts_the_rated_result(club, then):
    table = await club.ann_leads()
    await table.resign(club.bob)
    result = table.message
    await table.press(club.ann, "Play on")
    if then == "is ended":
        await table.follow(club.ann, "crazy8 end", "Yes")
    elif then == "is played out":
        await table.finish_deal()
    score = await table.type(club.bob, "score")
    assert (winner(score), changes(score)) == ("Ann", changes(result))
    assert "no result" not in table.text + await table.told(club.ann, "score")
