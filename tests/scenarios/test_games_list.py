"""`/crazy8 games`, and playing a table from another channel."""

import asyncio
import re

from tests.scenarios.club import HOUR, UNRATED
from tests.scenarios.reading import cards, enabled, labels, text
from tests.scenarios.slow import TURN, slow_game, slow_lobby, take_turn


def listed(message):
    """Each entry's state and channel."""
    return [
        (state, int(at))
        for state, at in re.findall(r"^\d (.+) · .*\n-# <#(\d+)>", text(message), re.MULTILINE)
    ]


async def test_tables_that_wait_for_you_come_first_and_parked_ones_last(club):
    ann, bob, place = club.ann, club.bob, club.at()
    own_turn = await slow_game(club, [bob, ann])
    others_turn = await slow_game(club)
    parked = await club.dealt(2, UNRATED)
    await parked.leave(ann, bob)
    await place.type(club.cat, "crazy8 challenge", player=ann)
    await club.finished(2)
    await club.lobby([bob])
    await club.lobby([ann], channel=club.wire.channel(club.wire.guild()))
    games = await club.at().type(ann, "crazy8 games")
    assert games.ephemeral
    assert listed(games) == [
        ("You are challenged", place.channel.id),
        ("Your turn", own_turn.channel.id),
        ("Bob's turn", others_turn.channel.id),
        ("Parked", parked.channel.id),
    ]
    assert labels(games)[:4] == ["Answer 1", "My hand 2", "My hand 3", "Resume 4"]
    link = f"https://discord.com/channels/{club.wire.home.id}/{own_turn.channel.id}/{own_turn.message.id}"
    assert f"({link})" in games.text
    assert games.text.count("The challenge lapses <t:") == 1


async def test_the_turn_that_ends_first_comes_first_though_it_has_had_its_reminder(club):
    first = await slow_game(club)
    await asyncio.sleep(2 * HOUR)
    second = await slow_game(club)
    await asyncio.sleep(TURN * 3 / 4 - HOUR)
    games = await club.at().type(club.bob, "crazy8 games")
    assert listed(games) == [("Your turn", first.channel.id), ("Your turn", second.channel.id)]


async def test_a_turn_is_played_from_the_list_and_only_its_own_thread_hears_of_it(club):
    table, place = await slow_game(club), club.at()
    await club.restart(HOUR)
    club.wire.unknowns.buttons_are_dead_in_archived_threads = True
    club.wire.set_thread(table.channel, archived=True)
    hand = await place.follow(club.bob, "crazy8 games", "My hand 1", "7♥")
    assert "Ann's turn" in text(hand)
    assert "Top card 7♥" in table.text
    assert [nudge.mentions for nudge in table.nudges] == [{club.ann.id}]
    assert place.channel.messages == []
    await take_turn(table, club.ann, "3♥")
    assert "Your turn" in hand.text


async def test_a_challenge_is_answered_from_the_list(club):
    there, here = club.at(), club.at()
    await there.type(club.ann, "crazy8 challenge", player=club.bob)
    assert cards(await here.follow(club.bob, "crazy8 games", "Answer 1", "Accept"))
    assert "My hand" in labels(there.message)
    assert here.channel.messages == []


async def test_a_parked_table_resumes_in_its_own_channel(club):
    table, here = await club.dealt(1), club.at()
    await table.leave(club.ann)
    assert cards(await here.follow(club.ann, "crazy8 games", "Resume 1"))
    assert "Ann's turn" in table.text
    assert here.channel.messages == []


async def test_a_rematch_is_opened_only_from_the_tables_own_channel(club):
    table, here = await slow_lobby(club), club.at()
    await table.deal()
    hearts = [f"{rank}♥" for rank in (2, 3, 4, 5, 6, 7, 9)]
    told = await here.follow(club.ann, "crazy8 games", "My hand 1", *hearts, "Rematch")
    assert text(told) == f"Press it on the table in <#{table.channel.id}>."
    assert "no unfinished table" in await here.told(club.ann, "crazy8 games")


async def test_a_tables_button_does_nothing_for_a_stranger_or_in_another_server(club):
    await slow_game(club)
    button = (await club.at().type(club.bob, "crazy8 games")).button("My hand 1")
    for person, guild in ((club.cat, club.wire.home), (club.bob, club.wire.guild())):
        games = await club.at(club.wire.channel(guild)).type(person, "crazy8 games")
        answer = await person.click(games, custom_id=button.custom_id).private_reply()
        assert not cards(answer)
        assert "Ann" not in answer.text


async def test_a_moderator_of_one_channel_cannot_end_a_table_in_another_from_there(club):
    table, here = await slow_game(club, [club.ann, club.moderator]), club.at()
    question = await table.type(club.moderator, "crazy8 end")
    games = await here.type(club.moderator, "crazy8 games")
    await club.moderator.click(games, custom_id=question.button("Yes").custom_id).reply()
    assert listed(await here.type(club.moderator, "crazy8 games")) == [("Your turn", table.channel.id)]


async def test_a_long_list_has_pages_and_a_page_that_has_gone_gives_the_last(club):
    tables, here = [await club.lobby(1) for _ in range(6)], club.at()
    games = await here.type(club.ann, "crazy8 games")
    first = games.copy()
    assert "Previous" not in enabled(first)
    await here.press(club.ann, "Next page", games)
    assert listed(first) + listed(games) == [("Not dealt yet", table.channel.id) for table in tables]
    await tables[0].leave(club.ann)
    await here.press(club.ann, "Next page", first)
    assert len(listed(games)) == 5


async def test_a_dm_lists_only_its_own_tables(club):
    await club.lobby(1)
    table = await club.dealt(1, channel=club.wire.dm(club.ann))
    games = await table.type(club.ann, "crazy8 games")
    assert listed(games) == [("Your turn", table.channel.id)]
    assert f"/channels/@me/{table.channel.id}/" in games.text
