"""Reactions show on the screens that are already there, and change nothing else."""

import asyncio

import pytest

from tests.bad_days.day import THREE_HANDS
from tests.bad_days.matches import newest, play_out
from tests.wire.crowd import shows
from tests.wire.interaction import TOKEN_SECONDS

LAUGH, CLAP = "😂", "👏"


async def restart(day):
    await day.restart()


async def outlive_every_token(day):
    await asyncio.sleep(TOKEN_SECONDS + 60)


async def with_no_token(day, lose_tokens):
    """A table with both people present that no token can edit, and what More showed Bob before."""
    await day.set_default("Length", "Seconds a turn: 300")
    table = await day.deal(length="single")
    # With the pause, neither misses a second turn before the tokens expire.
    await table.press(table.bob, "Pause", await table.more(table.bob))
    more = await table.more(table.bob)
    await lose_tokens(day)
    assert (await table.game()).table.present == 2
    return table, more


@pytest.mark.parametrize("made_on", ["table", "More"])
async def test_a_reaction_shows_on_the_table_and_waiting_hands_and_makes_no_message(day, made_on):
    table = await day.deal(people=3, hands=THREE_HANDS)
    screen = table.message if made_on == "table" else await table.more(table.bob)
    seen = len(day.writes)
    assert (await table.press(table.bob, LAUGH, screen)).acknowledged
    assert f"**Bob** {LAUGH}" in table.message.text
    assert f"Bob · 5 cards · {LAUGH}" in table.hand(table.people[2]).text
    assert {write.kind for write in day.writes[seen:]} == {"edit"}
    assert not day.wire.pings


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_a_reaction_never_edits_the_hand_on_turn(day, who):
    table = await day.deal()
    hand = table.hand(table.ann)
    edits = hand.edits
    await table.press(getattr(table, who), LAUGH, table.message)
    assert LAUGH in table.message.text
    assert (hand.edits, table.hand(table.ann)) == (edits, hand)


async def test_the_person_on_turn_sees_a_reaction_once_they_move_and_it_goes_after_a_round(day):
    table = await day.deal()
    await table.press(table.bob, LAUGH, table.message)
    await table.press(table.ann, "3♥")
    assert LAUGH in table.hand(table.ann).text
    await table.press(table.bob, "4♥")
    assert LAUGH not in table.hand(table.ann).text + table.message.text


async def test_each_person_reacts_once_in_five_seconds(day):
    table = await day.deal()
    await table.press(table.bob, LAUGH, table.message, wait=2)
    await table.press(table.ann, LAUGH, table.message, wait=2)
    too_soon = await table.press(table.bob, CLAP, table.message, wait=1.5)
    assert (too_soon.acknowledged, too_soon.private) == (True, None)
    assert (table.message.text.count(LAUGH), table.message.text.count(CLAP)) == (2, 0)
    await table.press(table.bob, CLAP, table.message)
    assert f"**Bob** {CLAP}" in table.message.text


async def test_a_stranger_cannot_react_and_a_person_alone_is_offered_none(day):
    table, alone = await day.deal(), await day.deal(people=1)
    refused = await table.press(day.wire.person("Stranger"), LAUGH, table.message)
    assert "no seat" in refused.private.text
    assert LAUGH not in table.message.text
    assert not shows(alone.message, LAUGH)


async def test_reacting_puts_off_neither_the_nudge_nor_the_end_of_the_turn(day):
    table = await day.deal()
    for _ in range(9):
        await table.press(table.ann, LAUGH, table.message, wait=6)
    assert (len(table.nudges), await table.moves_made()) == (1, 0)
    await table.press(table.ann, LAUGH, table.message, wait=6)
    assert "Your time ran out" in table.hand(table.ann).text


async def test_reacting_does_not_make_up_for_a_missed_turn(day):
    table = await day.deal()
    await asyncio.sleep(60)
    before = (await table.game()).table
    assert before.player(0).missed_turns == 1
    await table.press(table.ann, LAUGH, table.message)
    assert LAUGH in table.message.text
    after = (await table.game()).table
    was, now = before.player(0), after.player(0)
    assert (now.missed_turns, now.presence, now.seen_at) == (1, was.presence, was.seen_at)
    assert now.seconds_away > was.seconds_away
    assert after.phase == before.phase


async def test_reacting_does_not_bring_back_someone_who_is_away(day):
    table = await day.deal(people=3, hands=THREE_HANDS)
    await table.press(table.bob, "Leave", table.message)
    await table.press(table.bob, LAUGH, table.message)
    assert "**Bob** (away, the AI plays) · " in table.message.text
    assert LAUGH not in table.message.text


@pytest.mark.parametrize("lose_tokens", [restart, outlive_every_token])
async def test_with_no_token_a_reaction_on_the_table_shows_by_its_own(day, lose_tokens):
    table, _ = await with_no_token(day, lose_tokens)
    before = day.wire.traffic.bot_requests
    for _ in range(2):
        await table.press(table.bob, LAUGH, table.message)
        assert f"**Bob** {LAUGH}" in table.message.text
    assert day.wire.traffic.bot_requests == before


@pytest.mark.parametrize("lose_tokens", [restart, outlive_every_token])
async def test_with_no_token_a_reaction_behind_more_waits_for_the_next_edit(day, lose_tokens):
    table, more = await with_no_token(day, lose_tokens)
    before = day.wire.traffic.bot_requests
    for _ in range(2):
        assert (await table.press(table.bob, LAUGH, more)).acknowledged
    assert day.wire.traffic.bot_requests == before
    assert LAUGH not in table.message.text
    await table.ask_for_hand(table.ann)
    card = next(button.label for button in table.hand(table.ann).buttons if not button.disabled)
    await table.press(table.ann, card)
    assert f"**Bob** {LAUGH}" in table.message.text


async def test_a_server_that_has_turned_reactions_off_is_offered_none_and_its_ai_makes_none(day):
    await day.set_default("Server", "Reactions: off")
    table = await day.deal(hands=None, seats=6, power_cards=True, length="three")
    await table.ask_for_hand(table.ann)
    await play_out(day, table, wait=1.3)
    shown = [write.message for write in day.writes]
    assert [message.text for message in shown if {*message.text} & {*"👏😂😮😈"}] == []
    assert not any(shows(message, LAUGH) for message in shown)


async def test_turning_reactions_off_reaches_a_running_table_at_the_next_one(day):
    table = await day.deal()
    await table.press(table.ann, CLAP, table.message)
    await day.set_default("Server", "Reactions: off")
    refused = await table.press(table.bob, LAUGH, table.message)
    assert "turned reactions off" in refused.private.text
    assert not {*table.message.text} & {LAUGH, CLAP}
    assert not shows(table.message, LAUGH)


@pytest.mark.parametrize(("first", "then"), [("on", "off"), ("off", "on")])
async def test_a_rematch_follows_the_servers_present_setting(day, first, then):
    await day.set_default("Server", f"Reactions: {first}")
    table = await day.deal(hands=None, seats=2, length="single")
    assert shows(table.message, LAUGH) is (first == "on")
    await day.set_default("Server", f"Reactions: {then}")
    await play_out(day, table, wait=1)
    for person in table.people:
        await table.press(person, "Rematch")
    await table.press(table.ann, "Deal")
    assert "Top card" in newest(table).text
    assert shows(newest(table), LAUGH) is (then == "on")
