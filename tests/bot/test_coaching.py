"""Reviews, and the expert at the table."""

import re

import pytest

TWO_HANDS = ["4C QH 8S 9D 2H 3H 5H", "KS JS 7S 6S 5S 4S 3S"]


async def follow_hint(player):
    hand = await player.press("Hint")
    if "Press Last card first" in hand:
        hand = await player.press("Last card")
    words = hand.text.split("Hint: ")[1].split("**")[0]
    marked = {button["label"] for button in hand.buttons if button["style"] == 3}
    if " and call " in words:
        card, suit = words.removeprefix("play ").split(" and call ")
        assert (marked, card in hand.wild) == (set(), True)
        assert hand.menus[0]["placeholder"].endswith(f"call {suit}")
        await player.pick(f"{suit} · Hint")
    else:
        (label,) = marked
        assert words in (label.lower(), f"play {label.split()[0]}")
        await player.press(label)


@pytest.mark.parametrize(
    "options",
    [
        {"seats": 3, "power_cards": True, "length": "single"},
        {"seats": 3, "rules": "mau-mau", "length": "single"},
        {"seats": 2, "rules": "switch", "length": "single"},
        {"seats": 2, "rules": "countdown", "choose": ["Countdown: from 3"]},
    ],
    ids=lambda options: options.get("rules", "power cards"),
)
async def test_following_every_hint_earns_a_clean_review(room, options):
    ann = await room.deal(ai="expert", **options)
    assert "AI: expert" in room.table()
    while "Review" not in ann.screen.labels:
        await follow_hint(ann)
    review = await ann.press("Review")
    assert review.private
    assert re.search(r"best moves in (\d+) of \1 choice", review.text)
    assert "Better" not in review
    assert "Well played" not in review
    # Taking a hint is not choosing well.
    assert "best moves" not in await ann.type("crazy8 stats")


async def test_a_review_shows_the_costliest_choices_with_the_position_and_the_better_move(room):
    ann = await room.deal(hands=TWO_HANDS, starter="QC", choose=["Points to win: 500"])
    while "Review" not in ann.screen.labels:
        await ann.press("Pass" if "Pass" in ann.screen.enabled else "Draw")
    result = ann.screen
    await room.world.restart()
    await ann.press_table("Next deal")
    review = await ann.press("Review", result)
    moments = 3 + ("Well played" in review)
    assert {review.text.count(words) for words in ("Top card", "Your hand:", "Your move:")} == {moments}
    assert review.text.count("Better:") == 3


async def test_a_review_leaves_out_the_turns_that_the_ai_played(room):
    ann, bob = await room.deal(2, length="single")
    await ann.type("crazy8 leave")
    await room.play_out(bob)
    assert "no choices" in await ann.press_table("Review")
    assert "no seat" in await room.players[2].press_table("Review")
