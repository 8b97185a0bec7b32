"""What a hand tells its reader, and where its controls stand."""

import re
from itertools import islice

import pytest

from bot.i18n import language
from bot.ui.components import Menu, Row
from bot.ui.formatter import Formatter
from bot.ui.hand import hand_screen
from bot.ui.recap import after_last_turn
from engine.events import Penalised, Skipped
from tests.bot.harness import CARD
from tools.gallery import gallery
from tools.sittings import Sitting

TEXT = Formatter(language("en"), {})
TWO_HANDS = ["4C QH 8S 9D 2H 3H 5H", "KS JS 7S 6S 5S 4S 3S"]


def every_turn(seats, seeds, **options):
    for seed in seeds:
        sitting = Sitting(1 + seed % seats, seed, seats=seats, **options).deal()
        while sitting.public.outcome is None:
            yield sitting
            sitting.step()


async def test_it_says_whose_turn_then_what_to_follow_then_what_happened(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    await ann.press("4♣")
    assert [line for line in bob.screen.text.splitlines() if "Turn ends" not in line][:3] == [
        "## Your turn",
        "Top card 4♣ · clubs or 4",
        "-# Ann played 4♣ · 6 cards",
    ]
    assert ann.screen.text.startswith("## Bob's turn\nTop card 4♣")


@pytest.mark.parametrize("pictures", [False, True])
async def test_every_card_names_its_suit_whether_lit_or_just_drawn(room, pictures):
    ann, _ = await room.deal(
        2, hands=["4C QH 8S 9D 2H", "5C KS JS 7S 6S", "6C KD JD 7D 6D"], starter="QC", stock="9S"
    )
    hand = await ann.press("Draw")
    assert hand.cards + hand.wild == ["4♣", "9♦", "2♥", "Q♥", "9♠", "8♠"]
    names = [(button.get("emoji") or {}).get("name", "") for button in hand.buttons[:5]]
    spoken = ["4_of_clubs", "9_of_diamonds", "2_of_hearts", "queen_of_hearts"] if pictures else [""] * 4
    assert [name[3:-5] for name in names[:4]] == spoken
    assert names[4] == "✨"
    assert (await ann.press("Pass")).cards[-2:] == ["9♠", "8♠"]


def test_no_screen_leaves_a_black_suit_to_be_drawn_as_an_emoji():
    shown = {name: repr(screen) for name, screen, _ in gallery(TEXT)}
    assert sum("♠" in text for text in shown.values()) > 10
    assert [name for name, text in shown.items() if re.search("[♣♠](?!\ufe0e)", text)] == []


@pytest.mark.parametrize("seats", [2, 4, 8])
@pytest.mark.parametrize("stacking", [False, True])
def test_nothing_that_was_done_to_the_reader_is_left_out(seats, stacking):
    hits = 0
    for sitting in every_turn(seats, range(1, 40), power_cards=True, stacking=stacking):
        view = sitting.view
        [text] = hand_screen(sitting.table, view, TEXT)[0].parts
        since = view.public.history[after_last_turn(view.public.history, view.seat) :]
        taken = sum(
            event.count for event in since if isinstance(event, Penalised) and event.seat == view.seat
        )
        told = re.findall(r"made you draw (?:(\d+) card|`(.*)`)", text)
        assert taken == sum(int(count or len(CARD.findall(cards))) for count, cards in told)
        assert ("skipped you" in text) == (Skipped(view.seat) in since)
        hits += taken > 0
    assert hits > 5


async def test_a_draw_and_a_penalty_after_it_are_told_apart(room):
    ann, bob = await room.deal(
        2,
        hands=["3H 4H 5H 6H 7H 9H JH", "2C 2S KS JS 7S 6S 5S"],
        starter="QC",
        stock="4D 5D 6D 7D 9D",
        power_cards=True,
    )
    await ann.press("Draw")
    await bob.press("2♣")
    await bob.press("2♠")
    assert "Last turn you drew 4♦\n-# 💥 **Bob made you draw 5♦ 6♦ 7♦ 9♦**" in ann.screen


async def test_alone_a_draw_that_did_not_fit_is_plainly_last_turns(room):
    ann = await room.deal(hands=["3H 4H 5H 6H 7H 9H JH", "KC 2S KS JS 7S 6S 5S"], starter="QC", stock="4D")
    hand = await ann.press("Draw")
    assert "Last turn you drew 4♦" in hand
    assert "Bolt 🤖 played K♣" in hand
    assert "You drew" not in hand


async def test_what_was_done_to_someone_whose_time_ran_out_waits_for_them(room):
    ann, bob = await room.deal(
        2, hands=["QC 3C 4C 5H 6H 7H 9H", "9C KS JS 7S 6S 5S 4S"], starter="KC", power_cards=True
    )
    await ann.press("Q♣")
    await ann.press("3♣")
    await room.wait(61)
    await ann.press("4♣")
    hand = await bob.press_table("My hand")
    assert "Your time ran out" in hand
    assert "Ann skipped you" in hand
    await bob.move()
    assert "skipped you" not in bob.screen
    assert "ran out" not in bob.screen


def places(screen):
    """From the bottom, each row's labels, with the wild cards' row as one thing."""
    rows = [block for block in screen if isinstance(block, Row | Menu)]
    labels = [["8"] if isinstance(row, Menu) else [button.label for button in row.buttons] for row in rows]
    return ["wild" if all(label.startswith("8") for label in row) else row for row in labels]


@pytest.mark.parametrize("art", [{}, {"back": None}], ids=["text", "pictures"])
def test_every_control_keeps_its_place_when_the_turn_arrives(art):
    fmt, waiting, compared = Formatter(language("en"), art), {}, 0
    for sitting in islice(every_turn(4, range(3, 100, 4)), 600):
        for person in sitting.table.people.values():
            view = sitting.game.view_for(person)
            shown, key = (
                places(hand_screen(sitting.table, view, fmt)),
                (sitting.table.id, view.seat, view.hand),
            )
            if not view.legal:
                waiting[key] = shown
            elif key in waiting:
                assert shown == waiting[key]
                compared += 1
    assert compared > 100


async def test_more_has_what_a_hand_leaves_out_and_revives_a_stale_one(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    await room.world.restart()
    await ann.press("4♣")
    stale = bob.screen
    assert "Your turn" not in stale
    await bob.press("More")
    assert "Your turn" in bob.reread(stale.id)
    more = await ann.press("More")
    assert "match to 100" in more
    assert "stock: 37" in more
    assert more.labels[:4] == ["My hand", "Rules", "Pause", "Leave"]


async def test_switching_a_vote_on_and_off_edits_the_hand_on_turn_once(room):
    ann, bob = await room.deal(2, hands=TWO_HANDS, starter="QC")
    await bob.type("crazy8 end")
    shown = []
    for label in ("Vote to call", "Withdraw vote to call") * 3:
        await bob.press(label)
        shown.append(ann.screen.text)
    assert len(set(shown)) == 1
    assert "For calling the match off: Bob" in shown[0]
