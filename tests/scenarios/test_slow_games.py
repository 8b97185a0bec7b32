"""Games that are played over days, by people who are not there together."""

import asyncio
import gc
import re

import pytest

from bot.model.game import Game
from bot.service import downtime, table_limits
from tests.scenarios.club import DAY, HOUR, MINUTE
from tests.scenarios.reading import cards, changes, labels, offers, text, turn_ends, winner
from tests.scenarios.slow import DEAD_STOCK, HEARTS, TURN, slow_game, slow_lobby, take_turn, turn_of, until
from tests.scenarios.table import Table
from tests.scenarios.traces import NAMES, traces
from tests.wire.state import ANNOUNCEMENTS


async def test_a_slow_game_opens_in_a_thread_of_its_own_that_the_channel_links_to(club):
    place = club.at()
    link = await place.type(club.ann, "crazy8 start", pace="slow")
    [thread] = place.channel.threads
    assert place.channel.messages == [link]
    assert f"Ann opened a slow game, to play over days, in <#{thread.id}>" in text(link)
    assert thread.archive_after == 7 * 24 * 60
    lobby = text(thread.messages[0])
    assert "single deal" in lobby
    assert "24 hours a turn. A turn with no choice plays itself." in lobby
    assert not club.wire.pings
    assert "Deal" in labels(await place.type(club.ann, "crazy8 start"))


async def test_the_lobby_says_how_many_days_it_will_take_by_its_hours_and_its_length(club):
    table = await slow_lobby(club, 4)
    menus, days = await table.press(club.ann, "Options"), []
    for choice in ("Hours a turn: 24", "Hours a turn: 72", "Length: 3 deals"):
        menus = await table.choose(club.ann, choice, menus)
        days.append(int(re.search(r"A slow game, of about (\d+) days", table.text)[1]))
    assert days[1:] == pytest.approx([3 * days[0], 9 * days[0]], rel=0.25)
    assert not offers(menus, "Seconds a turn")
    assert not offers(menus, "Pace")


async def test_anyone_seated_can_deal_after_an_hour(club):
    table = await slow_lobby(club)
    await asyncio.sleep(HOUR - MINUTE)
    await table.press(club.bob, "Deal")
    assert "Deal" in labels(table.message)
    await asyncio.sleep(MINUTE)
    assert len(cards(await table.press(club.bob, "Deal"))) >= 7


async def test_a_lobby_closes_three_days_after_it_was_last_touched(club):
    table = await slow_lobby(club, 1)
    await asyncio.sleep(2 * HOUR)
    await table.press(club.bob, "Join")
    await asyncio.sleep(3 * DAY - MINUTE)
    assert "Deal" in labels(table.message)
    await asyncio.sleep(2 * MINUTE)
    assert "This lobby has closed" in table.text


async def test_a_turn_has_one_mention_and_one_reminder_and_then_the_ai_plays_it(club):
    table = await slow_game(club)
    [mention] = table.nudges
    ends = turn_ends(mention)
    assert ends == pytest.approx(club.wire.now() + TURN, abs=5)
    assert club.wire.pings[-1].notification.startswith(f"<@{club.bob.id}>, it is your turn.")
    await table.press(club.bob, "My hand", mention)
    await until(club, ends - TURN / 4 - 5)
    assert club.pings(club.bob) == 1
    await asyncio.sleep(10)
    [reminder] = table.nudges
    assert "it is still your turn" in reminder.text
    await table.press(club.bob, "My hand", reminder)
    await until(club, ends - 5)
    assert (club.pings(club.ann), club.pings(club.bob), await table.hand_sizes()) == (0, 2, [6, 7])
    await asyncio.sleep(10)
    assert (club.pings(club.ann), club.pings(club.bob), await table.hand_sizes()) == (1, 2, [6, 6])
    assert [nudge.mentions for nudge in table.nudges] == [{club.ann.id}]


async def test_a_mention_that_could_not_be_posted_is_tried_again_after_ten_minutes(club):
    table = await slow_game(club)
    hand = await table.press(club.bob, "My hand")
    club.wire.unknowns.automod_blocks = ("your turn",)
    await table.press(club.bob, "7♥", hand)
    club.wire.unknowns.automod_blocks = ()
    await asyncio.sleep(9 * MINUTE)
    assert club.pings(club.ann) == 0
    await asyncio.sleep(2 * MINUTE)
    assert club.pings(club.ann) == 1


async def test_a_rated_turn_that_nobody_was_told_of_parks_the_match_and_is_not_missed(club):
    table = await slow_game(club, length="three")
    hand = await table.press(club.bob, "My hand")
    club.wire.unknowns.automod_blocks = ("your turn",)
    await table.press(club.bob, "7♥", hand)
    await asyncio.sleep(TURN + MINUTE)
    assert "Parked" in await club.at().told(club.ann, "crazy8 games")
    assert await table.hand_sizes() == [6, 6]


