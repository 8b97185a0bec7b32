"""A new hand takes the place of the one before, and the person is never left without one."""

import asyncio
from random import Random

import pytest

from tests.bad_days.day import A_MOMENT, FIRST_ANSWER, THREE_HANDS
from tests.wire.crowd import shows

DELETE = ("DELETE", "/webhooks/*")
ASKING = {
    "/hint": lambda table: table.ann.command(table.channel, "hint"),
    "My hand": lambda table: table.ann.click(table.message, "My hand"),
    "/crazy8 leave": lambda table: table.ann.command(table.channel, "crazy8 leave"),
}


def hands_of(person, table):
    return [message for message in person.private_messages(table.channel) if shows(message, "More")]


async def follows_the_game(table):
    """Whether Ann, on turn, has a hand that makes her move and then shows Bob's unasked."""
    await table.press(table.ann, "3♥", hands_of(table.ann, table)[-1])
    await table.press(table.bob, "My hand", table.message)
    await table.press(table.bob, "4♥")
    return any("Top card 4♥" in hand.text for hand in hands_of(table.ann, table))


@pytest.mark.parametrize("way", ASKING)
async def test_a_new_hand_removes_the_older_one_and_nobody_elses(day, way):
    table = await day.deal(people=3, hands=THREE_HANDS)
    older, bobs = table.hand(table.ann), table.hand(table.bob)
    newer = await ASKING[way](table).private_reply()
    await asyncio.sleep(A_MOMENT)
    assert (older.deleted, bobs.deleted) == (True, False)
    assert hands_of(table.ann, table) == [newer]


async def test_more_leaves_the_hand_until_its_my_hand_is_pressed(day):
    table = await day.deal()
    older, more = table.hand(table.ann), await table.more(table.ann)
    await asyncio.sleep(A_MOMENT)
    assert not older.deleted
    await table.press(table.ann, "My hand", more)
    assert hands_of(table.ann, table) == [more]


@pytest.mark.parametrize("label", ["More", "Hint", "3♥"])
async def test_what_more_showed_goes_at_the_next_press_on_the_hand(day, label):
    table = await day.deal()
    hand, more = table.hand(table.ann), await table.more(table.ann)
    await table.press(table.ann, label, hand)
    assert (more.deleted, hand.deleted) == (True, False)


@pytest.mark.parametrize("slow", ["neither", "first", "second", "removal"])
@pytest.mark.parametrize("order", [1, -1], ids=["My hand first", "My hand second"])
@pytest.mark.parametrize("label", ["More", "Hint"])
async def test_my_hand_behind_more_crossing_a_press_on_the_hand_leaves_a_hand(day, label, order, slow):
    table = await day.deal()
    hand, more = table.hand(table.ann), await table.more(table.ann)
    await asyncio.sleep(A_MOMENT)
    day.wire.faults.add(*DELETE, delay=slow == "removal")
    presses = [(more.copy(), "My hand"), (hand.copy(), label)][::order]
    for place, (message, pressed) in zip(("first", "second"), presses, strict=True):
        day.wire.faults.add(*FIRST_ANSWER, delay=slow == place)
        await table.press(table.ann, pressed, message, wait=0.2)
    await asyncio.sleep(2 * A_MOMENT)
    assert hands_of(table.ann, table)
    assert await follows_the_game(table)


async def test_more_brings_a_waiting_hand_that_has_gone_stale_up_to_date(day):
    table = await day.deal()
    await day.restart()
    await table.press(table.ann, "3♥")
    stale = table.hand(table.bob)
    assert "Ann's turn" in stale.text
    await table.more(table.bob)
    assert "Your turn" in stale.text


async def test_an_older_hand_whose_token_has_expired_is_left_without_a_request(day):
    table = await day.deal(people=1)
    older = table.hand(table.ann)
    await asyncio.sleep(20 * 60)
    await table.press(table.ann, "Resume", table.message)
    assert hands_of(table.ann, table) == [table.hand(table.ann)] != [older]
    assert not older.deleted
    assert day.wire.traffic.error_codes == {}


async def test_an_older_hand_that_could_not_be_removed_still_plays_and_then_goes(day):
    table = await day.deal()
    older = table.hand(table.ann)
    day.wire.faults.add(*DELETE, status=403)
    await table.press(table.ann, "My hand", table.message)
    await table.press(table.ann, "3♥", older)
    await table.press(table.bob, "4♥")
    [hand] = hands_of(table.ann, table)
    assert hand is not older
    assert "Top card 4♥" in hand.text


@pytest.mark.parametrize("removal_takes", [0, 2], ids=["already removed", "being removed"])
async def test_a_move_that_was_on_its_way_from_the_older_hand_is_made_and_shown(day, removal_takes):
    table = await day.deal()
    older = table.hand(table.ann)
    day.wire.faults.add(*DELETE, delay=removal_takes)
    await table.press(table.ann, "My hand", table.message, wait=0.5)
    await table.press(table.ann, "3♥", older)
    await table.press(table.bob, "4♥")
    [hand] = hands_of(table.ann, table)
    assert "Top card 4♥" in hand.text


@pytest.mark.parametrize("restarted", [False, True], ids=["tokens", "after a restart"])
@pytest.mark.parametrize("seed", range(12))
async def test_clicks_that_cross_on_several_hands_leave_one_that_follows_the_game(day, seed, restarted):
    table, chance = await day.deal(), Random(seed)
    seen = [table.hand(table.ann)]
    if restarted:
        await day.restart()
    for click in range(6):
        day.wire.faults.add(*FIRST_ANSWER, delay=chance.choice([0, 0.3, 1]), after=chance.random() < 0.5)
        day.wire.faults.add(*DELETE, delay=chance.choice([0, 0.3, 1]))
        if click == 0 or chance.random() < 0.2:
            table.ann.click(table.message, "My hand")
        else:
            table.ann.click(chance.choice(seen[-2:]), "Hint")
        await asyncio.sleep(chance.choice([0, 0.1, 0.5]))
        seen += [hand for hand in hands_of(table.ann, table) if hand not in seen]
    await asyncio.sleep(2 * A_MOMENT)
    day.wire.faults.clear()
    assert hands_of(table.ann, table)
    assert await follows_the_game(table)


async def test_an_answer_that_fails_while_more_is_open_is_made_up_for(day):
    table = await day.deal(people=3, hands=THREE_HANDS)
    hand = table.hand(table.ann)
    await table.press(table.ann, "More", hand)
    day.wire.faults.add(*FIRST_ANSWER, status=403)
    await table.press(table.ann, "3♥", hand, wait=10)
    assert "Top card 3♥" in hand.text
