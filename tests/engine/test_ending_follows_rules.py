"""The solver moves its own quick copy of a position. Each step must lead where the engine's does."""

import pytest

from engine.ai.ending import Play, cards_in, ending_of
from engine.ai.masks import NO_CALL
from engine.legality import legal_moves
from engine.moves import DONE, DRAW, PASS
from engine.view import seat_view
from tests.engine.random_play import random_game


def stepped(play, at, move):
    if move is DONE:
        return play.done(at)
    if move is PASS:
        return play.passed(at)
    if move is DRAW:
        return paid(play, at)
    return play.card(at, move.card.index, NO_CALL if move.call is None else move.call)


def paid(play, at):
    return play.end_turn(play.take(at, at.turn, at.owed))


def in_common(at):
    return at.sizes, at.numbers, at.stock, at.top, at.called, at.turn, at.direction, at.owed, at.idle_passes


@pytest.mark.parametrize("seed", range(14))
def test_each_move_leads_where_the_engine_says(seed):
    compared = 0
    for before, move, after in random_game(seed).steps[:150]:
        deal, view = before.deal, seat_view(before, before.deal.turn)
        if move.by is not None or (move is DRAW and not deal.owed):
            continue
        play, at = Play(view), ending_of(view)
        assert set(cards_in(play.playable(at))) == {
            each.card.index for each in legal_moves(deal) if each.card
        }
        reached = stepped(play, at, move)
        if isinstance(reached, bool):
            # It gives up on a seat that empties its own hand without winning.
            assert len(view.hand) <= 1 or after.deal.outcome.blocked
            assert (
                reached == (after.deal.outcome is not None and not after.deal.hands[deal.turn])
                or move is PASS
            )
            continue
        if reached.owed and not reached.run and not deal.rules.roles.answers:
            reached = paid(play, reached)
        wanted = ending_of(seat_view(after, after.deal.turn))
        assert (in_common(reached), reached.run) == (in_common(wanted), wanted.run)
        compared += 1
    assert compared > 5