async def test_a_turn_works_with_every_token_expired_the_thread_archived_and_the_bot_restarted(club):
    table = await slow_game(club)
    await club.restart(down_for=8 * DAY)
    assert table.channel.archived
    hand = await table.press(club.bob, "My hand", table.nudges[0])
    assert "Your turn" in hand.text
    assert "Ann's turn" in text(await table.press(club.bob, "7♥", hand))
    assert "Top card 7♥" in table.text
    assert [nudge.mentions for nudge in table.nudges] == [{club.ann.id}]
    assert len(table.channel.messages) == 2


async def test_the_reminder_reopens_a_thread_that_a_moderator_archived(club):
    table = await slow_game(club)
    club.wire.set_thread(table.channel, archived=True)
    await asyncio.sleep(TURN * 3 / 4 + MINUTE)
    assert (table.channel.archived, club.pings(club.bob), len(table.channel.messages)) == (False, 2, 2)


async def test_the_hand_lists_every_move_since_your_last_though_you_have_looked_meanwhile(club):
    table = await slow_game(club, 3)
    await take_turn(table, club.bob, "6♥")
    await table.press(club.ann, "My hand")
    await take_turn(table, club.cat, "J♥")
    assert re.findall(r"(\w+) played (\w+♥)", text(await take_turn(table, club.ann))) == [
        ("Bob", "6♥"),
        ("Cat", "J♥"),
    ]


async def test_the_recap_includes_the_turns_that_were_played_for_you(club):
    table = await slow_lobby(club)
    await table.deal_these(("2H 3H 4H 5H 6H 2S 3S", "7C 9C 10C JC QC 5S 6S"), "AH", DEAD_STOCK)
    await take_turn(table, club.ann, "2♥", "3♥", "5♥")
    shown = text(await take_turn(table, club.bob))
    assert re.findall(r"Ann played (\w+♥)", shown) == ["2♥", "3♥", "5♥"]
    assert shown.count("Bob drew") == 2


async def test_a_turn_with_no_choice_plays_itself_and_the_mention_of_the_mover_waits_ten_minutes(club):
    table = await slow_lobby(club)
    await table.deal_these((HEARTS[0], "7C 9C 10C JC QC 7D 9D"), "AH", DEAD_STOCK)
    assert "Your turn" in (await take_turn(table, club.ann, "2♥")).text
    assert await table.hand_sizes() == [6, 8]
    await asyncio.sleep(10 * MINUTE - 10)
    assert not club.wire.pings
    await asyncio.sleep(20)
    assert [ping.target for ping in club.wire.pings] == [club.ann.id]


async def test_a_last_card_calls_itself(club):
    table = await slow_lobby(club, 2, "Last card: penalty 2")
    await table.deal_these(("2H 3H 4H 5H 6H 7H 9H", "10H JH QH KH 2S 3S 4S"), "AH", DEAD_STOCK)
    for own, other in (("2♥", "10♥"), ("3♥", "J♥"), ("4♥", "Q♥"), ("5♥", "K♥")):
        await take_turn(table, club.ann, own)
        await take_turn(table, club.bob, other)
    await take_turn(table, club.ann, "6♥", "7♥")
    assert re.search(r"Ann.* 1 card 📣", table.text)
    await asyncio.sleep(MINUTE)
    assert (await table.hand_sizes())[0] == 1


async def walk_over(table):
    """Only the host can ever play."""
    hand = await take_turn(table, table.people[0])
    for rank in ("2", "3", "4", "5", "6", "7", "9"):
        hand = await table.press(table.people[0], f"{rank}♥", hand)
    return hand


async def test_the_next_deal_follows_at_once_and_its_first_player_is_told_the_score(club):
    table = await slow_lobby(club, length="three")
    await table.deal()
    club.croupier.stack(HEARTS, "AH", dealer=0)
    await walk_over(table)
    assert "deal 2 of 3" in table.text
    [mention] = table.nudges
    assert re.search(
        r"A new deal. The score: Ann 127\spts, Bob 0", text(await table.press(club.bob, "My hand", mention))
    )


async def test_a_rated_slow_match_moves_ratings_and_its_rematch_is_slow_and_in_the_same_thread(club):
    table = await slow_lobby(club, 2, "Points to win: 50", length="match")
    assert "misses three turns in a row" in table.text
    await table.deal()
    chat = club.cat.say(table.channel)
    await walk_over(table)
    assert table.channel.messages == [chat, table.message]
    assert winner(table.message) == "Ann"
    assert changes(table.message)["Ann"] == -changes(table.message)["Bob"] > 0
    await asyncio.sleep(HOUR)
    await table.press(club.bob, "Rematch")
    assert "12 hours a turn" in table.text
    assert table.channel.parent.threads == [table.channel]


