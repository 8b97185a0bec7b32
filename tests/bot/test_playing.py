"""A match from start to end, through the real bot."""

import pytest

from engine.events import Played, Turned
from tests.bot.harness import CARD

TWO_HANDS = ["4C QH 8S 9D 2H 3H 5H", "KS JS 7S 6S 5S 4S 3S"]
THREE_HANDS = ["4C QH 8S 9D 2H", "5C KS JS 7S 6S", "6C KD JD 7D 6D"]


async def test_one_command_and_one_tap_reach_the_first_card(room):
    ann = room.players[0]
    lobby = await ann.type("crazy8 start")
    assert not lobby.private
    assert "Classic · match to 100" in lobby
    assert "5 cards each" in lobby
    assert lobby.text.count("(AI: normal)") == 3

    hand = await ann.press("Deal", lobby)
    assert hand.private
    assert len(hand.cards + hand.wild) == 5
    assert "Your turn" in hand
    assert [seen.id for seen in room.public()] == [lobby.id]
    assert "Top card" in room.table()


async def test_only_what_is_legal_is_enabled(room):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    assert ann.screen.cards == ["4♣", "9♦", "2♥", "3♥", "5♥", "Q♥"]
    assert ann.screen.wild == ["8♠"]
    assert ann.screen.enabled == ["4♣", "Q♥", "Draw", "Hint", "More"]
    assert any(line.startswith("Top card Q♣") for line in ann.screen.text.splitlines())


async def test_a_move_is_one_request_and_the_recap_tells_the_reply(room):
    ann = await room.deal(hands=TWO_HANDS, starter="QC", stock="KD")
    before, asked = ann.screen, len(room.env.http_requests)
    hand = await ann.press("4♣")
    assert hand.id == before.id
    assert "Bolt 🤖 played 4♠" in hand
    assert "Top card 4♠" in room.table()
    paths = [request.path.split("/")[1] for request in room.env.http_requests[asked:]]
    assert paths == ["interactions", "webhooks"]


