"""Games that make the largest screens. The cards are arranged, and the people get there by real transitions."""

from random import Random

import discord
from msgspec.structs import replace

from bot.model.choosing import Choice, chosen
from bot.model.kinds import Motion
from bot.model.options import Options, terms_of
from bot.model.person import Location, Person
from bot.model.phases import Ending, RatingChange, Untimed
from bot.model.player import Exit, Player
from bot.model.transitions import clocks, ending, lobby, resuming, seating, stopping
from bot.pictures.deck import KEYS
from engine.cards import PACK, Suit, parse_card
from engine.deal import Deal
from engine.events import Drew, Played
from engine.match import Match
from engine.rules import PRACTICE_DEAL, Blocked
from engine.scoring import blocked

ID, NOW = 2**63 - 1, 2e9
# Each star is escaped, the letter brings direction marks, and names that clash gain a number.
NAME = "א" + "*" * 31
PEOPLE = [Person(ID - number, ID - number, NAME) for number in range(8)]
HOST, MODERATOR = PEOPLE[0], Person(1, 1, NAME)
PLACE = Location(ID, ID, "")
ART = {key: discord.PartialEmoji(name=f"c8_{key}_".ljust(25, "f"), id=ID - n) for n, key in enumerate(KEYS)}
EIGHT = parse_card("8D")
HOUSE_RULES = chosen(
    Options(seats=8, target=500, practice=True),
    *(Choice("power_cards", True), Choice("stacking", True), Choice("draw_limit", 3)),
)
BICYCLE = chosen(
    Options(seats=8, rules="bicycle", practice=True), Choice("blocked", Blocked.LOWEST_HAND_WINS)
)
# Two hundred blocked deals, each shared by seven seats.
LONG_PAST = tuple(tuple(2 * (seat != deal % 8) for seat in range(8)) for deal in range(200))
NO_PAST = ()


def match_of(deal, gains, *, practice, options=HOUSE_RULES):
    terms = terms_of(options)
    scores = tuple(sum(gained[seat] for gained in gains) for seat in range(8))
    number = PRACTICE_DEAL if practice else len(gains) + (deal.outcome is None)
    match = Match(terms, deal, 7, number, scores, gains)
    won = terms.target and max(scores) >= terms.target and scores.count(max(scores)) == 1
    return replace(match, winners=(scores.index(max(scores)),)) if won else match


