"""Card emoji and charts, and playing on without them."""

import asyncio
import logging

import pytest

from bot.app import CrazyEights
from bot.pictures import deck
from bot.runtime.settings import Settings
from tests.bot.harness import Croupier
from tests.wire.crowd import shows
from tests.wire.message import as_read, flatten

UPLOAD = "POST /applications/{app}/emojis"
# With power cards, Ann plays these in one run and wins the match.
HANDS = ["QD QH QS 2S 2H AH AS", "8D KC 3D 4D 5D 6D 7D"]
RUN = ("Q♦", "Q♥", "Q♠", "2♠", "2♥", "A♥", "A♠")


@pytest.fixture
def start(wire, database):
    return lambda: wire.running(CrazyEights(Settings(database), Croupier(1), spacing=0))


async def deal(wire, bot, *, power_cards=False):
    channel, ann = wire.channel(), wire.person("Ann")
    bot.services.tables.chance.stack(HANDS, "QC", "AC 7C 9C 10C")
    table = await ann.command(channel, "crazy8 start", seats=2, power_cards=power_cards).reply()
    return ann, table, await ann.click(table, "Deal").private_reply()


def pictured(message):
    return [
        as_read(part["label"]) for part in flatten(message.components) if (part.get("emoji") or {}).get("id")
    ]


async def test_only_missing_and_changed_cards_are_uploaded(wire, start, monkeypatch):
    wire.emojis[1] = {"id": "1", "name": "someone_elses", "animated": False, "available": True}
    async with start() as bot:
        await wire.until(lambda: bot.art, 30)
    assert wire.traffic.routes[UPLOAD] == len(deck.KEYS)

    del wire.emojis[bot.art["QH"].id]
    draw = deck.draw
    monkeypatch.setattr(deck, "draw", lambda key: draw("AS" if key == "2C" else key))
    async with start() as again:
        await wire.until(lambda: again.art, 30)
        ann, _, hand = await deal(wire, again)
        assert sorted(pictured(hand)) == sorted(RUN)
        await ann.click(hand, RUN[0]).reply()
    assert {key for key in deck.KEYS if again.art[key] != bot.art[key]} == {"QH", "2C"}
    assert wire.traffic.routes[UPLOAD] == len(deck.KEYS) + 2
    assert wire.emojis.keys() == {1, *(emoji.id for emoji in again.art.values())}


async def test_a_joker_shows_its_picture_in_a_hand_and_on_the_table(wire, start):
    async with start() as bot:
        await wire.until(lambda: bot.art, 30)
        ann, joker = wire.person("Ann"), bot.art["JK"]
        bot.services.tables.chance.stack(["JK 3H 4H 5H 6H 9H 10H", "KS QS 9S 6S 5S 4S 3S"], "QC")
        table = await ann.command(wire.channel(), "crazy8 start", seats=2, rules="pesten").reply()
        await wire.person("Bob").click(table, "Join").private_reply()
        hand = await ann.click(table, "Deal").private_reply()
        [button] = [part for part in flatten(hand.components) if part.get("label") == "Joker +5"]
        assert int(button["emoji"]["id"]) == joker.id
        await ann.click(hand, "Joker").reply()
        await wire.until(lambda: "Top card Joker" in table.text)
    assert str(joker) in table.text
    assert "joker" in joker.name


async def test_a_failed_upload_is_one_line_in_the_log_and_cards_are_text(wire, start, caplog):
    wire.faults.add("POST", "/applications/*/emojis", status=403, times=100)
    async with start() as bot:
        await wire.until(lambda: "shown as text" in caplog.text, 30)
        _, _, hand = await deal(wire, bot)
    assert (pictured(hand), shows(hand, "Q♥")) == ([], True)
    assert len([r for r in caplog.records if r.name.startswith("bot") and r.levelno >= logging.WARNING]) == 1


async def test_an_emoji_deleted_while_the_bot_runs_costs_only_the_pictures(wire, start):
    async with start() as bot:
        await wire.until(lambda: bot.art, 30)
        del wire.emojis[bot.art["QH"].id]
        _, _, hand = await deal(wire, bot)
    assert (pictured(hand), shows(hand, "Q♥")) == ([], True)
    assert "does not exist" in wire.violations.pop()


@pytest.mark.parametrize("upload_fails", [False, True])
async def test_the_result_and_the_score_have_the_chart_or_stand_without_it(wire, running, upload_fails):
    ann, table, hand = await deal(wire, running, power_cards=True)
    for card in RUN[:-1]:
        await ann.click(hand, card).reply()
    await wire.until(lambda: "Top card A♥" in table.text)
    wire.faults.add("PATCH", "/webhooks/*", code=40005, times=upload_fails)
    await ann.click(hand, RUN[-1]).reply()
    await wire.until(lambda: "Ann wins the match" in table.text)
    await asyncio.sleep(0.05)
    wire.faults.add("POST", "/interactions/*", code=40005, times=upload_fails)
    score = await ann.command(table.channel, "score").reply()
    assert "Deal 1: Ann +112" in score.text
    assert [len(message.attachments) for message in (table, score)] == [not upload_fails] * 2
