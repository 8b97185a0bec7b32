"""The rules in force on one screen, with examples in cards that are true under them."""

from collections.abc import Iterable

from bot.model.options import SERVER_OPTIONS, Options, in_force
from bot.model.rule_choices import EFFECTS, RULE_OPTIONS, is_editable
from bot.model.rule_sets import CLASSIC_KEY
from bot.ui import buttons
from bot.ui import rules as words
from bot.ui.components import Accent, Divider, Screen, dotted, lines, panel, row, small
from bot.ui.effects import by_effect
from bot.ui.formatter import Formatter
from bot.ui.terms import headline, house_rules, origin, setting, word_for
from engine.cards import Card, Suit
from engine.presets import STANDARD
from engine.roles import Roles
from engine.rule_code import write_code
from engine.rules import Terms
from engine.scoring import keeps_own_points

_FAVOURITE_RANKS = (12, 4, 9, 13)


def rules_screen(options: Options, terms: Terms, fmt: Formatter, footer: str | None) -> Screen:
    say, rules = fmt.say, terms.rules
    roles = rules.roles_for((rules.countdown,), 0)
    code = None if rules in STANDARD else write_code(rules)
    sister_game = options.saved is None and options.rules != CLASSIC_KEY and is_editable(rules)
    settings = [
        setting(name, value, rules, say)
        for name, value in in_force(options).items()
        if name not in (*SERVER_OPTIONS, *RULE_OPTIONS, "rules", "target")
    ]
    return (
        panel(
            Accent.NOTICE,
            lines(
                f"### {say('How to play')}",
                small(
                    dotted(headline(options, terms, say), say("as commonly played") if sister_game else None)
                ),
                small(origin(options.saved, say) if options.saved else None),
                small(house_rules(options, terms.seats, say)),
            ),
            lines(_dealing(terms, fmt), fitting_example(roles, fmt)),
            Divider(),
            *_card_rules(terms, roles, fmt),
            *_extras(terms, roles, fmt),
            Divider(),
            f"{words.drawing(rules, say)} {words.empty_stock(rules, say)}",
            Divider(),
            lines(_length(options, terms, fmt), words.scoring(rules, say), _sum_example(terms, roles, fmt)),
            small(words.blocking(rules, say)),
            Divider(),
            small(dotted(*settings)),
            small(code and say("Code for these rules: {code}", code=f"`{code}`")),
            lines(*map(small, (footer or "").splitlines())),
        ),
        row(buttons.tips(fmt, code)),
    )


def _dealing(terms: Terms, fmt: Formatter) -> str:
    pack = fmt.say("The pack has only seven to ace.") if terms.rules.short_pack else None
    return " ".join(
        filter(None, (f"{words.cards_each(terms, fmt.say)}.", pack, words.fitting(terms.rules, fmt.say)))
    )


def _plainest(cards: Iterable[Card], roles: Roles) -> Card:
    def oddness(card: Card) -> tuple[bool, bool, int]:
        place = _FAVOURITE_RANKS.index(card.rank) if card.rank in _FAVOURITE_RANKS else len(_FAVOURITE_RANKS)
        return card in roles.wild, card in roles.powerful, place

    return min(cards, key=oddness)


def _in_suit(suit: Suit, roles: Roles) -> list[Card]:
    return [card for card in roles.effect if card.suit is suit]


def fitting_example(roles: Roles, fmt: Formatter) -> str:
    top = _plainest([card for card in roles.effect if card.suit is not Suit.NONE], roles)
    by_suit = _plainest([card for card in _in_suit(top.suit, roles) if card is not top], roles)
    by_rank = [card for card in roles.effect if card.rank == top.rank and card is not top][1]
    top_text, one, other = map(fmt.card, (top, by_suit, by_rank))
    return "> " + fmt.say("On {top} play {one} or {other}", top=top_text, one=one, other=other)


def _card_rules(terms: Terms, roles: Roles, fmt: Formatter) -> Iterable[str]:
    for effect, cards in by_effect(roles).items():
        example = None
        if cards[-1] in roles.wild:
            follower = _plainest(
                [card for card in _in_suit(Suit.DIAMONDS, roles) if card.rank != cards[-1].rank], roles
            )
            top, card = fmt.card(cards[-1]), fmt.card(follower)
            example = "> " + fmt.say("On {top}, diamonds called, play {card}", top=top, card=card)
        if terms.rules.countdown and example:
            alone = fmt.say("A card that is wild for you does nothing else.")
            yield lines(f"{words.counting_down(fmt.say)} {fmt.say(EFFECTS[effect].effect)}. {alone}", example)
        else:
            yield lines(words.card_rule(effect, roles, fmt.say), example)


def _extras(terms: Terms, roles: Roles, fmt: Formatter) -> Iterable[str]:
    say, rules = fmt.say, terms.rules
    if rules.stacking:
        drawing = roles.in_order(
            card for card in rules.pack * rules.packs(terms.seats) if card in roles.drawing
        )
        pair = [drawing[0], drawing[-1]] if len(drawing) > 1 else []
        total = fmt.cards_count(sum(roles.effect[card].draws for card in pair))
        yield lines(words.stacking(say), f"> {' + '.join(map(fmt.card, pair))} = {total}" if pair else None)
    if rules.runs:
        yield f"{words.runs(say)} {say('The last of them sets the suit, and their effects add up.')}"
    if rules.last_card:
        yield words.last_card(rules, say)


def _length(options: Options, terms: Terms, fmt: Formatter) -> str | None:
    say, lowest = fmt.say, keeps_own_points(terms.rules)
    if terms.rules.countdown:
        return None
    if terms.single_deal:
        return say("One deal is played.")
    if terms.target is not None and lowest:
        return say("Once anyone has {target} points, the lowest score wins the match.", target=terms.target)
    if terms.target is not None:
        return say("The first to {target} points wins the match.", target=terms.target)
    deals = word_for("length", options.length, say)
    if lowest:
        return say("The lowest score after {deals} wins the match.", deals=deals)
    return say("The highest score after {deals} wins the match.", deals=deals)


def _sum_example(terms: Terms, roles: Roles, fmt: Formatter) -> str | None:
    if terms.rules.countdown:
        return None
    pair = max(_in_suit(Suit.DIAMONDS, roles), key=roles.points.__getitem__), _in_suit(Suit.SPADES, roles)[-1]
    return f"> {' + '.join(map(fmt.card, pair))} = {roles.worth(pair)}"
