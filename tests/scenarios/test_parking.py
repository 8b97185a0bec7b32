"""A parked table, and how a rated one waits for everyone."""

import asyncio

import pytest

from tests.scenarios.club import DAY, HOUR, MINUTE, UNRATED
from tests.scenarios.reading import Record, cards, changes, enabled, medals, places, text, winner


async def parked(club, people=2, how="all leave"):
    """Ann leads a rated match."""
    table = await club.ann_leads(people)
    if how == "all leave":
        await table.leave(*table.people)
    else:
        await asyncio.sleep(HOUR)
    assert "parked" in table.text
    club.wire.pings.clear()
    return table


@pytest.mark.parametrize("how", ["all leave", "a vote"])
async def test_the_loser_cannot_play_on_alone_by_any_route(club, how):
    table = await club.ann_leads()
    old_table, old_hand = table.message.copy(), table.hand(club.bob).copy()
    await (table.leave(*table.people) if how == "all leave" else table.vote("continue later", *table.people))
    before = (await table.game()).match
    club.wire.pings.clear()
    answers = [
        await table.press(club.bob, "Resume"),
        await table.type(club.bob, "crazy8 resume"),
        await table.press(club.bob, "My hand", old_table),
        await table.press(club.bob, "Draw", old_hand),
        await table.type(club.bob, "hint"),
    ]
    assert [cards(answer) for answer in answers] == [[]] * 5
    await table.vote("call it off", club.bob)
    await club.restart()
    await asyncio.sleep(6 * DAY)
    await table.press(club.bob, "Resume")
    assert "waits for Ann" in table.text
    assert (await table.game()).match == before
    assert (club.pings(club.ann), club.pings(club.bob)) == (1, 0)


@pytest.mark.parametrize("how", ["all leave", "a vote", "nobody deals"])
async def test_the_scores_stand_if_nobody_returns_though_the_leader_asks_to_end(club, how):
    table = await club.lobby()
    await table.win_deal(club.ann, 50)
    if how == "all leave":
        await table.leave(*table.people)
    await (table.vote("continue later", *table.people) if how == "a vote" else asyncio.sleep(11 * MINUTE))
    assert "finished deals stand" in await table.told(club.ann, "crazy8 end")
    await asyncio.sleep(29 * DAY)
    assert "parked" in table.text
    await asyncio.sleep(DAY)
    assert (places(table.message), winner(table.message)) == ({"Ann": 1, "Bob": 2}, "Ann")
    assert (await table.record(club.ann)).rating == 1000 + changes(table.message)["Ann"] > 1000


async def test_when_everyone_wanders_off_in_a_deal_nobody_is_out_and_the_scores_stand(club):
    table = await parked(club, how="all wander off")
    await asyncio.sleep(30 * DAY)
    assert places(table.message) == {"Ann": 1, "Bob": 2}
    assert "away too long" not in table.text


async def test_with_no_deal_finished_and_nobody_returning_nothing_is_counted(club):
    table = await club.dealt()
    await table.leave(*table.people)
    await asyncio.sleep(31 * DAY)
    assert "Nothing is counted" in table.text
    assert [await table.record(person) for person in table.people] == [Record(), Record()]


async def test_play_goes_on_where_it_was_when_everyone_has_resumed(club):
    table = await club.ann_leads(3)
    await table.vote("continue later", *table.people)
    before = (await table.game()).match
    for person in table.people:
        assert "parked" in table.text
        await table.press(person, "Resume")
    assert ((await table.game()).match, table.on_turn, table.nudges) == (before, club.bob, [])
    await table.finish_deal()
    assert changes(table.message)["Ann"] > 0


async def test_whoever_does_not_answer_a_recall_in_seven_days_is_out(club):
    table = await parked(club)
    await asyncio.sleep(28 * DAY)
    await table.press(club.bob, "Resume")
    await asyncio.sleep(7 * DAY - MINUTE)
    assert "waits for Ann" in table.text
    await asyncio.sleep(2 * MINUTE)
    assert places(table.message) == {"Bob": 1, "Ann": 2}
    assert (table.nudges, club.pings(club.ann)) == ([], 1)


async def test_with_two_left_after_a_recall_the_match_is_parked_again(club):
    table = await parked(club, 3)
    for person in club.bob, club.cat:
        await table.press(person, "Resume")
    assert [club.pings(person) for person in table.people] == [1, 0, 1]
    await asyncio.sleep(7 * DAY + MINUTE)
    assert "parked" in table.text
    assert "out of this match" in text(await table.press(club.ann, "Resume"))
    for person in club.bob, club.cat:
        await table.press(person, "Resume")
    assert "Ann (out" in table.text


@pytest.mark.parametrize("frees", [True, False], ids=["the channel frees", "nobody presses again"])
async def test_the_last_to_come_counts_as_back_though_the_channel_is_taken(club, frees):
    table = await parked(club)
    old = table.message
    await table.press(club.bob, "Resume")
    await table.type(club.cat, "crazy8 start")
    assert "Another table" in text(await table.press(club.ann, "Resume", old))
    assert ("Everyone is back" in old.text, table.nudges) == (True, [])
    if frees:
        await table.leave(club.cat)
        assert cards(await table.press(club.bob, "Resume", old))
    else:
        await asyncio.sleep(7 * DAY + MINUTE)
        assert ("parked" in old.text, medals(old)) == (True, [])
        for person in table.people:
            hand = await table.press(person, "Resume", old)
        assert cards(hand)


