"""A guest needs no memory of the house's rules: on a hand, every card that does something says so."""

import re
from random import Random

import pytest

from bot.i18n import language
from bot.model.rule_sets import SavedSet
from bot.ui.formatter import Formatter
from bot.ui.hand import hand_screen
from bot.ui.layout import Layout
from engine.effects import Effect
from engine.presets import PRESETS
from engine.random_rules import random_rules
from engine.view import playable_cards
from tests.bot.largest import ART
from tests.wire.message import Message
from tools.sittings import Sitting


def is_explained(card, effect, hand):
    """On its button, on the menu that plays it, or in a line that names it or its rank."""
    word = re.escape(f"+{effect.draws}" if effect.draws else effect)
    labels = [button.label for button in hand.buttons] + [
        label for menu in hand.selects for label in menu.options
    ]
    named = [menu.placeholder.partition(" wild")[0] for menu in hand.selects if effect is Effect.WILD]
    named += re.findall(rf"`([^`]+)`\s{word}", hand.text)
    return any(re.fullmatch(f"{card.label} {word}", label) for label in labels) or any(
        {card.label, card.label[:-1]} & {*re.split(",? ", cards)} for cards in named
    )


@pytest.mark.parametrize("art", [ART, {}], ids=["pictures", "text"])
@pytest.mark.parametrize("preset", [*PRESETS, "drawn at random"])
async def test_every_card_that_does_something_says_so_on_turn_and_off(preset, art):
    fmt, special, unexplained = Formatter(language("en"), art), 0, []
    for seed, seats in enumerate((2, 4, 8) if preset == "countdown" else (2, 3, 4, 4, 6, 8), start=1):
        rules = preset if preset in PRESETS else SavedSet(1, "Ours", random_rules(Random(seed)))
        sitting = Sitting(2, seed, seats=seats, rules=rules).deal()
        for _ in range(40):
            if sitting.public.outcome is not None:
                break
            for view in map(sitting.game.view_for, sitting.people[:2]):
                hand = Message(
                    1, None, 0, components=Layout(hand_screen(sitting.table, view, fmt)).to_components()
                )
                effects = {card: view.roles.effect[card] for card in view.hand}
                # On turn, a crowded hand keeps its height by explaining only the cards that can be played.
                if view.legal and preset not in PRESETS:
                    effects = {card: effects[card] for card in playable_cards(view)}
                for card, effect in effects.items():
                    special += effect is not Effect.NOTHING
                    if effect is not Effect.NOTHING and not is_explained(card, effect, hand):
                        unexplained.append((card, hand.text, [button.label for button in hand.buttons]))
            sitting.step()
    assert special > 10
    assert unexplained == []
