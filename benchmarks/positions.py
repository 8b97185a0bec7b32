"""Games played on to where a benchmark needs them: a late deal, a huge hand, or a chance to catch."""

import time
from itertools import count
from random import Random

from msgspec.structs import replace

from bot.model.game import Line
from bot.model.player import Player
from bot.model.transitions import lobby, play
from engine import record
from engine.ai.normal import normal_player
from engine.cards import shuffler
from engine.moves import DRAW, PASS
from engine.view import seat_view


def first_deal(table_id, location, person, options, chance):
    now = time.time()
    game = lobby.new_lobby(table_id, location, options, Player(person=person, seen_at=now), now)
    return lobby.deal(game, person, 0, now, chance)


def moved(game, chance, move=None):
    move = move or normal_player(seat_view(game.match, game.match.deal.turn), chance)
    match, line = record.move(game.match, move, shuffler(chance))
    return game.advanced(match, Line(line))


def _after_deals(game, deals, chance):
    for _ in range(deals):
        while game.match.deal.outcome is None:
            game = moved(game, chance)
        game = play.next_deal(game, game.table.changed_at, chance)
    return game


def match_at(table_id, location, person, options, *, deal, cards):
    """A match in this deal, with the person on turn and holding at least this many cards."""
    for seed in count(table_id):
        endless = first_deal(
            table_id, location, person, replace(options, target=10**6), chance := Random(seed)
        )
        # The same shuffles again, with a target that keeps the match going for only a few deals more.
        target = max(_after_deals(endless, deal - 1, chance).match.scores) + 40 * options.seats
        game = first_deal(table_id, location, person, replace(options, target=target), chance := Random(seed))
        game = _after_deals(game, deal - 1, chance)
        while (now := game.match.deal).outcome is None and now.stock:
            if now.turn == 0 and len(now.hands[0]) >= cards:
                # The record keeps that target. A table's options can hold only one that the menu offers.
                return game.with_table(replace(game.table, options=options))
            game = moved(game, chance, DRAW if now.turn == 0 else None)


def shout_at(table_id, location, person, options, *, catch, cards=0, moves=0):
    """A deal of at least so many moves, where the person is on turn with so many cards, and can catch or call."""
    for seed in count(table_id):
        game = first_deal(table_id, location, person, options, chance := Random(seed))
        while game.match.deal.outcome is None:
            view, deal = seat_view(game.match, game.match.deal.turn), game.match.deal
            ready = deal.turn == 0 and deal.began is None and len(view.hand) >= cards
            if ready and deal.move_count >= moves and catch in [shout.about != 0 for shout in view.shouts]:
                return game
            # While the person collects cards, nobody goes out.
            holds_back = len(deal.hands[0]) < cards and (deal.turn == 0 or len(view.hand) < 3)
            idle = [move for move in view.legal if move in (DRAW, PASS)]
            game = moved(game, chance, idle[0] if holds_back and idle else None)
