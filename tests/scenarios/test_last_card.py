"""Last card and Catch."""

import asyncio
from random import Random

import pytest
from msgspec.structs import replace

from bot.model.options import Level
from bot.model.transitions import play
from engine.ai.alertness import SHARP, Alertness
from engine.cards import parse_card
from engine.events import CalledLast, Caught, Turned
from engine.moves import parse_move
from tests.engine.arrange import arranged
from tests.scenarios.club import MINUTE
from tests.scenarios.reading import enabled, labels, text, turn_ends
from tests.scenarios.table import AN_EDIT
from tests.wire.crowd import table_id
from tools.sittings import NOW, Sitting

HANDS = ["3C 4C KH", "5C 6C 9D", "7C 9C 10D"]
TOO_LATE, NOTHING_TO_CALL, STALE = "nobody to catch", "no last card to announce", "out of date"
MOMENT = 5


async def on_two_cards(club, people=3):
    """Ann is on turn with 4♣ and K♥, and nobody else has played."""
    table = await club.lobby(people, "Cards each: 3", "Last card: penalty 2")
    await table.deal_these(HANDS[:people], "QC", "2S 3S 4S 5S 6S 7S 9S 10S JS QS")
    await table.play(club.ann, "3♣")
    for person in table.people[1:]:
        await table.play(person, "Draw", "Pass")
    return table


async def forgotten(club, people=3):
    table = await on_two_cards(club, people)
    await table.play(club.ann, "4♣")
    return table


async def shouts(table):
    return [
        event for event in (await table.game()).match.deal.history if isinstance(event, CalledLast | Caught)
    ]


async def test_one_tap_announces_it_to_all_and_then_nobody_can_catch(club):
    table = await on_two_cards(club)
    assert "Last card" not in labels(table.hand(club.bob))
    hand = table.hand(club.ann).copy()
    ends = turn_ends(hand)
    assert "Last card ✓" in labels(await table.play(club.ann, "Last card"))
    assert "Ann: last card!" in table.text
    assert turn_ends(table.message) == ends
    await table.press(club.ann, "4♣", hand)
    assert "Catch" not in labels(table.hand(club.bob))
    assert await table.hand_sizes() == [1, 4, 4]


async def test_two_taps_of_last_card_announce_it_once_and_meet_no_refusal(club):
    table = await on_two_cards(club)
    for sent in [club.ann.click(table.hand(club.ann), "Last card") for _ in range(2)]:
        assert "⚠️" not in (await sent.reply()).text
    assert await shouts(table) == [CalledLast(0)]


async def test_one_tap_catches_whoever_forgot_and_everyone_is_told(club):
    table = await forgotten(club)
    assert "Catch" not in labels(table.hand(club.ann))
    assert all("Ann forgot Last card" in text(table.hand(each)) for each in (club.bob, club.cat))
    await table.play(club.cat, "Catch")
    assert await table.hand_sizes() == [3, 4, 4]
    assert "Cat caught Ann: +2" in table.text
    assert "Cat caught you: 4♠ 5♠" in text(table.hand(club.ann))
    assert all("Catch" not in labels(table.hand(each)) for each in table.people)


@pytest.mark.parametrize("catchers", [(1, 2), (2, 2)], ids=["two people", "two taps"])
async def test_two_catches_at_once_cost_the_penalty_once(club, catchers):
    table = await forgotten(club)
    people = [table.people[seat] for seat in catchers]
    sent = [person.click(table.hand(person), "Catch") for person in people]
    await asyncio.gather(*(each.reply() for each in sent))
    assert await shouts(table) == [Caught(0, 2, catchers[0])]
    assert await table.hand_sizes() == [3, 4, 4]


@pytest.mark.parametrize("first", ["Last card", "Catch"])
async def test_a_late_call_and_a_catch_are_decided_by_which_came_first_not_by_a_stale_screen(club, first):
    table = await forgotten(club)
    presses = [
        (club.ann, "Last card", table.hand(club.ann).copy()),
        (club.cat, "Catch", table.hand(club.cat).copy()),
    ]
    for press in presses if first == "Last card" else presses[::-1]:
        answer = await table.press(*press)
    assert (TOO_LATE if first == "Last card" else NOTHING_TO_CALL) in text(answer)
    assert await shouts(table) == [CalledLast(0) if first == "Last card" else Caught(0, 2, 2)]


