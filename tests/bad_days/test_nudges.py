"""The one message that pings."""

import asyncio

import pytest

from tests.wire.crowd import tables_in


@pytest.mark.parametrize("restarted", [False, True], ids=["tokens", "no tokens"])
async def test_a_nudge_pings_only_the_person_on_turn_and_goes_when_they_press(day, restarted):
    table = await day.deal()
    if restarted:
        await day.restart()
    for person, card in (table.ann, "3♥"), (table.bob, "4♥"):
        await asyncio.sleep(30)
        [nudge] = table.nudges
        assert list(day.wire.pings) == [(person.id, nudge)]
        await table.press(person, "My hand", nudge, wait=8)
        assert table.nudges == []
        day.wire.pings.clear()
        await table.press(person, card)
        # After a restart Bob's hand cannot be redrawn until he asks for it, so his nudge comes at once.
        assert len(table.nudges) == (restarted and person is table.ann)


@pytest.mark.parametrize("label", ["Draw", "Hint", "More"])
async def test_a_nudge_goes_at_any_press_so_its_going_tells_nobody_of_a_draw(day, label):
    table = await day.deal()
    await asyncio.sleep(20)
    assert len(table.nudges) == 1
    shown = table.message.text
    await table.press(table.ann, label)
    assert table.nudges == []
    assert (table.message.text, (await table.game()).public.turn) == (shown, 0)
    await asyncio.sleep(30)
    assert len(day.wire.pings) == 1


async def test_a_nudge_stays_through_someone_elses_press(day):
    table = await day.deal()
    await asyncio.sleep(20)
    [nudge] = table.nudges
    await table.press(table.bob, "My hand", nudge, wait=8)
    assert table.nudges == [nudge]


async def test_a_name_that_looks_like_a_mention_pings_nobody(day):
    table = day.table()
    table.ann.name, table.bob.name = "@everyone", f"<@{table.ann.id}>"
    lobby = await table.ann.command(table.channel, "crazy8 start").reply()
    await table.press(table.bob, "Join", lobby)
    await table.press(table.ann, "Deal", lobby, wait=25)
    assert [ping.target for ping in day.wire.pings] == [table.ann.id]


async def test_a_table_that_everyone_abandons_leaves_no_nudge_behind(day):
    table = await day.deal()
    assert await day.falls_silent()
    assert len(day.wire.pings) >= 2
    assert table.channel.messages == tables_in(table.channel) == [table.message]


async def test_a_nudge_that_a_moderator_deleted_is_not_missed(day):
    table = await day.deal()
    await asyncio.sleep(20)
    day.wire.delete_message(*table.nudges)
    await table.press(table.ann, "3♥", wait=25)
    assert [nudge.mentions for nudge in table.nudges] == [{table.bob.id}]


async def test_a_person_alone_with_the_ai_is_never_pinged(day):
    await day.deal(people=1)
    await asyncio.sleep(700)
    assert not day.wire.pings
