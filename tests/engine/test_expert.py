from importlib.resources import files
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from engine.ai.expert import PATIENCE, Speciality, appraise, best_move, expert_player, shipped_network
from engine.ai.features import rows
from engine.ai.network import Network
from engine.ai.normal import normal_player
from engine.ai.reading import REMEMBERED_EVENTS, WILDS, Reading
from engine.ai.simple import random_player
from engine.ai.stakes import Stakes, stakes_for
from engine.arena import play_games
from engine.cards import Suit, parse_card, shuffler
from engine.events import Drew, Passed, Turned
from engine.match import apply, new_match, next_deal
from engine.moves import DRAW, parse_move
from engine.presets import BICYCLE, CLASSIC
from engine.rules import Terms
from engine.view import public_view, seat_view
from tests.engine.arrange import BICYCLE_SCORED, DRAW_ANY, DRAW_THREE, POWER, STACKING, after, arranged

RULE_SETS = [CLASSIC, BICYCLE, BICYCLE_SCORED, POWER, STACKING, DRAW_THREE, DRAW_ANY]


def positions(terms, players, seed):
    """Each position of a match that has a move to make. Every move is by one of the players, at random."""
    chance = Random(seed)
    shuffle = shuffler(chance)
    match = new_match(terms, 0, shuffle)
    while match.winners is None:
        if match.deal.outcome is None:
            yield match
            match, _ = apply(match, chance.choice(players)(on_turn(match), chance), shuffle)
        else:
            match = next_deal(match, shuffle)


def on_turn(match):
    return seat_view(match, match.deal.turn)


def with_hidden_cards_reshuffled(match, chance):
    deal = match.deal
    hidden = [card for seat, hand in enumerate(deal.hands) if seat != deal.turn for card in hand] + [
        *deal.stock
    ]
    cards = iter(chance.sample(hidden, len(hidden)))
    hands = tuple(
        hand if seat == deal.turn else tuple(islice(cards, len(hand))) for seat, hand in enumerate(deal.hands)
    )
    return replace(match, deal=replace(deal, hands=hands, stock=tuple(cards)))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    ("seats", "target"), [(2, 50), (3, None), (4, 100), (5, 250), (6, 500), (7, None), (8, 250)]
)
def test_its_move_is_legal_and_depends_on_neither_hidden_cards_nor_chance(rules, seats, target):
    chance = Random(0)
    terms = Terms(rules, seats, target, practice=seats % 2 == 1)
    for match in islice(positions(terms, [expert_player, random_player], seats), 100):
        move = expert_player(on_turn(match), chance)
        assert move in on_turn(match).legal
        assert expert_player(on_turn(with_hidden_cards_reshuffled(match, chance)), None) is move


@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE])
def test_it_beats_normal(rules):
    assert play_games(Terms(rules, 2, 100), [expert_player, normal_player], 5, range(60)).wins[0] >= 38


def test_it_goes_out_when_it_can():
    assert expert_player(on_turn(arranged(["8C", "5S"], "QC", "2D", target=100)), None) is parse_move("8C")


def test_even_a_network_that_always_prefers_drawing_cannot_stall_a_deal():
    shipped = shipped_network(Speciality.CLASSIC_DUEL)
    perverse = Network([*shipped.weights[:-1], -shipped.weights[-1]], shipped.biases)
    early, late = (arranged(["4C 5C", "5S"], "QC", "2D", turn_count=turns) for turns in (0, PATIENCE))
    assert best_move(on_turn(early), perverse) is DRAW
    assert best_move(on_turn(late), perverse) is not DRAW


def test_renaming_the_suits_changes_no_worth():
    first = on_turn(arranged(["4C 9C QH 2D 5D 7D", "5S 6S"], "3S QC", "2H"))
    second = on_turn(arranged(["4S 9S QD 2H 5H 7H", "5C 6C"], "3C QS", "2D"))
    assert appraise(first, first.legal, shipped_network(Speciality.CLASSIC_DUEL)) == appraise(
        second, second.legal, shipped_network(Speciality.CLASSIC_DUEL)
    )


def test_it_can_hold_nearly_all_of_two_packs():
    terms = Terms(BICYCLE, 6, 500)
    hoarding = positions(terms, [lambda view, chance: view.legal[-1]], 0)
    view = next(on_turn(match) for match in hoarding if not match.deal.stock)
    assert len(view.hand) > 70
    assert expert_player(view, None) in view.legal


def test_a_seat_that_drew_has_no_room_for_that_suit_or_an_eight():
    match = arranged(["4H 5S", "5C 6C"], "QC", "2D 3D", history=(Turned(parse_card("QC")),))
    room = Reading(public_view(after(match, "draw"))).notes[0].room
    assert (room[Suit.CLUBS], room[WILDS], room[Suit.HEARTS]) == (0, 0, 3)


def test_playing_a_suit_it_drew_on_shows_that_a_seat_draws_by_choice():
    match = arranged(["4C 5S", "5C 6C"], "QC", "2D 3D", history=(Turned(parse_card("QC")),))
    assert Reading(public_view(after(match, "draw pass 5C 4C"))).notes[0].surprises == 1


def test_only_recent_events_are_read():
    history = (Turned(parse_card("QC")), Drew(1, 1), *[Passed(0)] * REMEMBERED_EVENTS)
    assert Reading(public_view(arranged(["4H", "5S 6S"], "QC", history=history))).notes[1].draws == 0


@pytest.mark.parametrize("rules", RULE_SETS)
def test_training_and_play_see_the_same_inputs(rules):
    followed, read = None, 0
    for match in islice(positions(Terms(rules, 3), [normal_player, random_player], 1), 80):
        view = on_turn(match)
        if followed is None:
            followed = Reading(view.public)
        else:
            followed.follow(view.public.history[read:])
        read = len(view.public.history)
        assert rows(view, followed, view.legal) == rows(view, Reading(view.public), view.legal)


def test_points_matter_in_a_match_until_they_reach_the_target():
    level, nearly_there = Stakes((0, 0), 100), Stakes((95, 0), 100)
    assert level.worth([0, 60]) < level.worth([0, 5]) < level.worth([5, 0]) < level.worth([60, 0])
    assert nearly_there.worth([5, 0]) == nearly_there.worth([60, 0])


@pytest.mark.parametrize("terms", [Terms(CLASSIC, 2), Terms(CLASSIC, 2, 100, practice=True)])
def test_a_single_or_practice_deal_is_played_only_to_win(terms):
    stakes = stakes_for(public_view(new_match(terms, 0, shuffler(Random(0)))), 0)
    assert stakes.worth([1, 0]) == stakes.worth([90, 0]) > stakes.worth([0, 1])


def test_the_weights_are_under_a_megabyte():
    assert sum(len(file.read_bytes()) for file in (files("engine.ai") / "weights").iterdir()) < 1_000_000
