"""The daily deal among other tables, days and servers."""

import asyncio
import re
from random import Random

import pytest

from bot.service import dailies
from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.daily import finish_daily
from tests.scenarios.reading import Record, cards, labels, text
from tests.wire.crowd import move_on


async def test_commands_during_a_daily_deal_are_about_it_and_not_the_channels_table(club):
    table = await club.dealt(2, "Points to win: 500", "Seconds a turn: 300")
    await table.follow(club.moderator, "crazy8 settings", "Rules: Bicycle")
    await table.type(club.ann, "crazy8 daily")
    rules = await table.told(club.ann, "crazy8 rules")
    assert ("Classic" in rules, "Bicycle" in rules, "500" in rules) == (True, False, False)
    assert "Daily deal" in await table.told(club.ann, "score")
    assert "no hints" in await table.told(club.ann, "hint")
    assert "cannot be ended" in await table.told(club.ann, "crazy8 end")
    await table.leave(club.ann)
    assert "Ann (host)" in table.text
    assert "match to 500" in await table.told(club.bob, "score")

    assert "Hint" in labels(await table.press(club.ann, "My hand"))
    hinted = await table.told(club.ann, "hint")
    assert ("Hint: " in hinted, "Hints left: 2." in hinted) == (True, True)


@pytest.mark.parametrize("place", ["a server", "a DM"])
@pytest.mark.parametrize("command", ["crazy8 resume", "crazy8 daily"])
async def test_an_idle_daily_deal_says_when_its_day_ends_and_can_be_resumed(club, command, place):
    here = club.at(club.wire.dm(club.ann) if place == "a DM" else None)
    hand = await here.type(club.ann, "crazy8 daily")
    held, midnight = cards(hand), int(club.wire.now() // DAY + 1) * DAY
    await asyncio.sleep(HOUR)
    assert f"<t:{midnight}:" in hand.text
    assert cards(await here.type(club.ann, command)) == held


@pytest.mark.parametrize(
    ("down", "wait"), [(False, DAY + MINUTE), (False, 3 * DAY), (True, DAY + HOUR), (True, 3 * DAY)]
)
async def test_an_abandoned_daily_deal_cannot_be_finished_from_old_buttons(club, down, wait):
    here = club.at()
    await finish_daily(here, club.ann)
    await asyncio.sleep(DAY)
    old = (await here.type(club.ann, "crazy8 daily")).copy()
    await (club.restart(wait) if down else asyncio.sleep(wait))
    for press in move_on(club.ann, old, Random(1)), club.ann.click(old, "More"):
        answer = await press.private_reply()
        assert ("day is over" in answer.text, labels(answer)) == (True, [])
    assert "1 day in a row" in text(await finish_daily(here, club.ann))
    assert (await here.record(club.ann)).deals[1] == 2


async def test_someone_who_keeps_playing_has_an_hour_past_midnight(club):
    here = club.at()
    await club.until_hour(23.95)
    hand = await here.type(club.ann, "crazy8 daily")
    for _ in range(12):
        await asyncio.sleep(5 * MINUTE)
        hand = await here.press(club.ann, "My hand", await here.press(club.ann, "More", hand))
        assert cards(hand)
    await asyncio.sleep(5 * MINUTE)
    assert "day is over" in hand.text


@pytest.mark.parametrize("begun", ["another server", "a DM", "a group DM"])
async def test_a_daily_deal_is_listed_and_counted_only_in_the_server_where_it_is_finished(club, begun):
    wire, here = club.wire, club.at()
    first = club.at(
        {
            "another server": wire.channel(wire.guild()),
            "a DM": wire.dm(club.ann),
            "a group DM": wire.group_dm(club.ann, club.bob),
        }[begun]
    )
    if begun != "a DM":
        await finish_daily(first, club.bob)
    await finish_daily(here, club.cat)
    await first.type(club.ann, "crazy8 daily")
    summary = text(await finish_daily(here, club.ann))
    assert ("of 2" in summary, "Cat" in summary, "Bob" in summary) == (True, True, False)
    assert "Ann" in await here.told(club.cat, "crazy8 daily")
    assert "Cat" not in await first.told(club.ann, "crazy8 daily")
    if begun != "a DM":
        assert "Ann" not in await first.told(club.bob, "crazy8 daily")
    assert ((await here.record(club.ann)).deals[1], await first.record(club.ann)) == (1, Record())


async def test_a_finished_daily_deal_keeps_its_experts_score_when_the_expert_changes(club, monkeypatch):
    def experts_score(result):
        return re.search(r"the expert in your seat (\S+)", result.text)[1]

    here = club.at()
    before = experts_score(await finish_daily(here, club.ann))
    monkeypatch.setattr(dailies, "_experts_score", lambda seed: 999)
    await club.restart()
    assert experts_score(await finish_daily(here, club.bob)) == "+999"
    assert experts_score(await here.type(club.ann, "crazy8 daily")) == before


@pytest.mark.parametrize("fault", [{"code": 200000}, {"code": 50013}, {"status": 400}], ids=str)
async def test_a_share_that_discord_refuses_can_be_tried_again_and_then_only_once(club, fault):
    here = club.at()
    result = await finish_daily(here, club.ann)
    club.wire.faults.add("POST", "/interactions/*", **fault)
    club.ann.click(result, "Share")
    await asyncio.sleep(10)
    assert here.channel.messages == []
    await asyncio.gather(*(here.press(club.ann, "Share", result) for _ in range(2)))
    assert "already shared" in text(await here.press(club.ann, "Share", result))
    assert ["**Ann**" in message.text for message in here.channel.messages] == [True]