@pytest.mark.parametrize("shout", ["Last card", "Catch"])
async def test_a_shout_leaves_the_buttons_and_the_clock_of_the_seat_on_turn_as_they_were(club, shout):
    table = await forgotten(club)
    old = table.hand(club.bob).copy()
    await table.play(club.ann if shout == "Last card" else club.cat, shout)
    assert turn_ends(table.hand(club.bob)) == turn_ends(old)
    assert "Top card 5♣" in text(await table.press(club.bob, "5♣", old))


async def test_a_catch_lasts_while_others_move_and_the_caught_seat_still_has_its_turn(club):
    table = await forgotten(club)
    old = table.hand(club.cat).copy()
    await table.play(club.bob, "5♣")
    await table.play(club.cat, "7♣")
    on_turn = table.hand(club.ann).copy()
    await table.press(club.cat, "Catch", old)
    assert "Cat caught you" in text(table.hand(club.ann))
    assert "⚠️" not in text(await table.press(club.ann, "Draw", on_turn))
    assert (await table.hand_sizes())[0] == 4


async def test_the_chance_ends_with_the_seats_next_move_and_old_buttons_do_not_serve_the_next_time(club):
    table = await club.lobby(2, "Cards each: 3", "Last card: penalty 2")
    await table.deal_these(HANDS[:2], "QC", "2S 3S JC 5S 6S")
    await table.play(club.ann, "3♣")
    await table.play(club.bob, "Draw", "Pass")
    old_call = (await table.play(club.ann, "4♣")).copy()
    old_catch = (await table.play(club.bob, "Draw", "Pass")).copy()
    await table.play(club.ann, "Draw", "Pass")
    assert TOO_LATE in text(await table.press(club.bob, "Catch", old_catch))
    await table.play(club.bob, "5♣")
    await table.play(club.ann, "J♣")
    assert STALE in text(await table.press(club.bob, "Catch", old_catch))
    assert STALE in text(await table.press(club.ann, "Last card", old_call))
    assert await shouts(table) == []
    await table.play(club.bob, "Catch")
    assert await shouts(table) == [Caught(0, 2, 1)]


async def test_a_last_wild_card_that_is_caught_first_must_then_call_a_suit(club):
    table = await club.lobby(2, "Cards each: 3", "Last card: penalty 2")
    await table.deal_these(["3C 4C 8H", "5C 6C 9D"], "QC", "2S 3S 4S")
    await table.play(club.ann, "3♣")
    await table.play(club.bob, "Draw", "Pass")
    await table.play(club.ann, "4♣")
    await table.play(club.bob, "5♣")
    old = table.hand(club.ann).copy()
    await table.play(club.bob, "Catch")
    assert "must call a suit" in text(await table.press(club.ann, "8♥", old))
    assert "spades called" in text(await table.play(club.ann, "♠"))


async def test_a_call_lapses_when_the_hand_grows(club):
    table = await on_two_cards(club, 2)
    await table.play(club.ann, "Last card", "Draw", "4♣")
    await table.play(club.bob, "5♣")
    assert "📣" not in table.text
    assert "Last card" in enabled(table.hand(club.ann))


async def test_no_forged_or_borrowed_shout_changes_anything(club):
    table = await forgotten(club)
    at, before = table_id(table.message), (await table.game()).match
    catch = table.hand(club.bob).button("Catch").custom_id
    move = table.hand(club.bob).button("5♣").custom_id
    for person, custom_id, said in [
        (club.dan, catch, "no seat"),
        (club.bob, f"c8:catch:{at}:2:1.1", STALE),
        (club.bob, f"c8:catch:{at}:0:2.0", STALE),
        (club.bob, f"c8:last:{at}:1:1.1", NOTHING_TO_CALL),
        (club.bob, f"c8:catch:{at}:7:1.0", "does not belong"),
        (club.bob, f"c8:catch:{at}:-1:1.0", "does not belong"),
        (club.bob, f"c8:catch:{at}:0", "does not belong"),
        (club.bob, move.replace("5C", "2catch0"), "does not belong"),
        (club.bob, move.replace("5C", "last0"), "does not belong"),
    ]:
        assert said in text(await person.click(table.message, custom_id=custom_id).private_reply()), custom_id
    assert (await table.game()).match == before


async def test_rules_without_the_call_have_neither_button(club):
    table = await club.lobby(2, "Cards each: 3")
    await table.deal_these(["3C 4C KH", "5C 6C 9D"], "QC")
    for person, card in ((club.ann, "3♣"), (club.bob, "5♣"), (club.ann, "4♣")):
        await table.play(person, card)
        assert not {"Last card", "Catch"} & {
            label for each in table.people for label in labels(table.hand(each))
        }


