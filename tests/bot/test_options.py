"""Choosing a table's options and a server's defaults."""

import re

import pytest
from msgspec.structs import fields

from bot.model.choosing import Choice, chosen
from bot.model.options import OPTIONS, SERVER_OPTIONS, Length, Options, in_force, terms_of
from bot.model.person import Location
from bot.model.rule_choices import FIELD_OPTIONS, RULE_OPTIONS
from engine.effects import Effect
from engine.rules import Scoring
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
    own = [name for name in OPTIONS if name not in RULE_OPTIONS]
    assert [field.name for field in fields(Options) if field.name not in ("saved", "changed")] == own
    assert all(getattr(Options(), name) in OPTIONS[name].values for name in own)
    for preset in OPTIONS["rules"].values:
        assert all(value in OPTIONS[name].values for name, value in in_force(Options(rules=preset)).items())


async def test_the_slash_command_takes_the_options_that_are_declared_as_typed(wire, running):
    [group] = [command for command in wire.commands[None] if command["name"] == "crazy8"]
    [start] = [command for command in group["options"] if command["name"] == "start"]
    typed = {name: option for name, option in OPTIONS.items() if option.description}
    assert {each["name"]: each["description"] for each in start["options"]} == {
        name: option.description for name, option in typed.items()
    }
    for name, option in typed.items():
        for value, meant in option.values.items():
            ann, channel = wire.person("Ann"), wire.channel()
            await ann.command(channel, "crazy8 start", **{name: value}).reply()
            shown = (await ann.command([channel, *channel.threads][-1], "crazy8 rules").reply()).text
            if name == "pace":
                assert ("Hours a turn: 24" in shown, "Seconds a turn" in shown) == (
                    value == "slow",
                    value == "live",
                )
            elif name == "power_cards":
                assert ("power cards" in shown) is value
            else:
                assert (f"-# {meant.word} ·" if name == "rules" else f"{option.title}: {meant.word}") in shown


def settings_of(option, title):
    return [f"{title}: {meant.word.format(count=meant.number)}" for meant in option.values.values()]


async def open_options(room, where):
    ann = room.players[0]
    if where == "lobby":
        await ann.type("crazy8 start")
        await ann.press_table("Options")
    else:
        await ann.type("crazy8 settings")
    return ann


def assert_menu_lists(menu, settings):
    """And return what it says that each does."""
    assert [each["label"] for each in menu["options"]] == settings
    effects = [each["description"] for each in menu["options"]]
    assert len(set(effects)) == len(effects)
    return effects


@pytest.mark.parametrize("where", ["lobby", "server defaults"])
async def test_every_value_of_every_setting_is_in_the_menus_and_then_on_the_rules_screen(room, where):
    ann, bob = await open_options(room, where), room.players[1]
    for name, option in OPTIONS.items():
        # A slow game is chosen as it is opened, and has a test of its own.
        if name in (*SERVER_OPTIONS, *RULE_OPTIONS, "pace", "turn_hours"):
            continue
        for needed in ("Rules: Classic", "Length: match"):
            await ann.pick(needed)
        await ann.press(option.subject.title())
        assert 1 <= len(ann.screen.menus) <= 5
        [menu] = [menu for menu in ann.screen.menus if menu["custom_id"].endswith(f":{name}")]
        settings = settings_of(option, option.title)
        for setting, effect in zip(settings, assert_menu_lists(menu, settings), strict=True):
            assert effect in await ann.pick(setting)
            shown = re.split(r" · |\n(?:-# )?", (await bob.type("crazy8 rules")).text)
            # The headline gives these two. The table has eight seats by now.
            said = setting.removeprefix("Rules: ").replace("Points to win:", "match to")
            assert said.replace("by seats", "250") in shown


async def test_every_length_of_a_slow_turn_is_in_the_menu_and_then_on_the_rules_screen(wire, running):
    ann, channel, option = wire.person("Ann"), wire.channel(), OPTIONS["turn_hours"]
    await ann.command(channel, "crazy8 start", pace="slow").reply()
    [thread] = channel.threads
    menus = await ann.click(thread.messages[-1], "Options").private_reply()
    await ann.click(menus, option.subject.title()).reply()
    for setting in settings_of(option, option.title):
        await ann.pick(menus, setting).reply()
        assert setting in (await ann.command(thread, "crazy8 rules").reply()).text


@pytest.mark.parametrize("where", ["lobby", "server defaults"])
async def test_every_value_of_every_rule_is_in_the_menus_and_then_changes_the_rules_screen(room, where):
    ann, bob = await open_options(room, where), room.players[1]
    # The ranks share their values, so one stands for all, and one for the cards that can differ from theirs.
    for name in ("power_cards", "K", "QS", *FIELD_OPTIONS):
        option, screens = OPTIONS[name], set()
        await ann.pick("Rules: Bicycle" if name == "blocked" else "Rules: Classic")
        if name == "stacking":
            await ann.pick("Kings: draw 2")
        await ann.press("Cards")
        if not ann.screen.shows_values_of(f"{option.title}: "):
            await ann.pick(f"{option.title}: ")
        settings = settings_of(option, option.title)
        [(menu, _), *_] = ann.screen.offers(settings[0])[::-1]
        assert_menu_lists(menu, settings)
        for setting in settings:
            await ann.pick(setting)
            screens.add((await bob.type("crazy8 rules")).text)
        # A queen of spades that does nothing is as her rank.
        assert len(screens) == len(settings) - (name == "QS"), name
        await ann.press("Cards")
        await ann.press("Undo changes")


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
    assert [button.label for button in pages.buttons] == ["Cards", "Length", "Players"]
    forged = f"c8:choose:{table_id(table)}:reactions:False"
    assert "does not belong" in (await ann.click(table, custom_id=forged).private_reply()).text


async def test_bicycle_with_power_cards_is_refused(room):
    answer = await room.players[0].type("crazy8 start", rules="bicycle", power_cards=True)
    assert "Only Classic has power cards" in answer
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
    monkeypatch.setattr(f"bot.service.table_limits.{limit}", 1)
    ann = await room.deal()
    await ann.type("crazy8 leave")
    assert said in await ann.type("crazy8 start")
    await ann.end()
    assert not (await ann.type("crazy8 start")).private


def test_an_option_that_is_not_in_force_has_no_effect_on_the_terms_and_keeps_its_value():
    loaded = chosen(
        Options(target=500, length=Length.FIVE),
        *(Choice("power_cards", True), Choice("stacking", True), Choice("draw_limit", 3)),
        *(Choice("cards_each", 9), Choice("scoring", Scoring.OWN_POINTS), Choice("3", Effect.SKIP)),
    )
    for name, away, idle in [
        ("length", Length.THREE, {"target": None}),
        ("power_cards", False, {"stacking": False}),
        ("short_pack", True, {"3": Effect.NOTHING, "stacking": False}),
        ("countdown", 5, {"cards_each": None, "scoring": Scoring.WINNER_COLLECTS, "length": Length.MATCH}),
        ("rules", "bicycle", {"power_cards": False, "stacking": False, "draw_limit": 1}),
    ]:
        options = chosen(loaded, Choice(name, away))
        assert not idle.keys() & in_force(options).keys()
        never_set = chosen(loaded, *(Choice(*each) for each in idle.items()))
        assert terms_of(options) == terms_of(chosen(never_set, Choice(name, away)))
        assert chosen(options, Choice(name, in_force(loaded)[name])) == loaded