async def test_an_eight_and_its_suit_are_one_pick_from_a_menu_that_is_already_there(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    assert [
        (option["label"], option["description"].split()[4]) for option in ann.screen.menus[0]["options"]
    ] == [
        ("♣ clubs", "1"),
        ("♦ diamonds", "1"),
        ("♥ hearts", "4"),
        ("♠ spades", "0"),
    ]
    assert "Top card 8♠ · **♥ hearts called**" in await ann.pick("♥")
    assert ann.screen.menus == []
    assert "Ann played 8♠→♥" in bob.screen
    assert bob.screen.playable == []


async def test_a_suit_menu_never_repeats_the_values_of_an_earlier_one(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    first = ann.screen.menus[0]["options"]
    await ann.press("4♣")
    await bob.move()
    second = ann.screen.menus[0]["options"]
    assert {option["value"] for option in first}.isdisjoint(option["value"] for option in second)


async def test_others_learn_of_a_draw_only_when_the_turn_ends(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC", stock="KD")
    before = room.table().parts, bob.screen.parts
    await room.wait(5)
    hand = await ann.press("Draw")
    assert "You drew K♦" in hand
    assert hand.enabled == ["4♣", "Q♥", "Pass", "Hint", "More"]
    assert (room.table().parts, bob.screen.parts) == before
    await ann.press("Pass")
    assert "Ann drew 1 · 8 cards" in bob.screen


async def test_a_chosen_pass_looks_exactly_like_a_forced_one(room):
    seen = []
    for anns in ("4C 2H 3H 5H 6H 7H 9H", "4H 2H 3H 5H 6H 7H 9H"):
        ann, bob = await room.deal(2, hands=[anns, TWO_HANDS[1]], starter="QC", stock="KD")
        if "Pass" in (await ann.press("Draw")).enabled:
            await ann.press("Pass")
        game = await room.game()
        shown = repr((room.table().parts, bob.screen.parts))
        seen.append(
            shown.replace(str(game.table.id), "").replace(str(round(game.table.phase.clock.ends_at)), "")
        )
        await ann.end()
    assert seen[0] == seen[1]


async def test_in_bicycle_one_tap_draws_until_a_card_fits(room):
    ann = await room.deal(
        hands=["2H 3H 4H 5H 6H", "KS JS 7S 6S 5S"], starter="QC", stock="2D 3D 9C 4D", rules="bicycle"
    )
    hand = await ann.press("Draw")
    assert "You drew 2♦ 3♦ 9♣" in hand
    assert hand.enabled == ["9♣", "Draw", "Hint", "More"]
    assert "You drew 2♦ 3♦ 9♣ 4♦" in await ann.press("Draw")


async def test_a_hand_of_any_size_can_be_read_and_played(room):
    ann = await room.deal(hands=["2C 3H 4H 5H 6H", "KS JS 7S 6S 5S"], starter="QC", rules="bicycle")
    while "Draw" in ann.screen.enabled:
        hand = await ann.press("Draw")
        view = (await room.game()).view_for(room.person(ann))
        held = sorted(card.label for card in view.hand)
        assert {*hand.playable, *hand.wild} == {move.card.label for move in view.legal if move.card}
        if len(held) <= 20:
            assert sorted(hand.cards + hand.wild) == held
        else:
            assert held in [sorted(line.split()) for line in hand.text.splitlines()]
    assert len(held) == 46
    assert "Top card" in await ann.press("2♣")


async def test_twins_from_two_packs_are_both_buttons(room):
    hands = ["4C 4C 8S 8S 2H", *(f"{rank}C {rank}D {rank}H {rank}S {rank}S" for rank in "35679")]
    ann = await room.deal(hands=hands, starter="QC")
    assert "two packs" in room.table()
    assert (ann.screen.playable, ann.screen.wild) == (["4♣", "4♣"], ["8♠", "8♠"])
    assert (await ann.press("4♣")).cards.count("4♣") == 1


async def test_a_finished_deal_has_every_hand_and_the_sums_behind_a_button(room):
    ann, bob = await room.deal(
        2,
        hands=["QD QH QS 2S 2H AH AS", "8D KC 3D 4D 5D 6D 7D"],
        starter="QC",
        stock="AC 7C 9C 10C",
        power_cards=True,
        choose=["Points to win: 250"],
    )
    for card in ("Q♦", "Q♥", "Q♠", "2♠", "2♥", "A♥", "A♠"):
        await ann.press(card)
    for screen in (ann.screen, bob.screen, room.table()):
        assert "Ann wins the deal" in screen
        assert "Points for Ann: **112**" in screen
        assert "Next deal" in screen.enabled
    result, sums = (
        room.table(),
        "A♣ 7♣ 9♣ 10♣ K♣ 3♦ 4♦ 5♦ 6♦ 7♦ 8♦\n-# 1 + 7 + 9 + 10 + 10 + 3 + 4 + 5 + 6 + 7 + 50 = 112",
    )
    assert "+" not in result
    assert sums in await room.players[2].press("Details", result)
    assert "Deal 1: Ann +112" in await bob.type("score")


async def test_the_next_deal_waits_for_everyone_or_twenty_seconds(room):
    ann, bob = await room.deal(2, seats=2, choose=["Points to win: 500"])
    await room.play_out(ann, bob, until="Next deal")
    assert "Waiting for Bob" in await ann.press("Next deal")
    assert "Top card" in await bob.press_table("Next deal")
    assert "Top card" in ann.screen

    await room.play_out(ann, bob, until="Next deal")
    await ann.press("Next deal")
    await room.wait(19)
    assert "deal 2" in room.table()
    await room.wait(2)
    assert "deal 3" in room.table()
    assert "Top card" in bob.screen


@pytest.mark.parametrize(
    ("people", "options"),
    [
        (1, {}),
        (1, {"rules": "bicycle", "seats": 2, "ai": "easy"}),
        (3, {"power_cards": True}),
        (3, {"rules": "bicycle", "seats": 8}),
    ],
)
async def test_a_whole_match_shows_no_card_to_anyone_who_may_not_see_it(room, people, options):
    await room.deal(people, choose=["Points to win: 50"], **options)
    players = room.players[:people]

    async def check():
        game = await room.game()
        deal = game.match.deal
        public = {event.card for event in deal.history if isinstance(event, Played | Turned)}
        public |= {card for hand in (deal.hands if deal.outcome else ()) for card in hand}
        for seen, own in [
            (room.table(), ()),
            *((p.screen, game.view_for(room.person(p)).hand) for p in players),
        ]:
            allowed = {*public, *own}
            assert set(CARD.findall(repr(seen.parts))) <= {card.label for card in allowed}
            in_ids = {word for part in seen.parts for word in part.get("custom_id", "").split(":")}
            assert not in_ids & {
                card.code for hand in (*deal.hands, deal.stock) for card in hand if card not in allowed
            }

    await room.play_out(*players, after_each=check)
    assert len(room.public()) == 1
    assert "wins the match" in room.table()
    score = await room.players[3].type("score")
    assert "wins the match" in score
    assert score.text.count("\nDeal ") == len((await room.game()).match.gains)


async def test_a_rematch_alone_deals_at_once_and_keeps_the_result_on_show(room):
    ann = await room.deal(length="single", rules="bicycle", seats=3)
    await room.play_out(ann)
    hand = await ann.press("Rematch")
    assert len(hand.cards + hand.wild) == 5
    result, table = room.public()
    assert "Rematch" in result.labels
    assert "Top card" in table
    assert "Bicycle · single deal" in table


async def test_a_rematch_with_others_opens_one_lobby_for_all_who_press(room):
    ann, bob = await room.deal(2, length="single")
    await room.play_out(ann, bob)
    result = room.table()
    await bob.press("Rematch", result)
    await ann.press("Rematch", result)
    await room.wait(10)
    assert "1. **Bob** (host)\n2. **Ann**" in room.table()
    assert [seen.id for seen in room.public()][:-1] == [result.id]
    assert "single deal" in await room.players[2].type("score")
    assert "no seat" in await room.players[2].press("Rematch", result)


async def test_a_hint_is_private_names_the_move_and_highlights_it(room):
    ann, bob = await room.deal(2, hands=["4C 2H 3H 5H 6H 7H 9H", TWO_HANDS[1]], starter="QD", stock="KD")
    for hand in (await ann.press("Hint"), await ann.type("hint")):
        assert hand.private
        assert "Hint: draw" in hand
        assert [button["label"] for button in hand.buttons if button["style"] == 3] == ["Draw"]
    assert "not your turn" in await bob.type("hint")
    assert "no seat" in await room.players[2].type("hint")


async def test_buttons_from_before_a_restart_work_after_it(room):
    ann, bob, cat = await room.deal(3, hands=THREE_HANDS, starter="QC")
    await ann.press("4♣")
    before = (await room.game()).match
    await room.world.restart()
    assert (await room.game()).match == before
    assert "Top card 5♣" in await bob.press("5♣")
    assert "Top card 5♣" in room.table()
    # Cat's hand is from before the restart, so it cannot tell her that it is her turn.
    _, nudge = room.public()
    assert f"<@{cat.id}>" in nudge


async def test_a_stale_hand_plays_nothing_even_if_the_card_would_fit(room):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    old = ann.screen
    await room.world.restart()
    await ann.press_table("My hand")
    await ann.press("4♣")
    before = (await room.game()).match
    hand = await ann.pick("♥", old)
    assert "out of date" in hand
    assert "Top card 4♠" in hand
    assert (await room.game()).match == before


async def test_each_channel_and_thread_has_its_own_table(room):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    busy = await ann.type("crazy8 start", rules="bicycle")
    assert busy.private
    assert "ready in" in await ann.press("New table in a thread")
    (thread,) = room.world.channel.threads
    assert "Bicycle" in room.table(thread)
    assert "Top card" in await ann.at(thread).press_table("Deal")
    assert "Top card Q♣" in await ann.press_table("My hand")
    assert "New table in a thread" not in (await ann.at(thread).type("crazy8 start")).labels


async def test_the_rules_screen_explains_this_table(room):
    ann = room.players[0]
    assert "/crazy8 start" in await ann.type("crazy8 rules")
    await ann.type("crazy8 start", rules="bicycle")
    for rules in (await ann.type("crazy8 rules"), await ann.press_table("Rules")):
        assert rules.private
        assert "never refilled" in rules
        assert "skips" not in rules


async def test_a_practice_deal_teaches_one_rule_a_turn_and_scores_nothing(room):
    ann = await room.deal(
        hands=["4C 2H 3H 5H 6H 7H 9H", TWO_HANDS[1]],
        starter="QC",
        stock="8D KD",
        choose=["Practice deal: on"],
    )
    assert "💡 Be the first" in ann.screen
    assert "💡 You may draw one card" in await ann.press("4♣")
    hand = await ann.press("Draw")
    assert "💡 8 **wild** · It always fits" in hand
    assert "Be the first" not in hand
    await room.play_out(ann, until="Next deal")
    assert "Practice scores nothing" in ann.screen
    assert "💡" not in await ann.press("Next deal")
    assert "deal 1" in room.table()
    assert (await room.game()).match.scores == (0, 0)


async def test_only_a_first_hand_says_what_to_do(room):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    assert "tap a lit card" in ann.screen
    assert "tap a lit card" not in await ann.press("4♣")
    await ann.end()
    assert "tap a lit card" not in (await room.deal()).screen


async def test_an_unexpected_error_is_logged_and_answered(room, monkeypatch, caplog):
    ann = await room.deal(hands=TWO_HANDS, starter="QC")
    hand = ann.screen
    room.faults_expected = True
    with monkeypatch.context() as patch:
        patch.setattr("bot.model.transitions.play.automatic_step", lambda *_: 1 / 0)
        answer = await ann.press("4♣")
    assert "Something went wrong" in answer
    assert "ZeroDivisionError" in caplog.text
    assert "Top card 4♠" in await ann.press("4♣", hand)
