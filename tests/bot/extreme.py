"""The rule sets that make the largest screens, and games under them."""

from functools import cache
from itertools import cycle

from msgspec.structs import replace

from bot.model.options import Level, Options, chosen_rules, terms_of
from bot.model.rule_sets import MOST_SAVED_SETS, SavedSet
from bot.model.server import Server
from bot.model.transitions import stopping
from engine.cards import JOKER, parse_card
from engine.deal import Deal
from engine.effects import Effect
from engine.events import Cancelled, Caught, Drew, Played, Reversed, Skipped
from engine.groups import Group
from engine.rules import Rules, Scoring
from engine.scoring import blocked
from tests.bot.largest import ID, NAME, NO_PAST, NOW, games_at, match_of

_EVERYTHING = Rules(
    jokers=True,
    cards_each=10,
    stacking=True,
    draw_limit=3,
    runs=True,
    last_card=5,
    scoring=Scoring.OWN_POINTS,
)
# Kings stay plain.
_BUSY = [group for group in Group if group is not Group.KING]
_EVERY_EFFECT = dict(zip(_BUSY, cycle(list(Effect)[:0:-1]), strict=False))
_OTHER_EFFECTS = dict(zip(_BUSY, cycle([Effect.CANCEL, Effect.DRAW_3, Effect.REVERSE]), strict=False))
# Forty deals in which seven seats keep points.
PAST = tuple(tuple(12 * (seat != deal % 8) for seat in range(8)) for deal in range(40))


def _options(rules):
    """A saved set that is far from every preset, with every rule changed again for the table."""
    saved = SavedSet(ID, NAME, Rules(draw_limit=None, cards_each=3).with_effects(_OTHER_EFFECTS))
    return Options(
        rules=saved.key,
        saved=saved,
        changed=((saved.key, rules),),
        seats=8,
        target=500,
        practice=True,
        ai=Level.EXPERT,
    )


OPTIONS = {
    "every effect": _options(_EVERYTHING.with_effects(_EVERY_EFFECT)),
    "three packs": _options(replace(_EVERYTHING, short_pack=True).with_effects(_EVERY_EFFECT)),
    "nearly all wild": _options(_EVERYTHING.with_effects(dict.fromkeys(_BUSY, Effect.WILD))),
    "countdown": _options(replace(_EVERYTHING, countdown=8).with_effects(_EVERY_EFFECT)),
}


def full_server(options):
    rules = chosen_rules(options)
    return Server(options, tuple(SavedSet(ID - number, NAME, rules) for number in range(MOST_SAVED_SETS)))


def _position(rules, held):
    """Seat 0 is on a joker after seven of the longest runs, and can catch everyone else."""
    cards, ten = rules.pack * rules.packs(8), parse_card("10S")
    history = tuple(
        event
        for seat in [*range(1, 8)] * 2
        for event in (
            *(Drew(seat, 22), Played(seat, ten)),
            *[Played(seat, ten, added=True)] * (4 * rules.packs(8) - 1),
            *(Reversed(), Cancelled(seat, 55)),
        )
    )
    return Deal(
        rules,
        (cards[-held:], *[(ten,)] * 7),
        cards[:10],
        (JOKER,),
        0,
        (*history, Skipped(0), Caught(0, 1, 1)),
        exposed=tuple(range(1, 8)),
        numbers=(rules.countdown,) * 8 if rules.countdown else (),
    )


@cache
def games(options):
    rules = terms_of(options).rules
    cards, past = rules.pack * rules.packs(8), ((1, *[0] * 7),) if rules.countdown else PAST
    deals = [_position(rules, held) for held in (2, 20, len(cards) - 8)]
    matches = [
        match_of(deal, gains, practice=not gains, options=options)
        for deal in deals
        for gains in (NO_PAST, past)
    ]
    hands = (cards[:1], *(cards[seat:-1:7] for seat in range(1, 8)))
    over = replace(deals[0], hands=hands, outcome=blocked(rules, hands, deals[0].numbers))
    matches.append(match_of(over, NO_PAST, practice=True, options=options))
    last = match_of(over, (*past, over.outcome.gains), practice=False, options=options)
    matches += [replace(last, winners=winners) for winners in [(0,), None][: 2 - bool(rules.countdown)]]
    found = [game for match in matches for game in games_at(match) if game.table.pause is None]
    found.append(stopping.park(found[0], NOW))
    return [game.with_table(replace(game.table, options=options)) for game in found]
