"""Clicks that are stale, repeated or simultaneous."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT, SOLO_LAG
from tests.wire.crowd import shows

OUT_OF_DATE = "out of date"
any_disk = pytest.mark.parametrize("disk_delay", [0, 2], ids=["quick disk", "slow disk"])


@pytest.mark.parametrize("label", ["5♥", "♠", "Draw"])
async def test_a_button_on_a_forgotten_copy_of_the_hand_plays_nothing_though_it_would_fit(day, label):
    table = await day.deal(people=1)
    forgotten = table.hand(table.ann)
    # With its token lost, the older hand cannot be removed.
    await day.restart()
    await table.press(table.ann, "My hand", table.message)
    await table.press(table.ann, "3♥", wait=20 * 60)
    before = (await table.game()).match
    assert before.deal.discard[-1].label.endswith("♥")
    await (table.ann.pick if label == "♠" else table.ann.click)(forgotten, label).reply()
    assert (await table.game()).match == before
    assert OUT_OF_DATE in forgotten.text
    assert not shows(forgotten, "3♥")


@any_disk
@pytest.mark.parametrize(
    "labels", [("3♥", "3♥"), ("3♥", "5♥"), ("Draw", "Draw"), ("3♥", "Draw")], ids=" ".join
)
async def test_of_two_moves_sent_together_one_is_made_even_when_the_turn_comes_back(day, labels, disk_delay):
    table = await day.deal(people=1)
    day.clock.disk_delay = disk_delay
    clicks = [table.ann.click(table.hand(table.ann), label) for label in labels]
    await asyncio.sleep(10)
    held = len((await table.game()).match.deal.hands[0])
    assert held == (8 if labels[0] == "Draw" else 6)
    assert all(click.acknowledged for click in clicks)
    assert OUT_OF_DATE in table.hand(table.ann).text
    assert "Your turn" in table.hand(table.ann).text


async def test_of_two_suits_called_together_one_stands(day):
    table = await day.deal(people=1)
    for suit in "♠♥":
        table.ann.pick(table.hand(table.ann), suit)
    await asyncio.sleep(SOLO_LAG)
    assert "Ann played `8♣→♠`" in table.message.text
    assert OUT_OF_DATE in table.hand(table.ann).text


@any_disk
@pytest.mark.parametrize("guests", [5, 9])
async def test_people_who_join_at_once_each_get_one_seat_while_there_are_seats(day, guests, disk_delay):
    table = day.table(people=1 + guests)
    lobby = await table.ann.command(table.channel, "crazy8 start").reply()
    day.clock.disk_delay = disk_delay
    clicks = [guest.click(lobby, "Join") for guest in table.people[1:] for _ in range(2)]
    await asyncio.sleep(90)
    seated = [seat.person.name for seat in (await table.game()).table.seats]
    assert len(set(seated)) == len(seated) == min(8, 1 + guests)
    assert all(click.acknowledged and click.private for click in clicks)
    for guest in table.people[1:]:
        assert (guest.name in lobby.text) is (guest.name in seated)
        assert ("You are seated" if guest.name in seated else "is taken") in table.hand(guest).text


@any_disk
async def test_two_starts_at_once_open_one_table_and_offer_it_to_the_other(day, disk_delay):
    table = day.table()
    day.clock.disk_delay = disk_delay
    starts = [person.command(table.channel, "crazy8 start") for person in table.people]
    await asyncio.sleep(60)
    assert all(start.acknowledged for start in starts)
    [guest] = [person for person in table.people if person.name not in table.message.text]
    assert "already has a table" in table.hand(guest).text


async def test_two_deals_at_once_deal_once(day):
    table = await day.lobby()
    clicks = [table.ann.click(table.message, "Deal") for _ in range(2)]
    await asyncio.sleep(A_MOMENT)
    assert clicks[0].private.buttons == clicks[1].private.buttons
    assert (await table.game()).saved_lines == 1


async def test_rematches_pressed_together_meet_at_one_table(day):
    table = await day.deal(hands=None, length="single")
    while not shows(table.hand(table.ann), "Rematch"):
        await table.move(wait=1)
    await asyncio.sleep(A_MOMENT)
    result = table.message
    for person in table.people:
        person.click(result, "Rematch")
    await asyncio.sleep(10)
    kept, lobby = table.channel.messages
    assert kept is result
    assert all(person.name in lobby.text for person in table.people)


async def test_a_button_sent_through_another_tables_message_does_not_remove_that_message(day):
    table = await day.deal(people=1)
    old = table.message.button("Rules").custom_id
    await table.ann.command(table.channel, "crazy8 leave").reply()
    new = await table.ann.command(table.channel, "crazy8 start").reply()
    await table.ann.command(table.channel, "crazy8 end").reply()
    await table.ann.command(table.channel, "crazy8 resume").reply()
    assert (await table.ann.click(new, custom_id=old)).acknowledged
    await asyncio.sleep(30)
    assert not new.deleted
