"""A waiting hand may lag, but not behind a call, and its timing tells of no hidden draw."""

import asyncio


async def ann_with_two_cards(club):
    table = await club.lobby(3, "Cards each: 3", "Last card: penalty 2")
    await table.deal_these(["3C 4C KH", "5C 6C 9D", "7C 9C 10D"], "QC", "2S 3S JC 5S 6S 7S")
    await table.play(club.ann, "3♣")
    for person in club.bob, club.cat:
        await table.play(person, "Draw", "Pass")
    await asyncio.sleep(6)
    return table


async def test_a_call_shows_at_once_on_every_hand(club):
    table = await ann_with_two_cards(club)
    club.ann.click(table.hand(club.ann), "Last card")
    await asyncio.sleep(0.5)
    assert all("📣" in table.hand(person).text for person in (club.bob, club.cat))


async def test_a_hidden_draw_by_someone_who_can_be_caught_brings_no_edit_forward(club):
    table = await ann_with_two_cards(club)
    await table.play(club.ann, "4♣")
    await table.play(club.bob, "5♣")
    await club.cat.click(table.hand(club.cat), "7♣").reply()
    await asyncio.sleep(0.5)
    edits = table.hand(club.bob).edits
    await club.ann.click(table.hand(club.ann), "Draw").reply()
    await asyncio.sleep(2)
    assert table.hand(club.bob).edits == edits
