"""Positions near the end of a deal, with every card of the pack somewhere."""

from collections import Counter
from itertools import islice

from msgspec.structs import replace

from engine.cards import JOKER, SUITS, card_codes, shuffler
from engine.deal import Deal
from engine.effects import Effect
from engine.events import Turned
from engine.legality import legal_moves
from engine.match import Match, apply
from engine.presets import CLASSIC, PRESETS, STANDARD
from engine.random_rules import random_rules
from engine.rules import Blocked, Terms
from engine.view import seat_view
from tests.engine.arrange import arranged

_STANDARD = sorted(STANDARD, key=repr)


def on_turn(match):
    return seat_view(match, match.deal.turn)


def whole(hands, discard, stock=None, *, rules=CLASSIC, **fields):
    """As `arranged`. The rest of the pack is buried in the discard, or is the stock if none is given."""
    match = arranged(hands, discard, stock or "", rules=rules, **fields)
    deal = match.deal
    named = Counter([*deal.stock, *deal.discard, *(card for hand in deal.hands for card in hand)])
    rest = tuple((Counter(rules.pack * rules.packs(len(hands))) - named).elements())
    piles = {"stock": rest} if stock is None else {"discard": rest + deal.discard}
    return replace(match, deal=replace(deal, history=(Turned(deal.discard[-1]),), **piles))


def with_hidden_cards_reshuffled(match, chance):
    deal = match.deal
    hidden = [card for seat, hand in enumerate(deal.hands) if seat != deal.turn for card in hand]
    hidden += deal.stock
    cards = iter(chance.sample(hidden, len(hidden)))
    hands = tuple(
        hand if seat == deal.turn else tuple(islice(cards, len(hand))) for seat, hand in enumerate(deal.hands)
    )
    return replace(match, deal=replace(deal, hands=hands, stock=tuple(cards)))


def any_rules(chance):
    kind = chance.random()
    if kind < 0.5:
        return chance.choice([*PRESETS.values()] if kind < 0.35 else _STANDARD)
    return random_rules(chance).in_effect


def finite_rules(chance):
    """With no restocking a deal cannot go on for ever, so a search of it can be complete."""
    while True:
        rules = any_rules(chance)
        # These refill an empty hand, which takes a stock. No table can have them without restocking.
        if not rules.countdown and Effect.AGAIN not in rules.roles.effect.values():
            return replace(rules, restock=False, blocked=chance.choice(list(Blocked)))


def random_ending(rules, unseen, chance):
    """The seat on turn has a choice, and about so many cards are unseen. It may be partway through its turn."""
    while True:
        match = _dealt(rules, unseen, chance)
        for _ in range(chance.choice([0, 0, 1, 1, 2])):
            if match.deal.outcome is None:
                match, _ = apply(match, chance.choice(legal_moves(match.deal)), shuffler(chance))
        view = on_turn(match)
        if len(view.legal) > 1 and len(view.unseen()) <= unseen:
            return replace(match, deal=replace(match.deal, exposed=()))


def _dealt(rules, unseen, chance):
    seats = min(chance.choice([2, 2, 2, 3, 3, 4]), max(unseen, 2))
    sizes, left = [chance.randint(1, 4)], unseen - rules.restock
    for still_to_deal in reversed(range(seats - 1)):
        sizes.append(chance.randint(1, max(1, min(4, left - still_to_deal))))
        left -= sizes[-1]
    numbers = tuple(chance.choice([1, 1, 1, 2]) for _ in sizes) if rules.countdown else ()
    roles, suit = rules.roles_for(numbers, 0), chance.choice(SUITS)
    ranks = {card.rank for card in chance.sample(rules.pack, 2)}

    def lateness(card):
        # Cards that fit each other, or do something, make the endings that are hard to judge.
        liking = (
            1 + 3 * (card.suit is suit) + 6 * (card.rank in ranks or card in roles.wild or card is JOKER)
        ) + 2 * (card in roles.powerful)
        return chance.expovariate(liking**2)

    cards = iter(sorted(rules.pack * rules.packs(seats), key=lateness))
    hands = [tuple(islice(cards, size)) for size in sizes[:1]]
    top = next(cards)
    if chance.random() < 0.4:
        rest = list(cards)
        cards = iter(chance.sample(rest, len(rest)))
    hands += [tuple(islice(cards, size)) for size in sizes[1:]]
    stock = tuple(islice(cards, max(left, 0) + rules.restock))
    deal = Deal(
        rules,
        tuple(hands),
        stock,
        (*cards, top),
        0,
        (Turned(top),),
        called=chance.choice(SUITS) if top in roles.wild else None,
        direction=chance.choice([1, -1]),
        owed=roles.effect[top].draws if rules.roles.answers and chance.random() < 0.7 else 0,
        numbers=numbers,
        idle_passes=0 if stock else chance.choice([0, 0, seats - 1]),
    )
    return Match(Terms(rules, seats), deal, seats - 1, 1, (0,) * seats)


def described(match):
    deal = match.deal
    stock = card_codes(deal.stock) if len(deal.stock) < 10 else f"{len(deal.stock)} cards"
    fields = ("turn", "called", "direction", "owed", "drawn", "run", "numbers", "idle_passes")
    return (
        f"hands {list(map(card_codes, deal.hands))} on {deal.discard[-1].code}, stock [{stock}], "
        f"{ {name: getattr(deal, name) for name in fields} }, {deal.rules}"
    )
