"""Choosing a table's options and a server's defaults."""

import re

import pytest
from msgspec.structs import fields, replace

from bot.model.options import OPTIONS, SERVER_OPTIONS, Choice, Options, RuleSet, chosen, in_force, terms_of
from bot.model.person import Location
from engine.rules import Blocked
from tests.wire.crowd import table_id


async def test_the_host_changes_every_option_and_everyone_sees_it(room):
    ann = room.players[0]
    await ann.type("crazy8 start")
    await room.players[1].press_table("Join")
    await ann.press_table("Options")
    for choice, shown in [
        ("Seats: 6", "two packs"),
        ("Points to win: 50", "match to 50"),
        ("AI level: easy", "(AI: easy)"),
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


async def test_the_lobby_shows_whether_the_match_is_rated(room):
    ann, bob = room.players[:2]
    await ann.type("crazy8 start")
    await bob.press_table("Join")
    assert "Rated, with" in room.table()
    await ann.press_table("Options")
    await ann.pick("Rated: off")
    assert "Rated" not in room.table()


def test_every_field_of_the_options_is_declared_with_its_default_among_its_values():
    assert [field.name for field in fields(Options)] == list(OPTIONS)
    assert all(getattr(Options(), name) in option.values for name, option in OPTIONS.items())


async def test_the_slash_command_takes_the_options_that_are_declared_as_typed(wire, running):
    [group] = [command for command in wire.commands[None] if command["name"] == "crazy8"]
    [start] = [command for command in group["options"] if command["name"] == "start"]
    typed = {name: option for name, option in OPTIONS.items() if option.description}
    assert {each["name"]: each["description"] for each in start["options"]} == {
        name: option.description for name, option in typed.items()
    }
    for name, option in typed.items():
        for value, (word, _) in option.values.items():
            ann, channel = wire.person("Ann"), wire.channel()
            await ann.command(channel, "crazy8 start", **{name: value}).reply()
            assert f"{option.title}: {word}" in (await ann.command(channel, "crazy8 rules").reply()).text


@pytest.mark.parametrize("where", ["lobby", "server defaults"])
async def test_every_value_of_every_option_is_in_the_menus_and_then_on_the_rules_screen(room, where):
    ann, bob = room.players[:2]
    if where == "lobby":
        await ann.type("crazy8 start")
        await ann.press_table("Options")
    else:
        await ann.type("crazy8 settings")
    for name, option in OPTIONS.items():
        if name in SERVER_OPTIONS:
            continue
        for needed in (f"Rules: {OPTIONS['rules'].values[option.rule_sets[0]].word}", "Length: match"):
            await ann.pick(needed)
        if option.rule_sets[0] is RuleSet.CLASSIC:
            await ann.pick("Power cards: on")
        await ann.press(option.subject.title())
        assert 1 <= len(ann.screen.menus) <= 4
        [menu] = [menu for menu in ann.screen.menus if menu["custom_id"].endswith(f":{name}")]
        settings = [f"{option.title}: {word}" for word, _ in option.values.values()]
        assert [each["label"] for each in menu["options"]] == settings
        effects = [each["description"] for each in menu["options"]]
        assert len(set(effects)) == len(effects)
        for setting, effect in zip(settings, effects, strict=True):
            assert effect in await ann.pick(setting)
            assert setting in re.split(r" · |\n(?:-# )?", (await bob.type("crazy8 rules")).text)


async def test_deal_agrees_only_to_the_options_that_were_shown(room):
    ann = room.players[0]
    await ann.type("crazy8 start")
    old = await ann.press_table("Join")
    await room.world.restart()
    panel = await ann.press_table("Options")
    await ann.pick("Rules: Bicycle")
    assert "just changed" in await ann.press("Deal", old)
    assert (await ann.press("Deal")).cards
    assert "rules stay" in await ann.pick("Rules: Classic", ann.reread(panel.id))


async def test_a_host_can_neither_see_nor_set_what_the_server_decides(wire, running):
    ann = wire.person("Ann")
    table = await ann.command(wire.channel(), "crazy8 start").reply()
    pages = await ann.click(table, "Options").private_reply()
    assert [button.label for button in pages.buttons] == ["Length", "Cards", "Players"]
    forged = f"c8:choose:{table_id(table)}:reactions:False"
    assert "does not belong" in (await ann.click(table, custom_id=forged).private_reply()).text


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
    ann, bot = room.players[0], room.world.bot
    person = bot.database.keyring.person(ann.id, "Ann")
    for number in range(1, 26):
        location = Location(number, None, "en", has_bot=False)
        lobby = await bot.services.lobbies.open(number, location, person, Options())
        await bot.services.lobbies.deal(lobby.table, location, person, 0)
    assert "25 live tables" in await ann.type("crazy8 start")
    await room.players[1].type("crazy8 start")
    assert "25 live tables" in await ann.press_table("Join")


@pytest.mark.parametrize(
    ("limit", "said"),
    [("MOST_PARKED_PER_PERSON", "parked tables"), ("MOST_PARKED_PER_SERVER", "This server")],
)
async def test_parked_tables_count_towards_the_limits(room, monkeypatch, limit, said):
    monkeypatch.setattr(f"bot.service.lobbies.{limit}", 1)
    ann = await room.deal()
    await ann.type("crazy8 leave")
    assert said in await ann.type("crazy8 start")
    await ann.end()
    assert not (await ann.type("crazy8 start")).private


def test_an_option_that_is_not_in_force_keeps_its_value_and_has_no_effect_on_the_terms():
    loaded = Options(
        power_cards=True, twos_stack=True, draw_limit=3, target=500, blocked=Blocked.LOWEST_HAND_WINS
    )
    for name, option in OPTIONS.items():
        for value in option.values:
            options = chosen(loaded, Choice(name, value))
            assert options == replace(loaded, **{name: value})
            idle = {each: getattr(Options(), each) for each in OPTIONS.keys() - in_force(options)}
            assert terms_of(options) == terms_of(replace(options, **idle))
            rules = terms_of(options).rules
            assert rules.power_cards or not rules.twos_stack
