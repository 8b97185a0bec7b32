"""The daily deal."""

import re

from bot.demo.simulation import simulated
from engine.ai.expert import expert_player
from tests.bot.harness import CARD, Croupier, Room

DAY = 24 * 3600


async def play_daily(room, player):
    seen = [(await player.type("crazy8 daily")).cards]
    while "Share" not in player.screen.labels:
        assert not [label for label in player.screen.labels if label.startswith("Hint")]
        assert await player.move()
        seen.append(CARD.findall(repr(player.screen)))
    return seen


async def test_the_same_choices_lead_everyone_to_the_same_cards_in_private(room):
    ann, bob = room.players[:2]
    first = await play_daily(room, ann)
    await room.world.restart()
    assert await play_daily(room, bob) == first
    assert room.public() == []
    assert re.search(r"You [+-]\d+ · the expert in your seat [+-]\d+", bob.screen.text)
    assert "number 1 of 2" in bob.screen
    assert "Ann" in bob.screen
    assert "best moves" in await bob.press("Review")

    await room.wait(DAY)
    assert await play_daily(room, ann) != first
    assert "2 days in a row" in ann.screen
    await room.wait(2 * DAY)
    await play_daily(room, ann)
    assert "1 day in a row" in ann.screen


async def test_following_the_expert_scores_what_the_expert_scores(room):
    ann, services = room.players[0], room.world.bot.services
    await ann.type("crazy8 daily")
    [(table_id,)] = await room.world.bot.database.read("SELECT id FROM tables")
    while "Share" not in ann.screen.labels:
        move = expert_player((await services.tables.get(table_id)).view_for(room.person(ann)), None)
        if move.call is None:
            await ann.press(move.card.label if move.card else move.code.title())
        else:
            await ann.pick(move.call.symbol)
    assert re.search(r"You (\S+) · the expert in your seat \1$", ann.screen.text, re.MULTILINE)


async def test_it_can_be_continued_anywhere_and_never_restarted(room):
    ann = room.players[0]
    await ann.type("crazy8 daily")
    drawn = (await ann.press("Draw")).cards
    assert "cannot be ended" in await ann.type("crazy8 end")
    assert "has no hints" in await ann.type("hint")
    assert not (await ann.type("crazy8 start")).private
    await room.wait(3600)
    elsewhere = ann.at(room.world.guild.create_text_channel("other"))
    assert (await elsewhere.type("crazy8 daily")).cards == drawn

    await ann.type("crazy8 forget")
    await ann.press("Yes, forget me")
    assert await room.world.bot.database.read("SELECT * FROM dailies") == []
    assert "had today's deal" in await ann.type("crazy8 daily")


async def test_a_result_is_shared_once_and_names_no_card(room):
    ann = room.players[0]
    await play_daily(room, ann)
    result = ann.screen
    await ann.press("Share")
    (line,) = room.public()
    assert re.search(r"daily deal 2026-01-01 · \*\*Ann\*\* [+-]\d+", line.text)
    assert not CARD.search(line.text)
    assert "already shared" in await ann.press("Share", result)
    assert "the expert in your seat" in await ann.type("crazy8 daily")


async def test_another_installation_has_another_deal(simcord_clock, tmp_path):
    hands = []
    for name in ("one.db", "two.db"):
        async with simulated(tmp_path / name, ["Ann"], Croupier(1), pictures=False) as world:
            hands.append((await Room(world, None).players[0].type("crazy8 daily")).cards)
    assert hands[0] != hands[1]


async def test_a_stale_button_on_a_finished_daily_deal_says_why_beside_the_result(room):
    ann = room.players[0]
    forgotten = await ann.type("crazy8 daily")
    await room.world.restart()
    await ann.type("crazy8 daily")
    await room.play_out(ann, until="Share")
    forgotten = ann.reread(forgotten.id)
    answer = await ann.press("Draw", forgotten)
    assert "the expert in your seat" in answer
    assert "⚠️" in answer
