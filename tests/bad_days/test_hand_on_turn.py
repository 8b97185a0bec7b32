"""An edit closes an open suit menu, so the hand on turn is edited only for what changes its choices."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT, THREE_HANDS


async def test_someone_leaving_returning_or_joining_does_not_edit_it(day):
    await day.set_default("Players", "Rated: off")
    table = await day.deal(people=3, hands=(*THREE_HANDS, "2C 3C 4C 5C 6C"))
    hand, dan = table.hand(table.ann), day.wire.person("Dan")
    edits = hand.edits
    await table.press(table.bob, "Leave", table.message)
    assert "**Bob** (away" in table.message.text
    await table.press(table.bob, "My hand", table.message)
    assert "(away" not in table.message.text
    await table.press(dan, "Join", table.message)
    assert "Joining at the next deal: Dan" in table.hand(table.bob).text
    assert hand.edits == edits
    await table.ann.pick(hand, "♠").reply()
    assert "Joining at the next deal: Dan" in hand.text


async def test_a_nudge_does_not_edit_it(day):
    table = await day.deal()
    edits = table.hand(table.ann).edits
    await asyncio.sleep(50)
    assert (len(table.nudges), table.hand(table.ann).edits) == (1, edits)


async def test_a_pause_and_its_end_show_on_it_and_keep_the_menu_and_the_hint(day):
    table = await day.deal()
    await table.press(table.ann, "Hint")
    hand = table.hand(table.ann)
    menus = hand.selects
    for label, shown in ("Pause", "Paused by Bob"), ("Resume", "Turn ends"):
        await table.press(table.bob, label, table.message)
        assert shown in hand.text
        assert "Hint: " in hand.text
        assert hand.selects == menus != []


async def test_a_vote_shows_on_it_once_a_turn(day):
    table = await day.deal()
    ways = await table.bob.command(table.channel, "crazy8 end").private_reply()
    await table.press(table.bob, "Vote to call it off", ways)
    hand = table.hand(table.ann)
    assert "For calling the match off: Bob" in hand.text
    edits = hand.edits
    for label in "Withdraw vote to call off", "Vote to call it off":
        await table.press(table.bob, label, ways)
    assert hand.edits == edits


async def test_a_clock_that_starts_shows_on_it(day):
    table = await day.deal(length="single")
    await table.press(table.bob, "Leave", table.message)
    await table.press(table.ann, "Hint")
    assert "Turn ends" not in table.hand(table.ann).text
    await table.press(table.bob, "My hand", table.message)
    assert "Turn ends" in table.hand(table.ann).text


@pytest.mark.parametrize("restarted", [False, True], ids=["tokens", "after a restart"])
@pytest.mark.parametrize("asked_on", ["table", "More"])
async def test_a_hint_stays_through_my_hand_at_no_cost_and_goes_with_the_move(day, asked_on, restarted):
    table = await day.deal()
    await table.press(table.ann, "Hint")
    first = table.hand(table.ann).copy()
    hint = first.text[first.text.index("**Hint: ") :]
    assert "Hints left: 2." in hint
    if restarted:
        await day.restart()
    await table.press(
        table.ann, "My hand", table.message if asked_on == "table" else await table.more(table.ann)
    )
    hand = table.hand(table.ann)
    assert hand is not first.live
    assert (hand.text.endswith(hint), hand.buttons, hand.selects) == (True, first.buttons, first.selects)
    await table.press(table.ann, "3♥")
    await table.press(table.bob, "My hand", table.message)
    await table.press(table.bob, "4♥")
    assert "Your turn" in hand.text
    assert "Hint: " not in hand.text


async def test_a_time_out_takes_the_menu_and_the_hint_away(day):
    table = await day.deal()
    await table.press(table.ann, "Hint", wait=60)
    hand = table.hand(table.ann)
    assert not hand.selects
    assert "Hint: " not in hand.text
    assert "Bob's turn" in hand.text


@pytest.mark.parametrize("restarted", [False, True], ids=["tokens", "after a restart"])
async def test_a_time_out_is_told_through_my_hand_until_the_next_move(day, restarted):
    table = await day.deal()
    await asyncio.sleep(60 + A_MOMENT)
    await table.press(table.bob, "4♥")
    if restarted:
        await day.restart()
    await table.press(table.ann, "My hand", table.message)
    hand = table.hand(table.ann)
    assert "Your turn" in hand.text
    assert "Your time ran out" in hand.text
    await table.ann.pick(hand, "♠").reply()
    assert "Your time ran out" not in hand.text
