"""Interaction tokens: preferred, retired in time, and done without."""

import asyncio

import pytest

from tests.bad_days.day import A_MOMENT, BOT_EDIT, HANDS, STARTER, STOCK, TOKEN_EDIT
from tests.wire.crowd import shows, tables_in

SECONDS_A_MOVE = 3
ROUND_TRIP = 0.15


async def test_a_move_costs_no_bot_token_request_while_tokens_last(day):
    table = await day.deal()
    before = day.wire.traffic.bot_requests
    await table.press(table.ann, "3♥")
    assert "Top card 3♥" in table.message.text
    assert "Your turn" in table.hand(table.bob).text
    assert day.wire.traffic.bot_requests == before


async def test_an_expired_token_is_never_used_and_my_hand_gives_a_new_one(day):
    table = await day.lobby(seats=2)
    # Unrated, so that Bob can still take his seat back after so long away.
    await table.press(table.ann, "Options", table.message)
    await table.press(table.ann, "Players")
    await table.ann.pick(table.hand(table.ann), "Rated: off").reply()
    day.croupier.stack(HANDS, STARTER, STOCK)
    await asyncio.sleep(A_MOMENT)
    await table.press(table.ann, "Deal", table.message)
    for _ in range(4):
        await table.ask_for_hand(table.ann, wait=0.1)
        await asyncio.sleep(250)
    await table.ask_for_hand(table.ann)
    await table.ask_for_hand(table.bob)
    top = f"Top card {(await table.game()).public.top.label}"
    assert top in table.hand(table.bob).text
    assert top in table.message.text
    assert day.wire.traffic.statuses[401] == 0


@pytest.mark.parametrize("code", [50027, 10015])
async def test_a_token_that_discord_refuses_is_dropped_at_once_for_the_bot_token(day, code):
    table = await day.deal()
    day.wire.faults.add(*TOKEN_EDIT, code=code, times=100)
    await table.press(table.ann, "3♥")
    assert "Top card 3♥" in table.message.text
    await table.ask_for_hand(table.bob)
    await table.press(table.bob, "4♥")
    assert "Top card 4♥" in table.message.text
    refused = [request.path for request in day.wire.traffic.log if request.status >= 400]
    assert len(refused) == len(set(refused)) > 0


async def test_a_message_too_old_to_edit_is_posted_anew(day):
    table = await day.deal()
    await day.restart()
    old = table.message
    day.wire.faults.add(BOT_EDIT[0], f"/channels/*/messages/{old.id}", code=30046, times=100)
    await table.press(table.ann, "3♥")
    assert old.deleted
    assert "Top card 3♥" in table.message.text


async def test_a_table_resumed_hours_later_moves_to_a_new_message(day):
    table = await day.deal(people=1)
    await asyncio.sleep(2 * 3600)
    old = table.message
    await table.press(table.ann, "Resume", old)
    assert old.deleted
    assert "👉 **Ann**" in table.message.text


def _public_writes(day, channel):
    """A list that gains the time and text of each write to the channel's table."""
    written = []

    def note(write):
        if write.kind != "delete" and write.message in tables_in(channel):
            written.append((day.clock.now(), write.message.text))

    day.wire.on_write.append(note)
    return written


@pytest.mark.parametrize("chatter", [False, True], ids=["in a quiet channel", "buried in every deal"])
async def test_a_long_match_keeps_the_table_fresh_on_few_bot_token_requests(day, chatter, record_property):
    table = await day.deal(people=3, hands=None, seats=3)
    day.wire.faults.add("*", "*", delay=ROUND_TRIP, times=float("inf"))
    written, lags, moves = _public_writes(day, table.channel), [], 0
    began, spent_before = day.clock.now(), day.wire.traffic.bot_requests
    while day.clock.now() - began < 17 * 60:
        if shows(table.hand(table.ann), "Rematch"):
            for person in table.people:
                await table.press(person, "Rematch", wait=1)
            await table.press(table.ann, "Deal")
        before = (await table.game()).public
        # Now and then someone is slow enough to be nudged.
        if before.outcome is None and moves % 100 == 50:
            await asyncio.sleep(22)
        if chatter and moves % 10 == 0:
            table.bob.say(table.channel)
        click = await table.move(wait=SECONDS_A_MOVE - ROUND_TRIP)
        moves += before.outcome is None
        after = (await table.game()).public
        if after.turn_count != before.turn_count:
            shown = "wins" if after.outcome else f"👉 **{table.people[after.turn].name}**"
            lags.append(
                min(at for at, text in written if at > click.created and shown in text) - click.created
            )
    spent = day.wire.traffic.bot_requests - spent_before
    figures = f"{spent} bot-token requests in {moves} moves, slowest of {len(lags)} turns {max(lags):.2f} s"
    record_property("budget", figures)
    print(figures)
    assert day.wire.pings
    assert spent / moves <= 0.02
    assert max(lags) <= 2
