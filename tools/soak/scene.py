"""A varied crowd: every preset, saved sets and changed rules, with one to four people at a table."""

from itertools import cycle, islice, repeat

from msgspec.structs import replace

from engine.effects import Effect
from engine.groups import Group
from engine.presets import PRESETS
from tools.soak.game_night import Duel, Field, SlowParty
from tools.soak.house_rules import Manager, Plan, Tinkering, brisk_rules

# Runs, jokers, calls and playing again in one set.
EVERYTHING = replace(PRESETS["switch"], jokers=True).with_effects({Group.SEVEN: Effect.AGAIN})
# Their number is odd, so each meets every size of party. The longest games come first to a person alone.
TABLES = (
    ({"rules": "countdown"}, None),
    ({"rules": "switch"}, None),
    ({"rules": "classic"}, None),
    ({"rules": "mau-mau"}, None),
    ({"rules": "Everything"}, None),
    ({"rules": "pesten"}, None),
    ({"rules": "huit-americain"}, None),
    ({"power_cards": True}, None),
    ({"rules": "Random"}, None),
    ({}, Plan("switch", changes=2)),
    ({"rules": "bicycle"}, None),
)


async def save_sets(crowd):
    manager = Manager(crowd.wire)
    await manager.save("Everything", EVERYTHING)
    await manager.save("Random", brisk_rules(crowd.chance))


def fill(crowd, tables, kind=Tinkering, **options):
    chance = crowd.chance
    for number, (rules, plan) in enumerate(islice(cycle(TABLES), tables)):
        people = 1 + number % 4
        varied = {"seats": chance.randint(max(2, people), 6), "length": chance.choice(["single", "match"])}
        typed = rules | varied | options
        if typed.get("rules") == "countdown":
            del typed["length"]
        crowd.seat(people, kind=kind, **typed).plans = repeat(plan)


def add_game_night(crowd, *, each, entrants, rounds):
    """So many slow games and as many challenges, and one tournament, whose field it gives."""
    for number, rules in enumerate(islice(cycle(("mau-mau", "classic", "switch", "pesten")), each)):
        crowd.seat(2 + number % 2, kind=SlowParty, rules=rules, seats=2 + number)
        crowd.seat(2, kind=Duel, rules=rules, length="single")
    return crowd.seat(entrants, kind=Field, rounds=rounds, length="single")
