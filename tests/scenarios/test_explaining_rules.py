"""The rules screen and the practice deal, under each preset."""

import re

import pytest

from engine.cards import CARDS, card_codes
from engine.presets import PRESETS
from tests.scenarios.reading import labels, text

_BY_LABEL = {card.label: card for card in CARDS}
# From the table in docs/rules.md: the cards for each effect, and what else must be said.
GAMES = {
    "classic": ({"wild": "8"}, ["7 cards each"]),
    "bicycle": ({"wild": "8"}, ["5 cards each", "never refilled"]),
    "countdown": ({"draw 2": "2", "draw 5": "Q♠"}, ["8 cards each", "Draws stack", "wild rank"]),
    "mau-mau": (
        {"wild": "J", "draw 2": "7", "skip": "8"},
        ["5 cards each", "seven to ace", "Draws stack", "Catch, and you draw 2", "own hand"],
    ),
    "pesten": (
        {"wild": "J", "draw 2": "2", "draw 5": "Joker", "skip": "8", "reverse": "A", "again": "7"},
        ["7 cards each", "A joker fits", "Draws stack", "Catch, and you draw 2", "own hand"],
    ),
    "switch": (
        {"wild": "A", "draw 2": "2", "draw 5": "J♣, J♠", "cancel": "J♦, J♥", "skip": "8", "reverse": "K"},
        ["7 cards each", "Draws stack", "others of its rank", "Catch, and you draw 1", "own hand"],
    ),
    "huit-americain": (
        {"wild": "8", "draw 2": "2", "skip": "7", "reverse": "J", "again": "10"},
        ["8 cards each", "Catch, and you draw 2", "own hand"],
    ),
}
PHRASES = {phrase for _, phrases in GAMES.values() for phrase in phrases}


def effects_told(shown):
    return {effect: cards for cards, effect in re.findall(r"`([^`]+)` \*\*(.+?)\*\*", shown)}


def test_every_preset_is_listed_here():
    assert list(GAMES) == list(PRESETS)


@pytest.mark.parametrize("preset", GAMES)
async def test_the_rules_screen_says_these_rules_and_no_others_with_examples_that_are_true(club, preset):
    screen = await (await club.lobby(rules=preset)).press(club.cat, "Rules")
    shown, (effects, phrases), rules = text(screen), GAMES[preset], PRESETS[preset]
    assert effects_told(screen.text) == effects
    assert {phrase for phrase in PHRASES if phrase in shown} == set(phrases)
    assert ("as commonly played" in shown) is (preset not in ("classic", "bicycle"))

    roles = rules.roles_for((rules.countdown,), 0)

    def example(pattern):
        return [_BY_LABEL.get(found, found) for found in re.search(pattern, shown, re.MULTILINE).groups()]

    top, by_suit, by_rank = example(r"On (\S+) play (\S+) or (\S+)$")
    assert {top, by_suit, by_rank} <= set(rules.pack) - roles.wild
    assert (by_suit.suit, by_rank.rank) == (top.suit, top.rank)
    wild, follower = example(r"On (\S+), diamonds called, play (\S+)$")
    assert wild in roles.wild
    assert follower.label[-1] == "♦"
    if rules.stacking:
        *pair, total = example(r"(\S+) \+ (\S+) = (\d+) cards$")
        assert sum(roles.effect[card].draws for card in pair) == int(total)
    if not rules.countdown:
        *pair, total = example(r"(\S+) \+ (\S+) = (\d+)$")
        assert sum(50 if card in roles.wild else min(card.rank, 10) for card in pair) == int(total)


@pytest.mark.parametrize("preset", GAMES)
async def test_a_practice_deal_is_by_the_lobbys_rules_and_teaches_only_those(club, preset):
    lobby = await club.lobby([club.bob], rules=preset)
    rules = PRESETS[preset]
    roles, size = rules.roles_for((rules.countdown,), 0), rules.hand_size(3)
    starter, *plain = (card for card in rules.pack if card not in roles.wild | roles.powerful)
    hands = [plain[seat * size : (seat + 1) * size] for seat in range(3)]
    hands[0][-1] = roles.in_order(roles.wild)[0]
    club.croupier.stack(list(map(card_codes, hands)), starter.code)
    await lobby.press(club.ann, "Practice deal")
    lobby.people, lessons = [club.ann], []
    while True:
        lessons += re.findall("💡 (.+)", lobby.hand(club.ann).text)
        if not lobby.on_turn:
            break
        await lobby.play_plainly()
    effects, phrases = GAMES[preset]
    taught = effects_told("\n".join(lessons))
    assert taught.pop("wild") == effects.get("wild", str(rules.countdown))
    assert taught.items() <= effects.items()
    assert {phrase for phrase in PHRASES if phrase in " ".join(lessons)} <= set(phrases)
    assert "Next deal" in labels(lobby.hand(club.ann))
    assert "No finished games" in await lobby.told(club.ann, "crazy8 stats")


async def test_countdown_is_told_by_a_seats_number_and_not_by_points(club):
    table = await club.lobby(2, rules="countdown")
    rules = await table.press(club.ann, "Rules")
    assert "Empty your hand to count down" in text(rules)
    assert "wild for you does nothing else" in text(rules)
    tips = text(await table.press(club.ann, "Tips", rules))
    assert "Save your wild cards" in tips
    assert "Drop high cards" not in tips


async def test_tips_leave_out_cards_that_the_rules_do_not_have(club):
    table = await club.lobby(2, "8: nothing")
    tips = text(await table.press(club.ann, "Tips", await table.press(club.ann, "Rules")))
    assert "Drop high cards" in tips
    assert "wild" not in tips
    assert "draw or skip" not in tips


async def test_a_hint_to_play_down_to_one_card_says_to_call_until_that_is_done(club):
    table = await club.lobby(2, "Cards each: 3", rules="pesten")
    await table.deal_these(["7C 7S 3S", "3D 4D 5D"], "QC", "KS")
    assert "Last card first" not in text(await table.play(club.ann, "Hint"))
    assert "Press Last card first" in text(await table.play(club.ann, "7♣", "Hint"))
    assert "Last card first" not in text(await table.play(club.ann, "Last card"))
