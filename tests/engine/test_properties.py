"""What must hold in every position of seeded matches, for every rule set and number of seats."""

from collections import Counter
from itertools import islice, pairwise, product
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from engine import record
from engine.ai.normal import normal_player
from engine.ai.simple import random_player
from engine.cards import EIGHT, PACK, shuffler
from engine.deal import legal_moves, refusal
from engine.events import Drew, Penalised, Played
from engine.match import apply
from engine.moves import MOVES, IllegalMoveError
from engine.rules import BICYCLE, CLASSIC, Terms, packs_for
from engine.view import public_view, seat_view
from tests.engine.arrange import BICYCLE_SCORED, DRAW_ANY, DRAW_THREE, POWER, STACKING, seeded

RULE_SETS = {
    "classic": CLASSIC,
    "power": POWER,
    "stacking": STACKING,
    "draw three": DRAW_THREE,
    "draw any": DRAW_ANY,
    "stacking, draw three": replace(STACKING, draw_limit=3),
    "bicycle": BICYCLE,
    "bicycle, scored blocks": BICYCLE_SCORED,
}
MOST_STEPS = 20_000


class Game(NamedTuple):
    positions: list
    lines: list


@pytest.fixture(scope="module", params=product(RULE_SETS, range(2, 9)), ids=str)
def game(request):
    name, seats = request.param
    chance = Random(f"{name}/{seats}")
    shuffle = shuffler(chance)
    match, line = record.start(Terms(RULE_SETS[name], seats, 100, practice=True), seats // 2, shuffle)
    game = Game([match], [line])
    while match.winners is None:
        assert len(game.lines) < MOST_STEPS, "the match never ends"
        if match.deal.outcome is None:
            # Random moves reach empty stocks and odd passes, and sound ones bring the deal to an end.
            player = chance.choice([random_player, normal_player])
            match, line = record.move(match, player(seat_view(match, match.deal.turn), chance), shuffle)
        else:
            match, line = record.next_deal(match, shuffle)
        game.positions.append(match)
        game.lines.append(line)
    return game


def test_no_card_is_lost_or_duplicated(game):
    pack = dict.fromkeys(PACK, packs_for(game.positions[0].terms.seats))
    for match in game.positions:
        assert dict(Counter(sum(match.deal.hands, match.deal.stock + match.deal.discard))) == pack


def test_a_legal_move_exists_until_the_deal_ends(game):
    for match in game.positions:
        assert bool(legal_moves(match.deal)) == (match.deal.outcome is None)


def test_exactly_the_moves_not_listed_as_legal_are_refused(game):
    for match in game.positions:
        allowed = [move.code for move in MOVES.values() if refusal(match.deal, move) is None]
        assert sorted(allowed) == sorted(move.code for move in legal_moves(match.deal))


def test_a_refused_move_raises_and_any_other_is_made(game):
    for match, move in product(game.positions[::25], MOVES.values()):
        try:
            made = apply(match, move, tuple)[0].deal.move_count == match.deal.move_count + 1
        except IllegalMoveError:
            made = False
        assert made == (move in legal_moves(match.deal))


def test_play_never_goes_on_from_an_eight_with_no_suit_called(game):
    for match in game.positions:
        if match.deal.outcome is None:
            assert (match.deal.called is not None) == (match.deal.discard[-1].rank == EIGHT)


def test_the_record_replays_to_every_position(game):
    assert [match for _, match in record.steps(game.lines)] == game.positions


def test_the_history_accounts_for_every_card_in_every_hand(game):
    for match in game.positions:
        if match.deal.outcome is not None:
            sizes = [match.terms.rules.hand_size(match.terms.seats)] * match.terms.seats
            for event in match.deal.history:
                if isinstance(event, Played):
                    sizes[event.seat] -= 1
                elif isinstance(event, Drew | Penalised):
                    sizes[event.seat] += event.count
            assert tuple(sizes) == public_view(match).hand_sizes


def reshuffled(deal, viewer, shuffle):
    """The deal with every card that the viewer cannot see in another place."""
    others = [hand for seat, hand in enumerate(deal.hands) if seat != viewer]
    hidden = iter(shuffle(sum(others, deal.stock)))
    hands = tuple(h if seat == viewer else tuple(islice(hidden, len(h))) for seat, h in enumerate(deal.hands))
    before = deal.before_drawing and reshuffled(deal.before_drawing, viewer, shuffle)
    return replace(deal, hands=hands, stock=tuple(hidden), before_drawing=before)


def test_a_view_does_not_change_when_the_hidden_cards_are_reshuffled(game):
    shuffle = seeded(1)
    for match in game.positions[::3]:
        for seat in (match.deal.turn, (match.deal.turn + 1) % match.terms.seats):
            other = replace(match, deal=reshuffled(match.deal, seat, shuffle))
            assert seat_view(other, seat) == seat_view(match, seat)
            assert public_view(other) == public_view(match)


def test_nobody_else_sees_a_change_before_the_turn_ends(game):
    for before, match in pairwise(game.positions):
        if match.deal.drawn:
            assert public_view(match) == public_view(before)
            for seat in set(range(match.terms.seats)) - {match.deal.turn}:
                assert seat_view(match, seat) == seat_view(before, seat)
