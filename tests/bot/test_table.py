"""What the channel sees: the table, its moments and its results."""

import re

import pytest

from bot.i18n import language
from bot.model.options import Length
from bot.ui.formatter import Formatter
from bot.ui.moments import moments_after_a_deal
from bot.ui.reactions import on_show
from bot.ui.table import table_screen
from tools.sittings import Sitting

# With power cards, the first seat goes out in one run, for 112 points.
WINNING = ["QD QH QS 2S 2H AH AS", "8D KC 3D 4D 5D 6D 7D"]
RUN = ("Q♦", "Q♥", "Q♠", "2♠", "2♥", "A♥", "A♠")
STOCK = "AC 7C 9C 10C"


async def test_a_last_card_and_a_stack_of_twos_get_a_line_each(room):
    ann, bob = await room.deal(2, hands=WINNING, starter="QC", stock=STOCK, power_cards=True)
    for card in RUN[:-1]:
        assert "Down to one card" not in room.table()
        await ann.press(card)
    assert "\n**🔥 Down to one card: Ann!**" in room.table()
    await ann.end()

    hands = ["2C 3H 4H 5H 6H 7H 9H", "2S KS JS 7S 6S 5S 4S"]
    ann, bob = await room.deal(2, hands=hands, starter="QC", power_cards=True, choose=["Twos stack: on"])
    await ann.press("2♣")
    await bob.press("2♠")
    assert "Top card 2♠ · **4 to draw**\n-# 💥 No answer, so draw 4 cards" in ann.screen
    await ann.press("Draw")
    assert "\n**💥 A big draw lands on Ann: 4 cards!**" in room.table()


def test_a_streak_and_a_comeback_are_told_when_they_happen_and_only_then():
    fmt, seen = Formatter(language("en"), {}), set()
    for seed in range(1, 15):
        sitting, winners = Sitting(2, seed, seats=2).deal(), []
        worst = [0, 0]
        while sitting.public.winners is None:
            public = sitting.step().until(lambda s: s.public.outcome).public
            [won] = public.outcome.winners
            winners.append(won)
            told = " ".join(moments_after_a_deal(sitting.table, public, fmt))
            streak = len(winners) - len("".join(map(str, winners)).rstrip(str(won)))
            assert re.findall(r"won (\d+) deals", told) == [str(streak)] * (streak > 1)
            behind, lead = worst[won], public.scores[won] - public.scores[1 - won]
            came_back = behind >= 30 and lead > 0
            worst[won], worst[1 - won] = behind * (lead <= 0), max(worst[1 - won], lead)
            assert re.findall(r"was (\d+) behind", told) == [str(behind)] * came_back
            seen |= set(re.findall("Streak|behind", told))
    assert seen == {"Streak", "behind"}


@pytest.mark.parametrize("reactions", [True, False])
def test_the_ai_reacts_now_and_then_unless_the_server_says_no(reactions):
    shown = []
    for seed in range(1, 60):
        sitting = Sitting(seed=seed, power_cards=True, reactions=reactions).deal()
        while sitting.public.outcome is None:
            shown.append(on_show(sitting.table, sitting.step().public))
    assert all(0 not in faces for faces in shown)
    share = sum(map(bool, shown)) / len(shown)
    assert 0.05 < share < 0.5 if reactions else share == 0


async def test_results_are_in_order_of_place_with_the_winner_first(room):
    players = await room.deal(3, seats=8, length="three")
    await room.play_out(*players)
    rows = re.findall(r"^(\S+) \*\*(.+)\*\* · score (\d+)", room.table().text, re.MULTILINE)
    scores = [int(score) for _, _, score in rows]
    assert (len(rows), scores, rows[0][0]) == (8, sorted(scores, reverse=True), "🥇")
    assert f"{rows[0][1]} wins the match" in room.table()


@pytest.mark.parametrize(("length", "deals"), [("single", 1), ("three", 3), ("five", 5)])
async def test_a_fixed_number_of_deals_is_played_and_rated_from_three(room, length, deals):
    ann, bob = await room.deal(2, length=length)
    assert ("deal 1 of" in room.table()) == (deals > 1)
    await room.play_out(ann, bob, until="Rematch" if deals == 1 else "Next deal")
    await room.world.restart()
    for player in (ann, bob):
        await player.press_table("My hand" if deals > 1 else "Details")
    if deals > 1:
        await room.play_out(ann, bob)
    assert len((await room.game()).match.gains) == deals
    assert ("rating" in room.table()) == (deals > 1)
    assert f"of {int(deals > 1)}\n" in await ann.type("crazy8 stats")


async def test_nobody_is_offered_a_seat_in_the_last_deal(room):
    ann = await room.deal(length="three")
    for joinable in (True, True, False):
        assert ("Join" in room.table().labels) == joinable
        if joinable:
            await room.play_out(ann, until="Next deal")
            await ann.press("Next deal")


async def test_leave_options_and_rematch_are_where_they_are_looked_for(room):
    ann, bob = await room.deal(2, choose=["Rated: off", "Points to win: 500"])
    assert {"Leave", "Options"} <= {*room.table().labels}
    await room.play_out(ann, bob, until="Next deal")
    for screen in (room.table(), ann.screen):
        assert {"Leave", "Options"} <= {*screen.labels}
    assert {"Leave", "Options"} & {*bob.screen.labels} == {"Leave"}
    await ann.end()
    assert "Rematch" in room.table().labels
    assert "Options" in (await ann.press_table("Rematch")).labels


def test_a_tied_match_says_so_in_its_headline():
    played = (
        Sitting(seed=seed, length=Length.THREE).deal().until(lambda s: s.table.ending)
        for seed in range(1, 500)
    )
    tied = next(sitting for sitting in played if not sitting.public.winners)
    shown = table_screen(tied.table, tied.public, Formatter(language("en"), {}))
    assert shown[0].parts[0].startswith("## The match is a tie")
