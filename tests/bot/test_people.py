"""Nobody waits on anybody: leaving, timing out, joining late, pausing, parking and ending."""

from collections import Counter
from random import Random

import discord
import pytest

from bot.model.table import Presence, Status
from engine.cards import PACK
from engine.events import Passed, Played

TWO_HANDS = ["4C QH 8S 9D 2H 3H 5H", "KS JS 7S 6S 5S 4S 3S"]
THREE_HANDS = ["4C QH 8S 9D 2H", "5C KS JS 7S 6S", "6C KD JD 7D 6D"]
DAY = 24 * 3600


def turns(game):
    return [event.seat for event in game.match.deal.history if isinstance(event, Played | Passed)]


async def test_a_slow_player_is_nudged_once_and_the_nudge_goes_when_they_move(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    assert "This turn ends <t:" in room.table()
    await room.wait(19)
    assert room.nudges() == []
    await room.wait(25)
    (nudge,) = room.nudges()
    assert f"<@{ann.id}>" in nudge
    await ann.press("My hand", nudge)
    await ann.press("4♣")
    assert room.nudges() == []
    assert "Your turn" in bob.screen


async def test_the_ai_plays_a_missed_turn_and_keeps_the_seat_after_two(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    await room.wait(61)
    assert "Your time ran out" in ann.screen
    await bob.move()
    while (await room.game()).match.deal.turn == 1:
        await bob.move()
    await room.wait(61)
    assert "The AI is playing your seat" in ann.screen
    assert "away" in room.table()
    assert (await room.game()).table.host == bob.id

    # With one person left, nobody is waiting.
    before = (await room.game()).match
    await room.wait(300)
    assert (await room.game()).match == before
    assert room.nudges() == []

    assert "The AI is playing" not in await ann.press("My hand")
    assert "This turn ends" in bob.screen


async def test_a_timeout_with_the_suit_menu_open_makes_one_whole_move(room):
    ann, _ = await room.deal(2, hands=["8S 2H 3H 5H 6H 7H 9H", TWO_HANDS[1]], starter="QC", rules="classic")
    await ann.press("8♠")
    await room.wait(61)
    game = await room.game()
    assert turns(game) == [0]
    assert game.public.top.rank != 8 or game.public.called is not None
    assert not ann.screen.menus


async def test_leaving_on_your_own_turn_skips_nobody_and_you_can_come_back(room):
    ann, bob, cat = await room.deal(3, hands=THREE_HANDS, starter="QC")
    await ann.press("4♣")
    await bob.type("crazy8 leave")
    game = await room.game()
    assert turns(game) == [0, 1]
    assert "Your turn" in cat.screen

    hand = await bob.press_table("My hand")
    assert sorted(hand.cards) == sorted(card.label for card in game.match.deal.hands[1])
    assert (await room.game()).match == game.match


async def test_the_next_person_becomes_host(room):
    ann, bob, cat = await room.deal(3)
    await ann.type("crazy8 leave")
    assert "Only the host" in await cat.type("crazy8 end")
    assert "has ended" in await bob.type("crazy8 end")


async def test_a_latecomer_takes_only_a_seat_that_was_never_a_persons(room):
    ann, bob = await room.deal(2, hands=THREE_HANDS, starter="QC")
    cat, dan = room.players[2:]
    await bob.type("crazy8 leave")
    before = (await room.game()).match
    await ann.press_table("Options")
    await ann.press("Close the table")
    assert "Join" not in room.table().labels
    await ann.press("Let people join")

    offer = await dan.type("crazy8 start")
    assert (await cat.press_table("Join")).cards == ["6♣", "6♦", "7♦", "J♦", "K♦"]
    assert (await room.game()).match == before
    assert "Every seat" in await dan.press("Join", offer)


async def test_a_closed_table_turns_a_latecomer_away(room):
    ann = await room.deal()
    offer = await room.players[1].type("crazy8 start")
    await ann.press_table("Options")
    await ann.press("Close the table")
    assert "closed this table" in await room.players[1].press("Join", offer)


@pytest.mark.parametrize("dealt", [False, True])
async def test_a_removed_player_cannot_return(room, dealt):
    ann, bob = room.players[:2]
    await ann.type("crazy8 start")
    await bob.press_table("Join")
    if dealt:
        await ann.press_table("Deal")
    assert "Only the host" in await bob.press_table("Options")
    await bob.press_table("Join")
    await ann.press_table("Options")
    await ann.pick("Bob")
    assert "removed you" in bob.screen
    assert bob.screen.cards == []
    assert "removed you" in await bob.press_table("Join")


async def test_a_pause_stops_the_clock_once_a_deal_and_voids_no_move(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    await bob.press_table("Pause")
    await room.wait(290)
    assert turns(await room.game()) == []
    assert "Top card 4♣" in await ann.press("4♣")
    await ann.press_table("Resume")
    assert "already paused" in await bob.press_table("Pause")
    await ann.press_table("Pause")
    await room.wait(301)
    assert "Pause" in room.table().labels
    assert turns(await room.game()) == [0]


async def test_a_silent_table_is_parked_and_resumes_only_in_a_free_channel(room):
    ann, bob = await room.deal(2)
    await room.wait(601)
    assert "parked" in room.table()
    parked = await room.game()
    assert parked.match.deal.outcome is None

    cat = room.players[2]
    assert "no seat" in await cat.press_table("Resume")
    assert not (await cat.type("crazy8 start")).private
    assert "Another table" in await bob.type("crazy8 resume")
    assert "Another table" in await bob.press("Resume", room.public()[0])
    await cat.type("crazy8 end")

    on_turn = (ann, bob)[parked.match.deal.turn]
    assert "Your turn" in await on_turn.type("crazy8 resume")
    assert (await room.game()).match == parked.match


async def test_resume_offers_a_choice_and_points_to_other_channels(room):
    for rules in ("classic", "bicycle"):
        ann = await room.deal(rules=rules)
        await ann.type("crazy8 leave")
        await room.wait(60)
    elsewhere = ann.at(room.world.guild.create_text_channel("other"))
    assert room.world.channel.mention in await elsewhere.type("crazy8 resume")
    options = (await ann.type("crazy8 resume")).menus[0]["options"]
    assert ["Bicycle" in option["label"] for option in options] == [True, False]
    assert "Classic" in await ann.pick(options[1]["label"])


async def test_a_parked_table_is_kept_for_thirty_days(room):
    ann = await room.deal()
    await ann.type("crazy8 leave")
    await room.wait(29 * DAY)
    assert "Top card" in await ann.press_table("Resume")
    await ann.type("crazy8 leave")
    await room.wait(15 * DAY)
    await room.wait(15 * DAY + 7200)
    assert "no longer kept" in await ann.press_table("Resume")
    await room.wait(DAY)
    assert await room.world.bot.database.read("SELECT * FROM record_lines") == []


async def test_an_abandoned_lobby_expires(room):
    ann = room.players[0]
    await ann.type("crazy8 start")
    await room.wait(601)
    assert "lobby has closed" in room.table()
    assert not (await ann.type("crazy8 start")).private


async def test_anyone_seated_can_deal_after_two_minutes(room):
    ann, bob, cat, _ = room.players
    await ann.type("crazy8 start")
    await bob.press_table("Join")
    assert "The host deals" in await bob.press_table("Deal")
    await room.wait(121)
    assert "no seat" in await cat.press_table("Deal")
    assert (await bob.press_table("Deal")).cards


async def test_only_the_host_or_a_moderator_ends_a_table(room):
    ann, bob = await room.deal(2)
    assert "Only the host or a moderator" in await bob.type("crazy8 end")
    guild = room.world.guild
    role = guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    moderator = room.arrive("Mod", roles=[role])
    await ann.press_table("My hand")
    old = ann.screen
    await ann.press_table("My hand")
    await moderator.type("crazy8 end")
    assert "has ended" in room.table()
    assert "has ended" in await ann.press("Draw", old)
    assert not (await bob.type("crazy8 start")).private


async def test_downtime_costs_nobody_a_turn(room):
    await room.deal(2)
    await room.wait(55)
    await room.world.restart()
    await room.wait(55)
    assert turns(await room.game()) == []
    assert len(room.nudges()) == 1
    await room.wait(10)
    assert turns(await room.game()) == [0]


@pytest.mark.parametrize("seed", range(4))
async def test_no_coming_or_going_loses_a_card_or_a_point(room, seed):
    chance = Random(seed)
    players = await room.deal(3, power_cards=True, choose=["Points to win: 500"])
    for _ in range(60):
        player, roll = chance.choice(players), chance.random()
        if roll < 0.15:
            await player.type("crazy8 leave")
        elif roll < 0.35:
            await player.type("crazy8 resume")
        elif roll < 0.55:
            await room.wait(chance.choice([21, 61, 601]))
        elif (await room.game()).table.status is Status.PLAYING and player.screen.buttons:
            await player.move()
        game = await room.game()
        deal = game.match.deal
        assert Counter([*deal.stock, *deal.discard, *sum(deal.hands, ())]) == Counter(PACK)
        assert list(game.match.scores) == [
            sum(gains[seat] for gains in game.match.gains) for seat in range(4)
        ]
        if game.table.status is Status.PLAYING and deal.outcome is None:
            assert game.table.seats[deal.turn].presence is Presence.PLAYING
