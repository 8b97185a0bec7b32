"""What cards do, in words."""

from collections import defaultdict
from collections.abc import Iterable

from bot.i18n import Language
from bot.model.rule_choices import EFFECTS
from bot.ui.spelling import kinds, spelt
from engine.cards import Card
from engine.effects import Effect
from engine.roles import Roles


def effect_word(effect: Effect, say: Language) -> str:
    return say(EFFECTS[effect].word, count=effect.draws)


def effect_mark(effect: Effect, say: Language) -> str:
    """Short enough for a button."""
    return f"+{effect.draws}" if effect.only_draws else effect_word(effect, say)


def labelled(card: Card, roles: Roles, say: Language) -> str:
    effect = roles.effect[card]
    return spelt(card) if effect is Effect.NOTHING else f"{spelt(card)} {effect_mark(effect, say)}"


def by_effect(roles: Roles, cards: Iterable[Card] | None = None) -> dict[Effect, list[Card]]:
    """Those of the cards, or of the whole pack, that do something."""
    found = defaultdict(list)
    for card in roles.effect if cards is None else cards:
        found[roles.effect[card]].append(card)
    return {effect: found[effect] for effect in Effect if effect in found and effect is not Effect.NOTHING}


def effect_sentence(effect: Effect, roles: Roles, say: Language) -> str:
    name = f"{kinds(by_effect(roles)[effect])} **{effect_word(effect, say)}**"
    return f"{name} · {say(EFFECTS[effect].effect, count=effect.draws)}."


def legend(roles: Roles, cards: Iterable[Card], say: Language) -> list[str]:
    """For each effect among some cards, which cards of the pack have it."""
    whole = by_effect(roles)
    return [
        f"{kinds(whole[effect])}\N{NO-BREAK SPACE}{effect_mark(effect, say)}"
        for effect in by_effect(roles, cards)
    ]
