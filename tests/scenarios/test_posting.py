"""What one person can make the bot post, and that it says so only once it has."""

import asyncio

import pytest

from tests.scenarios.club import MINUTE, TO_50
from tests.scenarios.reading import labels, text
from tests.wire.crowd import tables_in

IN_A_THREAD = "New table in a thread"


async def test_someone_who_may_not_create_threads_gets_none(club):
    table = await club.lobby(1)
    offer = await table.type(club.bob, "crazy8 start")
    club.bob.permissions.update(create_public_threads=False)
    assert IN_A_THREAD not in labels(await table.type(club.bob, "crazy8 start"))
    assert "Create Public Threads" in text(await table.press(club.bob, IN_A_THREAD, offer))
    assert table.channel.threads == []


@pytest.mark.parametrize("between", ["nothing", "forgetting", "a restart"])
async def test_a_person_makes_three_threads_in_ten_minutes(club, between):
    table = await club.lobby(1)
    for number in range(5):
        answer = await table.follow(club.bob, "crazy8 start", IN_A_THREAD)
        assert ("is ready" if number < 3 else "limit") in answer.text
        await club.at(table.channel.threads[-1]).leave(club.bob)
        if number == 2 and between != "nothing":
            await (table.forget(club.bob) if between == "forgetting" else club.restart())
    assert len(table.channel.threads) == 3
    await asyncio.sleep(5 * MINUTE)
    await table.press(club.ann, "Options")
    await table.press(club.cat, "Join")
    await asyncio.sleep(5 * MINUTE)
    assert "is ready" in (await table.follow(club.bob, "crazy8 start", IN_A_THREAD)).text


async def test_asking_for_threads_all_at_once_passes_no_limit(club):
    table = await club.lobby(1)
    offers = [await table.type(club.bob, "crazy8 start") for _ in range(6)]
    await asyncio.gather(*(table.press(club.bob, IN_A_THREAD, offer) for offer in offers))
    assert len(table.channel.threads) == 3


@pytest.mark.parametrize("gap", [0, 5])
async def test_a_double_tap_makes_one_thread_with_one_table(club, gap):
    table = await club.lobby(1)
    offer = (await table.type(club.bob, "crazy8 start")).copy()
    club.bob.click(offer, IN_A_THREAD)
    await asyncio.sleep(gap)
    await table.press(club.bob, IN_A_THREAD, offer)
    [thread] = table.channel.threads
    assert len(tables_in(thread)) == 1


@pytest.mark.parametrize("code", [50013, 200000])
@pytest.mark.parametrize("refused", ["threads", "messages"])
async def test_a_table_in_a_thread_is_ready_only_once_it_is_posted(club, refused, code):
    table = await club.lobby(1)
    offer = await table.type(club.bob, "crazy8 start")
    club.wire.faults.add("POST", f"/channels/*/{refused}", code=code)
    assert "is ready" not in (await table.press(club.bob, IN_A_THREAD, offer)).text
    assert "is ready" in (await table.press(club.bob, IN_A_THREAD, offer)).text
    [thread] = table.channel.threads
    assert "Join" in labels(tables_in(thread)[-1])


async def test_start_in_a_busy_channel_posts_a_buried_table_again_once_in_thirty_seconds(club):
    table = await club.lobby(1)
    await asyncio.sleep(30)
    before, seen = club.wire.traffic.bot_requests, {table.message}
    for _ in range(9):
        for _ in range(20):
            club.cat.say(table.channel)
        await table.type(club.bob, "crazy8 start")
        seen.add(table.message)
    assert (len(seen), len(tables_in(table.channel))) == (2, 1)
    # One post, and the deletion of the table that it replaces.
    assert club.wire.traffic.bot_requests - before <= 2


@pytest.mark.parametrize("between", ["leave", "forget"])
async def test_a_person_opens_twelve_tables_in_a_channel_in_ten_minutes(club, between):
    here = club.at()
    for _ in range(12):
        assert not (await here.type(club.ann, "crazy8 start")).ephemeral
        await getattr(here, between)(club.ann)
    assert "12 tables" in await here.told(club.ann, "crazy8 start")
    assert not (await club.at().type(club.ann, "crazy8 start")).ephemeral
    await asyncio.sleep(10 * MINUTE)
    assert not (await here.type(club.ann, "crazy8 start")).ephemeral


@pytest.mark.parametrize("played_out", [True, False])
async def test_only_the_rematch_of_a_match_played_to_its_end_is_not_counted_as_an_opening(club, played_out):
    here = club.at()
    for _ in range(11):
        await here.type(club.ann, "crazy8 start")
        await here.leave(club.ann)
    table = await club.dealt(1, TO_50, channel=here.channel)
    await (table.finish_deal() if played_out else table.follow(club.ann, "crazy8 end", "Yes"))
    assert ("Top card" if played_out else "12 tables") in text(await table.press(club.ann, "Rematch"))


async def test_a_person_sits_at_no_more_than_twenty_five_live_tables(club):
    theirs, others = [await club.lobby(1) for _ in range(25)], await club.lobby([club.bob])
    assert "25 live tables" in await club.at().told(club.ann, "crazy8 start")
    assert "25 live tables" in text(await others.press(club.ann, "Join"))
    await theirs[0].leave(club.ann)
    assert "You are seated" in text(await others.press(club.ann, "Join"))
