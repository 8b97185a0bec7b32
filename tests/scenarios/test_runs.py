"""Several of a rank, and the other turns that house rules bring: answers, playing again and huge hands."""

import asyncio
from collections import Counter

from engine.cards import card_codes
from engine.presets import PRESETS
from tests.scenarios.club import MINUTE
from tests.scenarios.reading import cards, enabled, labels, text, turn_ends

HANDS = ["5C 5D 5H 9C 10S QS 3S", "3D 4D 6D 7D 9D 10D JH"]


async def switch(club, hands=HANDS):
    table = await club.lobby(len(hands), rules="switch")
    return await table.deal_these(hands, "QC", "3H 4H 6H 7H")


async def test_a_card_is_one_tap_and_done_is_offered_only_while_another_could_follow(club):
    table = await switch(club)
    assert "Done" not in labels(table.hand(club.ann))
    for card, left in (("5♣", ["5♦", "5♥"]), ("5♥", ["5♦"])):
        assert enabled(await table.play(club.ann, card)) == [*left, "Done", "Hint", "More"]
    assert "Bob's turn" in text(await table.play(club.ann, "5♦"))
    assert "Ann played 5♣ 5♥ 5♦" in table.text
    assert "Top card 5♦" in table.text
    assert "Ann's turn" in text(await table.play(club.bob, "3♦"))


async def test_nobody_else_sees_anything_of_a_run_until_it_is_done(club):
    table = await switch(club)

    async def others_see():
        asked = [
            await table.press(club.bob, "My hand"),
            await table.press(club.bob, "More", table.hand(club.bob)),
        ]
        return [(each.text, each.buttons) for each in (*asked, table.message)]

    before, written = await others_see(), []
    club.wire.on_write.append(written.append)
    await table.play(club.ann, "5♣", "5♦")
    assert {write.message.viewer for write in written} == {club.ann}
    assert await others_see() == before
    await table.play(club.ann, "Done")
    assert "Ann played 5♣ 5♦ · 5 cards" in text(table.hand(club.bob))
    assert "5♥" in cards(table.hand(club.ann))


async def test_a_repeated_tap_or_a_button_from_before_the_run_plays_nothing(club):
    table = await switch(club)
    old = table.hand(club.ann).copy()
    during = (await table.play(club.ann, "5♣")).copy()
    for label in ("5♣", "9♣", "Draw"):
        assert "out of date" in text(await table.press(club.ann, label, old))
    other_rank = during.button("9♣").custom_id
    assert "same rank" in text(await club.ann.click(during, custom_id=other_rank).reply())
    await table.play(club.ann, "Done")
    assert "out of date" in text(await table.press(club.ann, "Done", during))
    assert await table.hand_sizes() == [6, 7]


async def test_an_open_run_outlives_a_restart(club):
    table = await switch(club)
    await table.play(club.ann, "5♣")
    await club.restart(down_for=MINUTE)
    assert "Top card Q♣" in table.text
    await table.play(club.ann, "5♥", "Done")
    assert "Ann played 5♣ 5♥" in table.text


async def test_a_run_that_is_left_open_is_ended_when_the_turn_runs_out(club):
    table = await switch(club)
    ends = turn_ends(table.message)
    assert turn_ends(await table.play(club.ann, "5♣")) == ends
    await asyncio.sleep(ends - club.wire.now() + 3)
    assert table.on_turn is club.bob
    assert "Ann played 5♣" in table.text


async def test_a_run_of_skips_passes_over_that_many_seats_and_each_is_told(club):
    others = ["3D 4D 6D 7D 9D 10D QD", "3C 4C 6C 7C 9C 10C 5C", "4S 5S 6S 7S 9S 10S 5D"]
    table = await switch(club, ["8C 8D 5H 9H 10H QS 3S", *others])
    await table.play(club.ann, "8♣ skip", "8♦ skip")
    assert table.on_turn is club.dan
    assert all("Ann skipped you" in text(table.hand(each)) for each in (club.bob, club.cat))


async def test_whoever_owes_a_draw_is_offered_only_the_answers_and_the_draw(club):
    table = await switch(club, ["JC 5D 5H 9C 10S QS 3S", "2D 3C AC 7D 9D 10D JH"])
    await table.play(club.ann, "J♣ +5")
    assert "Bob must answer or draw 5 cards" in table.text
    assert enabled(table.hand(club.bob)) == ["2♦ +2", "J♥ cancel", "Draw", "Hint", "More"]
    assert table.hand(club.bob).selects == []
    await table.play(club.bob, "J♥")
    assert "Top card J♥ · hearts or J" in table.text
    assert await table.hand_sizes() == [6, 6]


