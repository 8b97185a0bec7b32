"""DMs, and places where only a person has installed the app, so that the bot has interaction tokens alone."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT, HANDS, STARTER, STOCK
from tests.wire.crowd import shows, tables_in

WITHOUT_THE_BOT = {
    "group DM": lambda wire, people: wire.group_dm(*people),
    "server": lambda wire, people: wire.channel(wire.guild(has_bot=False)),
}
without_the_bot = pytest.mark.parametrize("place", WITHOUT_THE_BOT.values(), ids=WITHOUT_THE_BOT)


async def dealt(day, place, people, **options):
    table = day.table(people=people)
    table.channel = place(day.wire, table.people)
    day.croupier.stack(HANDS, STARTER, STOCK)
    await table.ann.command(table.channel, "crazy8 start", seats=2, **options).reply()
    for guest in table.people[1:]:
        await table.press(guest, "Join", table.message)
    await table.press(table.ann, "Deal", table.message)
    return table


async def play_out(table):
    while not shows(table.hand(table.ann), "Rematch"):
        await table.move(wait=2)
    await asyncio.sleep(A_MOMENT)


@pytest.mark.usefixtures("shortcut")
@pytest.mark.parametrize("user_install", [False, True], ids=["server install", "user install"])
async def test_a_match_in_the_bots_own_dm(day, user_install):
    table = await dealt(day, lambda wire, people: wire.dm(*people, user_install=user_install), 1)
    await play_out(table)
    assert "wins the match" in table.message.text
    assert "Matches won" in (await table.ann.command(table.channel, "crazy8 stats").reply()).text
    assert "belong to a server" in (await table.ann.command(table.channel, "crazy8 leaderboard").reply()).text
    await table.ann.command(table.channel, "crazy8 daily").reply()
    assert "Daily deal" in (await table.more(table.ann)).text


@pytest.mark.usefixtures("shortcut")
@without_the_bot
async def test_two_people_play_a_match_and_are_nudged_with_no_bot_token_request(day, place):
    before = day.wire.traffic.bot_requests
    table = await dealt(day, place, 2)
    await asyncio.sleep(21)
    assert [ping.target for ping in day.wire.pings] == [table.ann.id]
    await play_out(table)
    assert "wins the match" in table.message.text
    assert table.nudges == []
    assert day.wire.traffic.bot_requests == before
    assert day.wire.traffic.error_codes == {}


@without_the_bot
@pytest.mark.parametrize("label", ["My hand", "Rules"])
async def test_a_table_that_can_no_longer_be_edited_catches_up_at_the_next_click(day, place, label):
    # Unrated, since a rated match would be parked at a turn that nobody could be told of.
    table = await dealt(day, place, 2, length="single")
    await day.restart()
    await asyncio.sleep(61)
    top = f"Top card {(await table.game()).public.top.label}"
    assert top not in table.message.text
    await table.press(table.bob, label, table.message)
    assert top in table.message.text


@without_the_bot
async def test_a_move_from_a_hand_brings_an_unreachable_table_back(day, place):
    table = await dealt(day, place, 2)
    await day.restart()
    await table.press(table.ann, "3♥")
    await table.ask_for_hand(table.bob)
    await table.press(table.bob, "4♥")
    assert len(tables_in(table.channel)) == 2
    assert "Top card 4♥" in tables_in(table.channel)[-1].text


@without_the_bot
async def test_running_out_of_follow_ups_stops_no_game(day, place):
    table = await dealt(day, place, 2)
    day.wire.faults.add("POST", "/webhooks/*", code=40094, times=1000)
    await asyncio.sleep(45)
    await table.press(table.ann, "3♥", wait=45)
    assert "Top card 3♥" in table.message.text
    assert day.wire.traffic.error_codes[40094] == 2


async def test_where_answers_are_forced_private_a_solo_game_is_offered_and_works(day):
    table = day.table(day.wire.channel(day.wire.guild(has_bot=False)))
    for person in table.people:
        person.permissions.use_external_apps = False
        offer = await person.command(table.channel, "crazy8 start", seats=3).reply()
        assert "Use External Apps" in offer.text
        await table.press(person, "Play solo", offer)
    assert "Hint: " in (await table.ann.command(table.channel, "hint").reply()).text
    table.people.pop()
    await play_out(table)
    assert table.hand(table.ann).attachments
    assert "wins the match" in (await table.ann.command(table.channel, "score").reply()).text
    assert "Your turn" in table.hand(table.bob).text
    assert table.channel.messages == []