async def test_three_missed_turns_in_a_row_lose_a_rated_match_however_often_one_looks(club):
    table = await slow_game(club, length="three")
    for card in ("3♥", "4♥"):
        await take_turn(table, club.bob)
        await asyncio.sleep(TURN)
        await take_turn(table, club.ann, card)
    await take_turn(table, club.bob)
    await asyncio.sleep(TURN)
    assert "Ann is the last one in" in table.text
    assert changes(table.message)["Bob"] < 0
    assert (club.pings(club.bob), table.nudges) == (6, [])


async def test_a_move_clears_the_count_of_missed_turns(club):
    table = await slow_game(club, length="three")
    for card in ("3♥", "4♥"):
        await asyncio.sleep(TURN)
        await take_turn(table, club.ann, card)
    hand = await take_turn(table, club.bob)
    await table.press(club.bob, next(card for card in cards(hand) if "♥" in card), hand)
    await take_turn(table, club.ann, "5♥")
    await asyncio.sleep(TURN)
    assert (changes(table.message), await turn_of(table)) == ({}, club.ann)


async def test_leaving_asks_first_only_where_it_can_forfeit_a_rated_match(club):
    rated, unrated = await slow_game(club, length="three"), await slow_game(club)
    assert "Missing three turns in a row puts you out" in await rated.told(club.bob, "crazy8 leave")
    await unrated.leave(club.bob)
    assert (await turn_of(rated), await turn_of(unrated)) == (club.bob, club.ann)


async def test_a_rated_match_that_both_have_left_parks_and_goes_on_slowly_when_both_are_back(club):
    table = await slow_game(club, length="three")
    for person in table.people:
        await table.follow(person, "crazy8 leave", "Yes")
    await club.restart(DAY)
    await table.press(club.ann, "Resume")
    await table.press(club.bob, "Resume", table.nudges[0])
    assert turn_ends(table.message) == pytest.approx(club.wire.now() + TURN, abs=10)


async def test_whoever_leaves_is_not_mentioned_and_is_out_after_three_turns_though_they_pop_back(club):
    table = await slow_game(club, length="three")
    await table.follow(club.bob, "crazy8 leave", "Yes")
    await take_turn(table, club.bob)
    await table.follow(club.bob, "crazy8 leave", "Yes")
    await take_turn(table, club.ann, "3♥")
    assert changes(table.message) == {}
    await take_turn(table, club.ann, "4♥")
    assert changes(table.message)["Bob"] < 0
    assert club.pings(club.bob) == 1


async def test_a_loser_who_leaves_just_after_your_move_cannot_keep_you_from_hearing_of_your_turn(club):
    table = await slow_game(club, length="three")
    await table.follow(club.bob, "crazy8 leave", "Yes")
    assert [nudge.mentions for nudge in table.nudges] == [{club.ann.id}]
    await take_turn(table, club.ann, "3♥")
    await asyncio.sleep(HOUR)
    assert club.pings(club.ann) == 1


async def test_nor_can_they_strand_the_match_between_two_deals(club):
    table = await slow_lobby(club, length="three")
    await table.deal_these(("2H 3H 4H 5H 6H 7H KH", "9C 10C JC QC 9D 10D JD"), "AH", "QD 9S 10S JS QS AC KC")
    await take_turn(table, club.ann, "2♥", "3♥", "4♥", "5♥", "6♥", "7♥")
    await table.follow(club.bob, "crazy8 leave", "Yes")
    await take_turn(table, club.ann, "K♥")
    assert "deal 2 of 3" in table.text


async def test_a_pause_lasts_as_long_as_a_turn_and_each_player_has_one_a_deal(club):
    table = await slow_game(club, length="three")
    await table.press(club.bob, "Pause", await take_turn(table, club.bob, "More"))
    await asyncio.sleep(TURN - MINUTE)
    assert "Paused by Bob" in table.text
    assert table.nudges == []
    await asyncio.sleep(2 * MINUTE)
    ends = turn_ends(table.message)
    assert ends == pytest.approx(club.wire.now() + TURN - MINUTE, abs=10)
    await table.press(club.bob, "Pause", await take_turn(table, club.bob, "More"))
    assert turn_ends(table.message) == ends
    await until(club, ends - 5)
    assert club.pings(club.bob) == 2


