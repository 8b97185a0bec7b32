"""Training's simulator against the engine: the same legal moves, positions, players and network inputs."""

from random import Random

import numpy as np
import pytest

pytest.importorskip("numba", reason="training is an extra: pip install '.[train]'")

from engine.ai.expert import PATIENCE, candidates
from engine.ai.features import DRAWS, ENDS_RUN, PASSES
from engine.ai.masks import NO_CALL
from engine.ai.normal import normal_player
from engine.ai.sight import REMEMBERED_EVENTS, rows
from engine.ai.simple import first_player
from engine.ai.stakes import GO_OUT
from engine.ai.training import choices, episodes, scripted, simulator
from engine.ai.training.records import MOST_MOVES, ROW_INPUTS, SETTING, TABLE, setting_for
from engine.cards import CARDS, Suit
from engine.deal import Deal
from engine.events import Turned
from engine.match import Match, apply
from engine.moves import DONE, DRAW, PASS, play
from engine.presets import PRESETS, STANDARD
from engine.random_rules import random_rules
from engine.rules import Blocked, Terms
from engine.view import seat_view

RULE_SETS = [
    *PRESETS.values(),
    *sorted(STANDARD, key=repr),
    *(random_rules(Random(seed)).in_effect for seed in range(60)),
]


def cards(indexes, count):
    return tuple(CARDS[index] for index in indexes[:count])


def legal(deal):
    pairs = zip(deal["legal_cards"][: deal["legal_count"]], deal["legal_calls"], strict=False)
    return [
        {DRAWS: DRAW, PASSES: PASS, ENDS_RUN: DONE}.get(card)
        or play(CARDS[card], None if call == NO_CALL else Suit(call))
        for card, call in pairs
    ]


def piles(deal, seats):
    hands = tuple(cards(deal["hands"][seat], deal["sizes"][seat]) for seat in range(seats))
    return hands, cards(deal["stock"], deal["stock_size"]), cards(deal["discard"], deal["discard_size"])


def as_match(table, rules, seats):
    deal = table["deal"]
    hands, stock, discard = piles(deal, seats)
    numbers = tuple(map(int, deal["notes"]["number"][:seats])) if rules.countdown else ()
    target = None if rules.countdown or table["aim"] == GO_OUT else int(table["target"])
    started = Deal(rules, hands, stock, discard, int(deal["turn"]), (Turned(discard[0]),), numbers=numbers)
    scores = (0,) * seats if numbers else tuple(map(int, table["scores"][:seats]))
    return Match(Terms(rules, seats, target), started, 0, 1, scores)


def as_the_simulator_shuffles(pile):
    indexes = np.array([card.index for card in pile], np.int8)
    simulator.shuffle(indexes, len(indexes))
    return cards(indexes, len(indexes))


def check_the_learners_choices(table, view):
    choices.set_stakes(table, view.seat)
    choices.keep_candidates(table["deal"])
    written, moves = np.zeros((MOST_MOVES, ROW_INPUTS), np.uint8), legal(table["deal"])
    if len(view.hand) > 1 and not (view.public.numbers and view.public.turn_count >= PATIENCE):
        assert moves == list(candidates(view))
    choices.write_rows(table, written)
    assert written.max() < 128
    assert [list(row) for row in rows(view, moves)] == written[: len(moves)].tolist()


def check_a_deal(rules, seats, chance):
    table = np.zeros(1, TABLE)[0]
    table["settings"] = 1
    simulator.seed(chance.getrandbits(32))
    episodes.begin(table, np.array([setting_for(rules, seats)], SETTING), np.arange(1.0, 6))
    deal, match = table["deal"], as_match(table, rules, seats)
    while match.deal.outcome is None and match.deal.move_count < 300:
        view = seat_view(match, match.deal.turn)
        simulator.list_legal(deal)
        assert (deal["turn"], deal["owed"], legal(deal)) == (view.seat, view.public.owed, list(view.legal))
        assert view.legal[scripted.choice(deal, scripted.NORMAL)] is normal_player(view, chance)
        assert view.legal[scripted.choice(deal, scripted.FIRST)] is first_player(view, chance)
        if len(view.public.history) <= REMEMBERED_EVENTS:
            check_the_learners_choices(table, view)
            simulator.list_legal(deal)
        place = scripted.choice(deal, chance.choice([scripted.NORMAL, scripted.EASY, scripted.RANDOM]))
        luck = chance.getrandbits(32)
        simulator.seed(luck)
        simulator.make(deal, int(deal["legal_cards"][place]), int(deal["legal_calls"][place]))
        simulator.seed(luck)
        match, _ = apply(match, view.legal[place], as_the_simulator_shuffles)
        assert piles(deal, seats) == (match.deal.hands, match.deal.stock, match.deal.discard)
        assert deal["over"] == (match.deal.outcome is not None)
        if rules.countdown and deal["gone_out"] >= 0 and not deal["over"]:
            table["scores"][deal["gone_out"]] += 1
    outcome = match.deal.outcome
    if outcome and table["aim"] == GO_OUT and outcome.winners:
        assert tuple(np.flatnonzero(episodes.gains_of(table))) == outcome.winners
    elif outcome and table["aim"] != GO_OUT and not (outcome.blocked and rules.blocked is Blocked.NO_WINNER):
        assert tuple(episodes.gains_of(table)) == outcome.gains


@pytest.mark.usefixtures("compiled_simulator")
def test_the_simulator_plays_as_the_engine_does():
    chance = Random(1)
    for rules in RULE_SETS:
        for seats in (2, 4, chance.randint(3, 8)):
            check_a_deal(rules, seats, chance)
