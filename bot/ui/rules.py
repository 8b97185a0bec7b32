"""A table's rules in words. Each sentence is written once, for the rules screen and the practice deal."""

from bot.i18n import Language
from bot.ui.components import dotted
from bot.ui.effects import by_effect, effect_sentence, effect_word
from bot.ui.spelling import kinds
from engine.cards import JOKER
from engine.effects import Effect
from engine.roles import Roles
from engine.rules import Blocked, Rules, Terms
from engine.scoring import keeps_own_points


def in_brief(terms: Terms, say: Language) -> str:
    rules = terms.rules
    if rules.must_play:
        draw = say("draw until a card fits, then play")
    elif rules.draw_limit == 1:
        draw = say("draw one, then play or pass")
    else:
        draw = say("draw for a fit, then play or pass")
    return dotted(
        cards_each(terms, say),
        say("match the suit or rank"),
        say("your number is wild") if rules.countdown else None,
        *(
            f"{kinds(cards)}\N{NO-BREAK SPACE}{effect_word(effect, say)}"
            for effect, cards in by_effect(rules.roles).items()
        ),
        say("draws stack") if rules.stacking else None,
        say("several of a rank") if rules.runs else None,
        say("announce your last card") if rules.last_card else None,
        draw,
    )


def cards_each(terms: Terms, say: Language) -> str:
    return say.plural("{count} card each", "{count} cards each", terms.rules.hand_size(terms.seats))


def fitting(rules: Rules, say: Language) -> str:
    if rules.countdown:
        return say("Empty your hand to count down. A card fits if it has the top card's suit or rank.")
    return say("Be the first to empty your hand. A card fits if it has the top card's suit or rank.")


def card_rule(effect: Effect, roles: Roles, say: Language) -> str:
    told = effect_sentence(effect, roles, say)
    if roles.effect.get(JOKER) is effect:
        return f"{told} {say('A joker fits on anything, and anything fits on it.')}"
    return told


def stacking(say: Language) -> str:
    return say("Draws stack: any draw card answers any other, and the next seat owes the total.")


def runs(say: Language) -> str:
    return say("After a card that is not wild you may add others of its rank, or press Done.")


def last_card(rules: Rules, say: Language) -> str:
    return say(
        "On two cards, press Last card. If you forget, anyone can press Catch, and you draw {count}.",
        count=rules.last_card,
    )


def counting_down(say: Language) -> str:
    return say("Your number is your wild rank. Go out, and it drops by one, and you draw that many cards.")


def drawing(rules: Rules, say: Language) -> str:
    if rules.must_play:
        return say(
            "You may always draw. If nothing fits, you draw until something does. "
            "Then play or draw again: you cannot pass while the stock has cards."
        )
    if rules.draw_limit == 1:
        return say(
            "You may draw one card a turn, even if a card fits. Then play any card that fits, or pass."
        )
    if rules.draw_limit is None:
        return say("You may always draw, and you go on until you hold a card that fits. Then play or pass.")
    return say(
        "You may always draw, and you go on until you hold a card that fits or have drawn {limit}. "
        "Then play or pass.",
        limit=rules.draw_limit,
    )


def empty_stock(rules: Rules, say: Language) -> str:
    if rules.restock:
        return say("When the stock runs out, the discard under the top card is shuffled into a new one.")
    return say(
        "The stock is never refilled. Once it is empty you must play if you can, and pass if you cannot."
    )


def scoring(rules: Rules, say: Language) -> str:
    if rules.countdown:
        return say(
            "The first to go out at 1 wins, with 1 the ace. The rest place by number, then by cards held. "
            "There are no points."
        )
    if keeps_own_points(rules):
        who = say("Everyone keeps the points left in their own hand, and fewer is better.")
    else:
        who = say("The winner scores what the others still hold.")
    dearest = rules.roles.wild | ({JOKER} & set(rules.pack))
    if not dearest:
        return f"{who} {say('Court cards count 10, an ace 1, and any other card its number.')}"
    values = say(
        "Worth 50: {cards}. Otherwise court cards count 10, an ace 1, and any other card its number.",
        cards=kinds(dearest),
    )
    return f"{who} {values}"


def blocking(rules: Rules, say: Language) -> str:
    if rules.blocked is Blocked.NO_WINNER:
        return say(
            "If every seat passes in a row without drawing, the deal is blocked and nobody scores (a ruling)."
        )
    if rules.countdown or keeps_own_points(rules):
        return say(
            "If every seat passes in a row without drawing, the deal is blocked, and counts as it stands."
        )
    return say(
        "If every seat passes in a row without drawing, the deal is blocked: "
        "the lowest hand scores its difference from each other hand."
    )
