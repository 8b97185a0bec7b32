"""Choosing a table's options and a server's defaults."""

import pytest

from bot.model.options import CHOICES, Options, changed, in_force, terms_of
from bot.model.table import Person, Place


async def test_the_host_changes_every_option_and_everyone_sees_it(room):
    ann = room.players[0]
    await ann.type("crazy8 start")
    await room.players[1].press_table("Join")
    await ann.press_table("Options")
    for choice, shown in [
        ("Seats: 6", "two packs"),
        ("Points to win: 50", "match to 50"),
        ("AI level: easy", "(AI, easy)"),
        ("Power cards: on", "power cards"),
        ("Twos stack: on", "twos stack"),
        ("Draw limit: 3", "draw limit 3"),
        ("Draw limit: none", "no draw limit"),
        ("Practice deal: on", "practice deal"),
        ("Seconds a turn: 120", "120 seconds"),
        ("Rules: Bicycle", "Bicycle"),
        ("Blocked deal: lowest", "lowest hand wins"),
        ("Length: single", "single deal"),
    ]:
        assert shown not in room.table()
        await ann.pick(choice)
        assert shown in room.table()
    assert "twos stack" not in room.table()


async def test_deal_agrees_only_to_the_options_that_were_shown(room):
    ann = room.players[0]
    await ann.type("crazy8 start")
    old = await ann.press_table("Join")
    await ann.press_table("Join")
    panel = await ann.press_table("Options")
    await ann.pick("Rules: Bicycle")
    assert "just changed" in await ann.press("Deal", old)
    assert (await ann.press("Deal")).cards
    assert "rules stay" in await ann.pick("Rules: Classic", ann.reread(panel.id))


async def test_bicycle_with_power_cards_is_refused(room):
    answer = await room.players[0].type("crazy8 start", rules="bicycle", power_cards=True)
    assert "Bicycle has no power cards" in answer
    assert room.public() == []


async def test_a_table_grows_to_eight_as_people_join(room):
    await room.players[0].type("crazy8 start", seats=2)
    for number in range(7):
        await room.arrive(f"Guest {number}").press_table("Join")
    assert "match to 250" in room.table()
    assert "Every seat" in await room.players[1].press_table("Join")


async def test_server_defaults_need_manage_server_and_yield_to_what_is_typed(room):
    ann, bob = room.players[:2]
    assert "Manage Server" in await bob.type("crazy8 settings")
    await ann.type("crazy8 settings")
    await ann.pick("Power cards: on")
    await ann.pick("Seats: 3")
    await room.world.restart()
    assert "power cards" in await bob.type("crazy8 start")
    await bob.type("crazy8 end")
    lobby = await bob.type("crazy8 start", rules="bicycle")
    assert "power cards" not in lobby
    assert lobby.text.count("(AI") == 2


async def test_a_person_past_their_limit_is_refused_clearly(room):
    ann, hall = room.players[0], room.world.bot.services.hall
    for number in range(1, 26):
        await hall.open(
            number, Place(number, None, "en", has_bot=False), Person(ann.id, "Ann"), Options(), deal=True
        )
    assert "25 live tables" in await ann.type("crazy8 start")
    await room.players[1].type("crazy8 start")
    assert "25 live tables" in await ann.press_table("Join")


@pytest.mark.parametrize(
    ("limit", "said"),
    [("MOST_PARKED_PER_PERSON", "parked tables"), ("MOST_PARKED_PER_SERVER", "This server")],
)
async def test_parked_tables_count_towards_the_limits(room, monkeypatch, limit, said):
    monkeypatch.setattr(f"bot.service.hall.{limit}", 1)
    ann = await room.deal()
    await ann.type("crazy8 leave")
    assert said in await ann.type("crazy8 start")
    await ann.type("crazy8 end")
    assert not (await ann.type("crazy8 start")).private


def test_an_option_that_is_not_in_force_has_no_effect_on_the_terms():
    loaded = Options(power_cards=True, twos_stack=True, draw_limit=3, target=500)
    for name, values in CHOICES.items():
        for value in values:
            options = changed(loaded, **{name: value})
            for idle in CHOICES.keys() - in_force(options):
                assert getattr(options, idle) == getattr(Options(), idle)
            rules = terms_of(options).rules
            assert rules.power_cards or not rules.twos_stack
