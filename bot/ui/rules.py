"""A table's rules in words. Each sentence is written once, for the rules screen and the practice deal."""

from bot.i18n import Language
from bot.model.options import SERVER_OPTIONS, Options, in_force
from bot.ui import buttons
from bot.ui.components import Accent, Divider, Screen, dotted, lines, panel, row, small
from bot.ui.formatter import Formatter
from bot.ui.terms import headline, house_rules, setting, word_for
from engine.cards import ACE, QUEEN, TWO, parse_cards
from engine.rules import Blocked, Rules, Terms


def in_brief(terms: Terms, say: Language) -> str:
    rules = terms.rules
    if rules.must_play:
        draw = say("draw until a card fits, then play")
    elif rules.draw_limit == 1:
        draw = say("draw one, then play or pass")
    else:
        draw = say("draw for a fit, then play or pass")
    return dotted(_cards_each(terms, say), say("match the suit or rank"), say("eights are wild"), draw)


def _cards_each(terms: Terms, say: Language) -> str:
    return say.plural("{count} card each", "{count} cards each", terms.rules.hand_size(terms.seats))


def fitting(say: Language) -> str:
    return say("Be the first to empty your hand. A card fits if it has the top card's suit or rank.")


def eights(say: Language) -> str:
    return say(
        "An eight always fits, and its player calls a suit. Then only that suit or another eight fits."
    )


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


def powers(rules: Rules, say: Language) -> dict[int, str]:
    """By rank."""
    if rules.twos_stack:
        twos = say("A **2** makes the next seat add a 2, or draw two for each 2 and miss a turn.")
    else:
        twos = say("A **2** makes the next seat draw two and miss a turn.")
    return {
        TWO: twos,
        QUEEN: say("A **queen** skips the next seat."),
        ACE: say("An **ace** reverses play, or with two seats gives another turn."),
    }


def scoring(say: Language) -> str:
    return say(
        "The winner scores what the others still hold: an eight 50, a king, queen, jack or ten 10, "
        "an ace 1, and any other card its number."
    )


def blocking(rules: Rules, say: Language) -> str:
    if rules.blocked is Blocked.NO_WINNER:
        return say(
            "If every seat passes in a row without drawing, the deal is blocked and nobody scores (a ruling)."
        )
    return say(
        "If every seat passes in a row without drawing, the deal is blocked: "
        "the lowest hand scores its difference from each other hand."
    )


def rules_screen(options: Options, terms: Terms, fmt: Formatter, footer: str | None) -> Screen:
    say, rules = fmt.say, terms.rules
    top, *fits, wild, called, held, king = map(fmt.card, parse_cards("QC 4C QH 8S 9D 8D KS"))
    if terms.single_deal:
        length = say("One deal is played.")
    elif terms.target is None:
        length = say(
            "The highest score after {deals} wins the match.", deals=word_for("length", options.length, say)
        )
    else:
        length = say("The first to {target} points wins the match.", target=terms.target)
    return (
        panel(
            Accent.NOTICE,
            lines(
                f"### {say('How to play')}",
                small(headline(options, terms, say)),
                small(house_rules(options, terms.seats, say)),
            ),
            lines(
                f"{_cards_each(terms, say)}. {fitting(say)}",
                "> " + say("On {top} play {one} or {other}", top=top, one=fits[0], other=fits[1]),
            ),
            Divider(),
            lines(eights(say), "> " + say("On {top}, diamonds called, play {card}", top=wild, card=called)),
            " ".join(powers(rules, say).values()) if rules.power_cards else None,
            Divider(),
            f"{drawing(rules, say)} {empty_stock(rules, say)}",
            Divider(),
            lines(f"{length} {scoring(say)}", f"> {held} + {king} = 60"),
            small(blocking(rules, say)),
            Divider(),
            small(
                dotted(
                    *(
                        setting(name, value, say)
                        for name, value in in_force(options).items()
                        if name not in SERVER_OPTIONS
                    )
                )
            ),
            lines(*map(small, (footer or "").splitlines())),
        ),
        row(buttons.tips(fmt)),
    )