@pytest.mark.parametrize("days", [2, 6.9])
@pytest.mark.parametrize("stopped", ["in a deal", "between deals"])
async def test_a_leader_who_resumes_once_and_never_returns_is_waited_for_and_then_out(club, stopped, days):
    table = await club.lobby()
    await table.win_deal(club.bob, 60)
    # Bob is first to play in the second deal.
    if stopped == "in a deal":
        await table.deal()
    await table.vote("continue later", *table.people)
    await table.press(club.bob, "Resume")
    await asyncio.sleep(days * DAY)
    club.wire.pings.clear()
    await table.press(club.ann, "Resume")
    await asyncio.sleep(7 * DAY - HOUR)
    assert "waits for Bob" in table.text
    assert ((await table.game()).match.deal.move_count, club.pings(club.bob)) == (0, 1)
    assert ["seven days" in nudge.text for nudge in table.nudges] == [True]
    await asyncio.sleep(2 * HOUR)
    assert places(table.message) == {"Ann": 1, "Bob": 2}


async def test_someone_who_missed_play_going_on_can_still_come_back(club):
    table = await club.ann_leads()
    await table.vote("continue later", *table.people)
    await table.press(club.bob, "Resume")
    await asyncio.sleep(DAY)
    await table.press(club.ann, "Resume")
    await asyncio.sleep(6 * DAY + HOUR)
    await table.press(club.bob, "Resume")
    await table.press(club.ann, "My hand")
    await table.finish_deal()
    assert "away too long" not in table.text
    assert winner(table.message) == "Ann"


@pytest.mark.parametrize("ann_returns", [True, False])
async def test_coming_and_leaving_again_neither_pesters_the_caller_nor_turns_the_recall_on_her(
    club, ann_returns
):
    table = await parked(club)
    await table.press(club.ann, "Resume")
    await asyncio.sleep(2 * DAY)
    club.wire.pings.clear()
    for _ in range(3):
        await table.type(club.bob, "crazy8 resume")
        await table.leave(club.bob)
    await asyncio.sleep(HOUR)
    assert "waits for Ann and Bob" in table.text
    assert [ping.target for ping in club.wire.pings] == [club.ann.id]
    if ann_returns:
        await table.press(club.ann, "Resume")
    await asyncio.sleep(7 * DAY)
    assert places(table.message) == {"Ann": 1, "Bob": 2}
    assert ("away too long" in table.text) is ann_returns


async def test_a_silent_table_is_parked_and_resumes_only_in_a_free_channel(club):
    table = await club.dealt(2, UNRATED)
    await asyncio.sleep(HOUR)
    assert "parked" in table.text
    old, before = table.message, (await table.game()).match
    assert "no seat" in text(await table.press(club.cat, "Resume"))
    assert not (await table.type(club.cat, "crazy8 start")).ephemeral
    assert "Another table" in await table.told(club.bob, "crazy8 resume")
    assert "Another table" in text(await table.press(club.bob, "Resume", old))
    await table.type(club.cat, "crazy8 end")
    assert "Your turn" in await table.told(table.people[before.deal.turn], "crazy8 resume")
    assert (await table.game()).match == before


async def test_resume_offers_a_choice_and_points_to_other_channels(club):
    channel = club.wire.channel()
    for rules in "classic", "bicycle":
        table = await club.lobby(1, channel=channel, rules=rules)
        await table.press(club.ann, "Deal")
        await table.leave(club.ann)
        await asyncio.sleep(MINUTE)
    assert f"<#{channel.id}>" in await club.at().told(club.ann, "crazy8 resume")
    choice = await table.type(club.ann, "crazy8 resume")
    offered = list(choice.selects[0].options)
    assert ["Bicycle" in label for label in offered] == [True, False]
    assert "Classic" in text(
        await table.press(club.ann, "More", await table.pick(club.ann, offered[1], choice))
    )


async def test_a_parked_table_is_kept_for_thirty_days(club):
    table = await club.dealt(1)
    await table.leave(club.ann)
    await asyncio.sleep(29 * DAY)
    assert "Top card" in text(await table.press(club.ann, "Resume"))
    await table.leave(club.ann)
    old = table.message.copy()
    await asyncio.sleep(30 * DAY + HOUR)
    assert "no longer kept" in text(await table.press(club.ann, "Resume", old))
    assert await club.bot.database.read("SELECT * FROM record_lines") == []


@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_the_others_hands_are_redrawn_when_a_parked_table_goes_on(club, choices):
    table = await club.dealt(2, *choices)
    await table.leave(club.bob, club.ann)
    hand = table.hand(club.ann)
    if not choices:
        await table.press(club.ann, "Resume", hand)
    assert "parked" in hand.text
    await table.press(club.bob, "Resume")
    assert ("parked" in hand.text, bool(cards(hand))) == (False, True)


@pytest.mark.parametrize("choices", [(), (UNRATED,)], ids=["rated", "unrated"])
async def test_a_turn_that_a_hand_cannot_show_after_a_restart_gets_its_one_mention_at_once(club, choices):
    table = await club.dealt(2, *choices)
    await club.restart()
    await table.press(club.ann, "2♥", table.hand(club.ann))
    assert ("Ann's turn" in table.hand(club.bob).text, club.pings(club.bob)) == (True, 1)
    await club.restart()
    await asyncio.sleep(50)
    assert club.pings(club.bob) == 1
    assert "Draw" in enabled(await table.press(club.bob, "My hand", *table.nudges))