def position(cards, past=LONG_PAST):
    """Seat 0 is on turn with this many cards, after a long run of the wordiest moves. No past means practice."""
    hand = (EIGHT, *(card for card in PACK * 2 if card is not EIGHT))[:cards]
    history = tuple(
        event
        for turn in range(21)
        for event in (Drew(1 + turn % 7, 22), Played(1 + turn % 7, EIGHT, Suit.DIAMONDS))
    )
    others = [PACK[: min(10, (103 - cards) // 7)]] * 7
    deal = Deal(
        terms_of(HOUSE_RULES).rules, (hand, *others), PACK, (EIGHT,), 0, history, called=Suit.DIAMONDS
    )
    return match_of(deal, past, practice=not past)


def finished_deals():
    """All the cards are in hands, and one, two or seven seats hold only an ace. Some of these end the match."""
    aces = [(card,) for card in PACK * 2 if card.rank == 1]
    rest = [card for card in PACK * 2 if card.rank != 1]
    for winners in (1, 2, 7):
        left, losers = (*rest, *(ace for (ace,) in aces[winners + 1 :])), 8 - winners
        hands = (*aces[:winners], *(left[seat::losers] for seat in range(losers)))
        outcome = blocked(terms_of(HOUSE_RULES).rules, hands)
        deal = replace(position(1).deal, hands=hands, outcome=outcome)
        yield match_of(deal, NO_PAST, practice=True)
        for lead in (0, 140):
            yield match_of(deal, (*LONG_PAST, (lead, *[0] * 7), outcome.gains), practice=False)


def full_lobby(options, people=8):
    game = lobby.new_lobby(ID, PLACE, options, Player(person=HOST, beginner=True), NOW)
    for person in PEOPLE[1:people]:
        game = seating.join(game, person, NOW, beginner=True)
    return game


def _dealt(match, people=8, *, rated=False):
    game = lobby.deal(full_lobby(replace(HOUSE_RULES, rated=rated), people), HOST, 0, NOW, Random(1))
    game = game.with_player(0, replace(game.table.player(0), timed_out_after=1))
    return resuming.with_clock(replace(game, match=match), Untimed(NOW))


def _each(game, people, change):
    for person in people:
        game = change(game, person)
    return game


def _away(game, person):
    return seating.leave(game, person, NOW)


def _removed(game, person):
    return seating.remove(game, HOST, person.id, NOW)


def _asking(game, person):
    return seating.join(game, person, NOW, beginner=True)


def _accepted(game, person):
    return seating.answer_newcomer(game, HOST, person.id, accept=True)


def _voted(game, person):
    for motion in Motion:
        game = ending.vote(game, person, motion, game.stage, NOW, in_favour=True)
    return game


def _seatings(match):
    rated = _dealt(match, rated=True)
    for game in (
        rated,
        _each(rated, PEOPLE[2:], _away),
        _each(rated, PEOPLE[1:], _away),
        stopping.go_out(_away(rated, PEOPLE[2]), range(3, 8), Exit.ABSENT, NOW),
    ):
        yield _each(game, PEOPLE[:2], _voted)
    yield _each(rated, PEOPLE[1:], _voted)
    yield ending.play_on(stopping.go_out(rated, range(1, 8), Exit.RESIGNED, NOW), HOST, ID, PLACE, NOW)
    yield _each(_dealt(match), PEOPLE[1:], _removed)
    if match.terms.is_last(match.deal_number):
        return
    yield _asking(_each(_dealt(match, 7), PEOPLE[1:7], _removed), PEOPLE[7])
    asked = _each(_dealt(match, 1), PEOPLE[1:], _asking)
    yield _each(asked, PEOPLE[1:7], _accepted)
    if match.gains:
        late = _dealt(match)
        for seat in range(1, 8):
            late = late.with_player(seat, replace(late.table.player(seat), first_deal=100))
        yield stopping.go_out(late, range(2, 8), Exit.LEFT, NOW)


def _settled(game):
    ratings = tuple(RatingChange(seat, 1100, 1000) for seat in game.table.entrants)
    return game.with_phase(replace(game.table.phase, ratings=ratings))


def games_at(match):
    """These cards with every wordy mix of people who are away, out, removed, voting or waiting to join."""
    for game in _seatings(match):
        if match.winners is not None:
            yield _settled(stopping.finish(game, Ending.PLAYED_OUT, NOW))
            continue
        if game.table.present > 1:
            yield resuming.pause(game, HOST, NOW)
        if match.deal.outcome is not None and game.table.present > 1:
            game = game.with_phase(replace(game.table.phase, ready=(0,)))
        yield clocks.set_clocks(game, NOW, lambda person: True)


def stopped_games(match):
    """The same tables, parked, called back or cut short."""
    for game in _seatings(match):
        table, parked = game.table, stopping.park(game, NOW)
        yield parked
        yield stopping.finish(game, Ending.CALLED_OFF, NOW, by=MODERATOR)
        if table.entrants:
            yield _each(recalled := resuming.answer_recall(parked, HOST, NOW), PEOPLE[:2], _cast_to_call_off)
            yield _each(recalled, PEOPLE[1 : len(table.still_in)], _answered)
            yield _settled(stopping.finish(parked, Ending.ABANDONED, NOW))
            yield _settled(stopping.go_out(game, table.still_in[1:], Exit.ABSENT, NOW))


def _cast_to_call_off(game, person):
    return ending.vote(game, person, Motion.CALL_OFF, game.stage, NOW, in_favour=True)


def _answered(game, person):
    return resuming.answer_recall(game, person, NOW)
