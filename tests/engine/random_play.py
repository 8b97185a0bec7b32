"""Whole matches of seeded moves, with calls and catches at any moment."""

from random import Random
from typing import NamedTuple

from engine import record
from engine.ai.normal import normal_player
from engine.ai.simple import random_player
from engine.cards import shuffler
from engine.random_rules import random_rules
from engine.rules import Terms
from engine.shouts import open_shouts
from engine.view import seat_view

MOST_STEPS = 50_000


class Game(NamedTuple):
    positions: list
    # The move that led to each position, or None for a new deal.
    moves: list
    lines: list

    @property
    def steps(self):
        """Each move, with the match before and after it."""
        steps = zip(self.positions, self.moves[1:], self.positions[1:], strict=False)
        return [step for step in steps if step[1] is not None]


def short_terms(rules, seats, chance):
    target, deals = (None, 1) if rules.countdown else chance.choice([(None, 1), (None, 2), (50, 1)])
    return Terms(rules, seats, target, practice=chance.random() < 0.2, deals=deals)


def random_game(seed):
    chance = Random(seed)
    return played(short_terms(random_rules(chance), 2 + seed % 7, chance), chance)


def played(terms, chance):
    shuffle = shuffler(chance)
    match, line = record.start(terms, chance.randrange(terms.seats), shuffle)
    game = Game([match], [None], [line])
    # Random moves reach empty stocks and odd passes, and sound ones bring the deal to an end.
    wildness = chance.choice([0.1, 0.3, 0.5])
    while match.winners is None:
        assert len(game.lines) < MOST_STEPS, "the match never ends"
        move = _any_move(match, wildness, chance) if match.deal.outcome is None else None
        match, line = record.next_deal(match, shuffle) if move is None else record.move(match, move, shuffle)
        game.positions.append(match)
        game.moves.append(move)
        game.lines.append(line)
    return game


def _any_move(match, wildness, chance):
    deal = match.deal
    shouts = [shout for seat in range(match.terms.seats) for shout in open_shouts(deal, seat)]
    # Most are left until a turn is open, where they are hardest to get right.
    if shouts and chance.random() < (0.7 if deal.began else 0.15):
        return chance.choice(shouts)
    player = random_player if chance.random() < wildness else normal_player
    return player(seat_view(match, deal.turn), chance)