async def test_it_never_parks_for_being_idle_and_ends_thirty_days_after_the_last_move(club, monkeypatch):
    # Only so that the month passes quickly.
    monkeypatch.setattr(downtime, "SAVED_EVERY", DAY)
    table = await slow_lobby(club, 1)
    await table.deal_these(HEARTS, "AH")
    await asyncio.sleep(HOUR)
    await take_turn(table, club.ann, "2♥")
    await asyncio.sleep(HOUR)
    await take_turn(table, club.ann)
    await asyncio.sleep(30 * DAY - HOUR - MINUTE)
    assert "Your turn" in await club.at().told(club.ann, "crazy8 games")
    await asyncio.sleep(2 * MINUTE)
    assert "no unfinished table" in await club.at().told(club.ann, "crazy8 games")
    assert not club.wire.pings


async def test_a_person_alone_has_one_hand_and_it_follows_the_table(club):
    table = await slow_lobby(club, 1, length="three")
    await table.deal_these(HEARTS, "AH")
    hand = await take_turn(table, club.ann)
    assert [each for each in club.ann.private_messages(table.channel) if cards(each)] == [hand]
    await table.press(club.bob, "Join")
    assert "Bob" in hand.text


async def test_a_slow_game_that_waits_is_not_in_memory(club):
    table = await slow_game(club)

    def held():
        gc.collect()
        return any(type(each) is Game and each.table.id == table_id for each in gc.get_objects())

    table_id = (await table.game()).table.id
    assert held()
    await asyncio.sleep(20 * MINUTE)
    assert not held()
    await asyncio.sleep(TURN)
    assert (club.pings(club.ann), held()) == (1, False)


async def test_a_person_has_a_limit_of_slow_games_beside_their_live_tables(club, monkeypatch):
    monkeypatch.setattr(table_limits, "MOST_SLOW_PER_PERSON", 1)
    monkeypatch.setattr(table_limits, "MOST_LIVE_PER_PERSON", 1)
    own, other, place = await slow_lobby(club, 1), await slow_lobby(club, [club.bob]), club.at()
    assert "sit at 1 slow games" in await place.told(club.ann, "crazy8 start", pace="slow")
    assert "sit at 1 slow games" in text(await other.press(club.ann, "Join"))
    assert place.channel.threads == []
    assert "Deal" in labels(await place.type(club.ann, "crazy8 start"))
    await own.leave(club.ann)
    assert "You are seated" in text(await other.press(club.ann, "Join"))


async def test_a_server_has_a_limit_of_slow_games_which_lets_people_join_those_it_has(club, monkeypatch):
    monkeypatch.setattr(table_limits, "MOST_SLOW_PER_SERVER", 1)
    table = await slow_lobby(club, 1)
    assert "limit of 1 slow games" in await club.at().told(club.bob, "crazy8 start", pace="slow")
    assert "You are seated" in text(await table.press(club.bob, "Join"))
    await slow_lobby(club, 1, channel=club.wire.channel(club.wire.guild()))


async def test_where_there_can_be_no_thread_it_says_why_and_opens_nothing(club):
    wire, full = club.wire, club.wire.guild()
    full.most_active_threads = 0
    own_thread = "needs a thread of its own"
    for channel, why in (
        (wire.dm(club.ann), own_thread),
        (wire.group_dm(club.ann, club.bob), own_thread),
        (wire.thread(wire.channel()), own_thread),
        (wire.channel(kind=ANNOUNCEMENTS), own_thread),
        (wire.channel(wire.guild(has_bot=False)), own_thread),
        (wire.channel(create_public_threads=False), "Create Public Threads"),
        (wire.channel(send_messages_in_threads=False), "Send Messages in Threads"),
        (wire.channel(full), "active threads"),
    ):
        place = club.at(channel)
        assert why in await place.told(club.ann, "crazy8 start", pace="slow")
        assert channel.messages == []
        assert "no unfinished table" in await place.told(club.ann, "crazy8 games")


async def test_a_live_table_is_never_put_in_a_slow_games_thread(club):
    slow = await slow_lobby(club, 1)
    await slow.leave(club.ann)
    await asyncio.sleep(20 * MINUTE)
    busy = await club.lobby([club.bob], channel=slow.channel.parent)
    await busy.follow(club.cat, "crazy8 start", "New table in a thread")
    assert "Cat" in Table(club, busy.channel.threads[1], []).text


async def test_a_deleted_thread_ends_its_game(club):
    table = await slow_game(club)
    club.wire.delete_channel(table.channel)
    await asyncio.sleep(5)
    assert "no unfinished table" in await club.at().told(club.bob, "crazy8 games")


async def test_being_forgotten_on_your_turn_leaves_no_byte_and_no_mention_and_the_rest_play_on(club):
    person = club.wire.person(NAMES[0])
    table = await slow_game(club, [club.ann, person, club.cat], length="three")
    await club.restart(HOUR)
    assert traces(club, person)
    await club.at().forget(person)
    assert traces(club, person) == []
    assert [nudge.mentions for nudge in table.nudges] == [{club.cat.id}]
    assert NAMES[0] not in table.text