async def test_a_card_that_plays_again_says_so_and_does_not_go_out(club):
    table = await club.lobby(2, "Cards each: 3", rules="huit-americain")
    await table.deal_these(["10C 10D 10H", "3S 4S 5S"], "QC", "KS")
    assert "Play again" in text(await table.play(club.ann, "10♣ again"))
    assert "cannot go out: you drew K♠" in text(await table.play(club.ann, "Last card", "10♦", "10♥"))
    assert table.on_turn is club.bob


async def joker_comes_round_to_bob(table, ann, bob):
    """Ann's sevens bring Bob twenty cards, and whoever is next plays a joker that nobody follows."""
    await table.play(ann, "7♣", "7♦", "7♥", "7♠")
    await table.play(bob, "Draw")
    await table.play(table.on_turn, "Joker")
    while table.on_turn is not bob or "to draw" in table.text:
        lit = enabled(table.hand(table.on_turn))
        await table.play(table.on_turn, next(each for each in ("Done", "Draw", "Pass") if each in lit))
    return table.hand(bob)


def offered(hand):
    """The cards in its menus, but for the wild ones."""
    menus = [menu for menu in hand.selects if menu.placeholder.startswith("Play a card")]
    return [label.split()[0] for menu in menus for label in menu.options]


async def test_a_huge_hand_on_a_joker_can_play_any_of_its_cards(club):
    table = await club.lobby(2, "7: draw 5", "Several of a rank: on", rules="pesten")
    ann = "7C 7D 7H 7S JK 3C 4C"
    rest = [code for code in card_codes(PRESETS["pesten"].pack).split() if code not in ann.split()]
    await table.deal_these(
        [ann, " ".join(rest[:7])], "QC", " ".join(code for code in rest[7:] if code != "QC")
    )
    hand = await joker_comes_round_to_bob(table, club.ann, club.bob)
    held = [card.label for card in (await table.game()).match.deal.hands[1]]
    assert offered(hand) == [label for label in held if label[0] != "J"]
    assert len(offered(hand)) > 25
    assert "wild" in hand.selects[-1].placeholder
    old, last = hand.copy(), offered(hand)[-1]
    assert f"Top card {last}" in text(await table.pick(club.bob, last, hand))
    assert "out of date" in text(await table.pick(club.bob, offered(old)[0], old))


async def test_with_three_packs_a_huge_hand_offers_each_card_once_and_plays_one_of_its_twins(club):
    people = [*club.people, club.wire.person("Gus"), club.wire.person("Hal")]
    changes = ("7: draw 5", "Several of a rank: on", "Jokers: on", "Cards each: 10")
    table = await club.lobby(people, *changes, rules="mau-mau")
    assert "three packs" in table.text
    plain = [rank + suit for rank in ("9", "10", "Q", "K", "A", "8") for suit in "CDHS"]
    bob, sevens = plain + plain[:6], ["7C", "7D", "7H", "7S"]
    rest = [
        *(Counter(plain * 3) - Counter([*bob, "QC"])).elements(),
        *sevens * 2,
        *["JC", "JD", "JH", "JS"] * 3,
    ]
    rest[6:6] = ["JK"] * 6
    hands = [sevens + rest[:6], bob[:10], *(rest[start : start + 10] for start in range(6, 66, 10))]
    await table.deal_these([" ".join(hand) for hand in hands], "QC", " ".join(bob[10:]))
    hand = await joker_comes_round_to_bob(table, club.ann, club.bob)
    assert len(offered(hand)) == len(set(offered(hand))) == len(plain)
    await table.pick(club.bob, "9♣", hand)
    assert set(cards(table.hand(club.bob))) == {"9♣", "9♦", "9♥", "9♠"}
    await table.play(club.bob, "Done")
    assert (await table.hand_sizes())[1] == 29


async def test_a_wild_card_of_another_rank_stays_on_the_hand_during_a_run(club):
    table = await club.lobby(2, "Queen of spades: wild", "Cards each: 4", rules="switch")
    await table.deal_these(["QH QS AD 5C", "3S 4S 5S 6S"], "9H", "KS")
    hand = await table.play(club.ann, "Q♥")
    assert hand.selects[-1].placeholder.startswith("Q♠ wild")
    assert "A♦ wild" in labels(hand)
    assert "A♦ wild" not in enabled(hand)


async def test_turns_played_in_a_row_are_told_together(club):
    table = await club.lobby(2, "Cards each: 4", rules="pesten")
    await table.deal_these(["7C 7H 3S 4S", "3D 4D 5D 6D"], "QC", "KS")
    await table.play(club.ann, "7♣", "7♥", "Draw")
    assert "Ann played 7♣ 7♥, drew 1" in text(await table.press(club.bob, "My hand"))
