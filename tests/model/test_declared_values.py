"""What holds for every declared type and option at once."""

import dataclasses
import importlib
import pkgutil

import pytest
from msgspec import Struct

import bot.model
import engine
from bot.model import duration
from bot.model.choosing import Choice, chosen
from bot.model.options import OPTIONS, Options, rules_of
from bot.model.refusal import Refusal, RefusedError
from bot.model.rule_choices import FIELD_OPTIONS, differences, with_rule
from bot.model.server import Server
from engine.lengths import Lengths
from engine.presets import CLASSIC, PRESETS
from engine.rules import Terms
from tests.model.games import refusal
from tests.model.stored_shapes import RELEASED, shapes


def public_classes():
    for package in (engine, bot.model):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".training" not in found.name:
                for name, value in vars(importlib.import_module(found.name)).items():
                    if isinstance(value, type) and value.__module__ == found.name and name[0] != "_":
                        yield value


def test_every_value_is_frozen():
    classes = list(public_classes())
    settings = {each: each.__struct_config__ for each in classes if issubclass(each, Struct)}
    settings |= {each: each.__dataclass_params__ for each in classes if dataclasses.is_dataclass(each)}
    assert len(settings) > 100
    assert [each for each, setting in settings.items() if not setting.frozen] == []


def test_no_stored_name_or_default_has_changed():
    assert set(RELEASED.read_text(encoding="utf-8").splitlines()) - shapes() == set()


def test_a_rule_that_is_on_or_off_is_worded_both_ways_among_the_house_rules():
    for name, option in FIELD_OPTIONS.items():
        assert option.house_rules.keys() <= option.values.keys(), name
        assert len(option.house_rules.keys() & {True, False}) in (0, 2), name


def test_a_pack_is_named_by_its_size():
    for short, meaning in FIELD_OPTIONS["short_pack"].values.items():
        assert meaning.number == len(with_rule(CLASSIC, "short_pack", short).pack)


def test_the_lobby_offers_the_times_and_targets_of_the_manual():
    assert [list(OPTIONS[name].values) for name in ("turn_seconds", "turn_hours", "target")] == [
        [30, 60, 120, 300],
        [12, 24, 72],
        [None, 50, 100, 250, 500],
    ]


@pytest.mark.parametrize(
    ("exact", "told"),
    [
        (0.2, 1),
        (8.6, 9),
        (9.4, 9),
        (10.9, 10),
        (11.1, 12),
        (18.8, 18),
        (22.4, 20),
        (57.4, 55),
        (67, 60),
        (68, 75),
    ],
)
def test_a_length_is_told_more_roughly_the_longer_it_is(exact, told):
    assert duration.roughly(exact) == told


def test_a_length_is_the_turns_of_its_people_and_the_breaks_between_deals(monkeypatch):
    monkeypatch.setattr(duration, "_lengths", lambda rules, seats: Lengths(40, (2, 6, 8, 9)))
    monkeypatch.setattr(duration, "roughly", float)
    match = Terms(CLASSIC, 4, 100)
    assert duration.minutes(match, 2) == pytest.approx(6 * (20 * 7 + 15) / 60)
    assert duration.minutes(match, 1) == pytest.approx(6 * (10 * 4 + 15) / 60)
    assert duration.days(match, 3, hours_a_turn=12) == pytest.approx(6 * 30 * 0.7 * 2 / 24)
    assert duration.turns_each(Terms(CLASSIC, 4, deals=3, practice=True)) == 40
    assert duration.turns_each(Terms(PRESETS["countdown"], 4, practice=True)) == 10 + 10 / 8


def test_tables_can_be_kept_to_twenty_five_channels():
    full = Server(channels=tuple(range(24))).with_channel(24, allowed=True)
    assert full.with_channel(3, allowed=True).channels == (0, 1, 2, *range(4, 25), 3)
    assert refusal(full.with_channel, 25, allowed=True) == (Refusal.TOO_MANY_CHANNELS, {"limit": 25})


def test_a_default_that_is_a_saved_set_follows_it_and_keeps_its_changes_only_through_a_renaming():
    server = Server().with_new_set(5, "Ours", CLASSIC)
    server = Server(chosen(Options(), Choice("rules", server.sets[0]), Choice("jokers", True)), server.sets)
    renamed = server.with_changed_set(5, "Mine", None).defaults
    assert (renamed.saved.name, rules_of(renamed)) == ("Mine", with_rule(CLASSIC, "jokers", True))
    assert rules_of(server.with_changed_set(5, "Ours", PRESETS["switch"]).defaults) == PRESETS["switch"]
    assert rules_of(server.without_set(5).defaults) == CLASSIC


def test_only_the_rules_that_differ_are_told_even_from_a_set_that_cannot_be_changed():
    assert differences(with_rule(CLASSIC, "jokers", True), CLASSIC) == {"jokers": True}
    assert differences(CLASSIC, PRESETS["mau-mau"]).keys() == {
        *("7", "8", "J", "short_pack", "cards_each", "last_card", "scoring")
    }


def test_a_refusal_that_reaches_the_log_names_its_reason():
    assert str(RefusedError(Refusal.STALE)) == "STALE"