async def test_someone_who_has_left_catches_nobody(club):
    table = await forgotten(club)
    old = table.hand(club.cat).copy()
    await table.leave(club.cat)
    assert "the AI has your seat" in text(await table.press(club.cat, "Catch", old))
    assert await shouts(table) == []


@pytest.mark.parametrize(
    ("seat", "shout", "heard"), [(0, "Last card", CalledLast(0)), (1, "Catch", Caught(0, 2, 1))]
)
async def test_the_buttons_and_what_they_did_outlive_a_restart(club, seat, shout, heard):
    table = await forgotten(club, 2)
    await club.restart(down_for=MINUTE)
    await table.play(table.people[seat], shout)
    await club.restart()
    assert await shouts(table) == [heard]


async def watched_by_the_ai(club, monkeypatch):
    """Ann has just gone down to one card in silence, beside Bob and an AI that never misses it."""
    monkeypatch.setattr(play, "alertness_of", lambda level: SHARP)
    table = await club.lobby(2, "Cards each: 3", "Last card: penalty 2", seats=3)
    await table.deal_these(["3C 4C KH", "5C 6C 9D", "7D 9H 10D"], "QC", "2S JS QS KS AS")
    await table.play(club.ann, "3♣")
    await table.play(club.bob, "Draw", "Pass")
    await table.play(club.ann, "4♣")
    return table


async def test_the_ai_leaves_a_person_a_moment_and_then_catches_them(club, monkeypatch):
    table = await watched_by_the_ai(club, monkeypatch)
    await asyncio.sleep(MOMENT - AN_EDIT - 0.5)
    assert await shouts(table) == []
    old = table.hand(club.bob).copy()
    await asyncio.sleep(2)
    assert await shouts(table) == [Caught(0, 2, 2)]
    assert "caught you" in text(table.hand(club.ann))
    assert "Top card 5♣" in text(await table.press(club.bob, "5♣", old))


@pytest.mark.parametrize(
    ("seat", "shout", "heard"), [(0, "Last card", CalledLast(0)), (1, "Catch", Caught(0, 2, 1))]
)
async def test_a_person_can_get_in_before_the_ai(club, monkeypatch, seat, shout, heard):
    table = await watched_by_the_ai(club, monkeypatch)
    await table.play(table.people[seat], shout)
    await asyncio.sleep(2 * MOMENT)
    assert await shouts(table) == [heard]


async def test_the_ai_catches_nobody_during_a_pause(club, monkeypatch):
    table = await watched_by_the_ai(club, monkeypatch)
    await table.press(club.bob, "Pause")
    await asyncio.sleep(MINUTE)
    await table.play(club.ann, "Last card")
    assert await shouts(table) == [CalledLast(0)]


async def test_time_that_the_bot_was_down_does_not_use_up_the_moment(club, monkeypatch):
    table = await watched_by_the_ai(club, monkeypatch)
    await club.restart(down_for=MINUTE)
    await table.play(club.ann, "Last card")
    assert await shouts(table) == [CalledLast(0)]


async def test_a_person_catches_an_ai_that_forgot(club, monkeypatch):
    monkeypatch.setattr(play, "alertness_of", lambda level: Alertness(calls=0, catches=0))
    table = await club.lobby(1, "Cards each: 3", "Last card: penalty 3")
    await table.deal_these(["3H 4H KH", "5C 6C 9D"], "QC", "2S JS")
    await table.play(club.ann, "Draw", "Draw", "Catch")
    assert await table.hand_sizes() == [5, 4]


def test_the_ai_forgets_less_and_catches_more_at_a_higher_level():
    def rates(level):
        chance, called, watched = Random(1), 0, 0
        start = Sitting(seats=2, ai=level, last_card=2).deal().game
        dealt = {"rules": start.match.terms.rules, "history": (Turned(parse_card("QC"), ()),)}
        for _ in range(200):
            ais = replace(start, match=arranged(["3H 4H", "5C 8D"], "QC", "2S JS", turn=1, **dealt))
            called += 1 in play.automatic_step(ais, NOW, chance).match.deal.last_calls
            own = replace(start, match=arranged(["3C 4H", "5D 9D"], "QC", "2S JS", **dealt))
            moved = play.move(own, start.table.people[0], "1.0.0", parse_move("3C"), NOW, chance)
            watched += len(moved.table.watches)
        return called, watched

    (easy_calls, easy_catches), (calls, catches) = rates(Level.EASY), rates(Level.NORMAL)
    assert 0 < easy_calls < calls - 20 < 180
    assert 0 < easy_catches < catches - 20
    assert rates(Level.EXPERT) == (200, 200)
