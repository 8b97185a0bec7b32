"""A table that talk has buried comes down at a new deal, on few bot-token requests."""

import asyncio

import pytest

from bot.publish import burial
from tests.bad_days.day import A_MOMENT


async def next_deal(table):
    """Whether the table moved."""
    await table.finish_deal()
    old = table.message
    for person in table.people:
        await table.press(person, "Next deal")
    return old.deleted


@pytest.mark.parametrize("talk", [False, True])
async def test_the_answer_of_one_check_stands_for_the_next_deal(day, talk):
    table = await day.deal(hands=None, seats=4)
    asked = day.wire.traffic.bot_requests
    for _ in range(2):
        if talk:
            table.bob.say(table.channel)
        assert await next_deal(table) is talk
        assert table.channel.messages[-1] is table.message
    assert day.wire.traffic.bot_requests == asked + 1


@pytest.mark.parametrize("talk_at_first", [False, True])
async def test_enough_turns_earn_another_check(day, monkeypatch, talk_at_first):
    monkeypatch.setattr(burial, "TURNS_A_CHECK", 4)
    table = await day.deal(hands=None, seats=4)
    for talk in talk_at_first, not talk_at_first:
        if talk:
            table.bob.say(table.channel)
        assert await next_deal(table) is talk


async def test_a_solo_table_spends_no_bot_token_request(day):
    asked = day.wire.traffic.bot_requests
    table = await day.deal(people=1, hands=None)
    day.wire.person("Bob").say(table.channel)
    assert not await next_deal(table)
    assert day.wire.traffic.bot_requests == asked


@pytest.mark.parametrize("waited", [10, 40])
async def test_a_lobby_that_has_waited_comes_down_at_the_deal_and_keeps_its_check(day, waited):
    table = await day.lobby(seats=4)
    lobby, asked = table.message, day.wire.traffic.bot_requests
    await asyncio.sleep(waited)
    await table.press(table.ann, "Deal", lobby)
    assert (lobby.deleted, day.wire.traffic.bot_requests) == (waited > 30, asked)
    table.bob.say(table.channel)
    assert await next_deal(table)


async def test_a_nudge_does_not_hide_the_talk_before_it(day):
    table = await day.deal()
    table.bob.say(table.channel)
    await asyncio.sleep(22)
    assert table.nudges
    await table.press(table.ann, "3♥")
    table.bob.command(table.channel, "crazy8 start")
    await asyncio.sleep(A_MOMENT)
    assert table.channel.messages[-1] is table.message
