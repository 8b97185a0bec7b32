"""Tables in each state, made by the transitions that lead there."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.model.deadlines import next_deadline
from bot.model.kinds import Daily, InTournament, Solo
from bot.model.options import Options, Speed
from bot.model.person import Location, Person
from bot.model.player import Player
from bot.model.position_id import position_id
from bot.model.refusal import RefusedError
from bot.model.transitions import challenging, clocks, lobby, play, resuming, seating
from engine.moves import parse_move
from tests.engine.arrange import arranged

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
TODAY = 20_000
NOW = TODAY * DAY
PEOPLE = ANN, BOB, CAT, DAN, EVE = [Person(key, 100 + key, name) for key, name in enumerate("ABCDE", 1)]
PLACE = Location(channel_id=7, guild_id=8, language="en")
# On a discard of AH, each seat has a choice for some turns.
HANDS = ("2H 3H 4H 2S", "5H 6H 7H 3S", "9H 10H JH 4S", "QH KH 8D 5S")
SLOW = {"pace": Speed.SLOW, "turn_hours": 12}


def opened(people=2, **options):
    options = Options(**{"seats": max(people, 2), "rated": False} | options)
    game = lobby.new_lobby(1, PLACE, options, Player(person=ANN, seen_at=NOW), NOW)
    for person in PEOPLE[1:people]:
        game = seating.join(game, person, NOW, beginner=False)
    return game


def challenged(**options):
    return challenging.challenge(opened(1, **options), BOB)


def holding(game, hands=HANDS, **deal_fields):
    """With these cards, and Ann to play."""
    terms = game.match.terms
    deal = arranged(hands[: terms.seats], "AH", "KC QC JC 10C 9C 7C", rules=terms.rules, **deal_fields).deal
    return clocked(replace(game, match=replace(game.match, deal=deal)))


def dealt(people=2, hands=HANDS, **options):
    return holding(lobby.deal(opened(people, **options), ANN, 0, NOW, Random(1)), hands)


def rated(people=2, **options):
    return dealt(people, rated=True, **options)


def solo(kind=None):
    return holding(lobby.deal_in_private(opened(1), kind or Solo(), NOW, Random(1)))


def daily():
    return solo(Daily(TODAY))


def in_tournament(people=2, bank=10 * MINUTE):
    game = opened(people)
    return holding(lobby.deal_in_tournament(game, InTournament(1, 1, bank), game.table.seats, NOW, Random(1)))


def between_deals(people=2, **options):
    """Ann has won the first deal."""
    return moved(dealt(people, ("2H", *HANDS[1:]), **options), ANN, "2H")


def clocked(game, now=NOW, hand_is_live=True):
    return clocks.set_clocks(game, now, lambda person: hand_is_live)


def at(game, seconds, person=None):
    """So long after NOW, and with a press if a person is given."""
    game = clocks.brought_to(game, NOW + seconds)
    return game if person is None else resuming.pressed(game, person, NOW + seconds)


def moved(game, person, code, seconds=0):
    seen = position_id(game.view_for(person))
    game = play.move(at(game, seconds, person), person, seen, parse_move(code), NOW + seconds, Random(1))
    while (stepped := play.automatic_step(game, NOW + seconds, Random(1))) is not None:
        game = stepped
    return clocked(game, NOW + seconds)


def due(game):
    """What falls due next, and how long after NOW."""
    deadline = next_deadline(game.table)
    return deadline.due, deadline.at - NOW


def fallen(game, hand_is_current=True):
    """Just after its next deadline."""
    now = next_deadline(game.table).at
    game = clocks.fall_due(clocks.brought_to(game, now), now, Random(1), lambda person: hand_is_current)
    return clocked(game, now)


def presences(game):
    return [player and player.presence for player in game.table.seats]


def refusal(request, *arguments, **options):
    """Its reason, and its details if it has any."""
    with pytest.raises(RefusedError) as refused:
        request(*arguments, **options)
    return (refused.value.reason, refused.value.details) if refused.value.details else refused.value.reason
