"""A table that talk has buried comes down at a new deal, on few bot-token requests."""

import pytest

from bot.publish import burial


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
