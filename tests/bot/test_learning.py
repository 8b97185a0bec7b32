"""Help, tips and the way to a practice deal."""

import re


async def test_help_is_one_private_screen_whose_button_starts_a_practice_deal(room):
    ann = room.players[0]
    shown = await ann.type("crazy8 help")
    assert shown.private
    assert "/crazy8 start" in shown
    hand = await ann.press("Practice deal")
    assert "Your turn" in hand
    assert "💡 Be the first" in hand
    await room.play_out(ann, until="Next deal")
    assert "Practice scores nothing" in ann.screen
    assert room.public() == []
    assert "No finished games" in await ann.type("crazy8 stats")


async def test_a_first_table_offers_practice_by_its_own_rules_and_holds_nobody_up(room):
    ann, bob = room.players[:2]
    await room.deal()
    await ann.move()
    await ann.end()
    assert "Practice deal" not in (await ann.type("crazy8 start", rules="bicycle")).labels
    await bob.press_table("Join")
    assert "💡" in await bob.press_table("Practice deal")
    assert "Bicycle" in await bob.press("More")
    practice = await bob.press("My hand")
    assert "💡" not in await ann.press_table("Deal")
    called_back = bob.reread(practice.id)
    assert "your table has been dealt" in called_back
    assert "Ann" in await bob.type("score")
    assert "Ann's turn" in await bob.press("My hand", called_back)


async def test_a_rematch_does_not_repeat_the_practice_deal(room):
    ann = await room.deal(length="single", choose=["Practice deal: on"])
    assert "practice deal" in room.table()
    await room.play_out(ann)
    assert "💡" not in await ann.press("Rematch")
    assert "practice" not in room.table()


async def test_the_rules_screen_leads_to_five_tips(room):
    ann = room.players[0]
    await ann.type("crazy8 rules")
    assert re.findall(r"^(\d)\. ", (await ann.press("Tips")).text, re.MULTILINE) == list("12345")
