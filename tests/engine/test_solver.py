"""The solver against brute force on small positions, and against play on large ones."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.ai.ending import ending_of, pile_of
from engine.ai.expert import Appraisal, decide, expert_player
from engine.ai.grading import EFFORT
from engine.ai.solver import FEW_UNSEEN, settled_moves, sure_winners
from engine.cards import JOKER, PACK, SUITS, Suit, shuffler
from engine.events import Played
from engine.legality import legal_moves
from engine.match import apply
from engine.moves import DRAW, PASS, parse_move
from engine.presets import BICYCLE, CLASSIC, PRESETS
from engine.shouts import open_shouts
from tests.engine.arrange import BICYCLE_SCORED, POWER, STACKING, after, house
from tests.engine.brute_force import BruteForce
from tests.engine.endings import (
    any_rules,
    described,
    finite_rules,
    on_turn,
    random_ending,
    whole,
    with_hidden_cards_reshuffled,
)

COUNTDOWN, PESTEN, SWITCH = (PRESETS[name] for name in ("countdown", "pesten", "switch"))
MOST_MOVES = 600


def winning(match, effort=1):
    view = on_turn(match)
    return [move for move, wins in settled_moves(view, view.legal, effort).items() if wins]


def losing(match, effort=1):
    view = on_turn(match)
    return {move: seat for move, seat in sure_winners(view, view.legal, effort).items() if seat is not None}


def codes(moves):
    return " ".join(sorted(move.code for move in moves))


def choices_of_any_network(match):
    """What the expert plays if its network likes each move best in turn."""
    view = on_turn(match)
    return {
        decide(view, {move: Appraisal(move is liked, move is liked) for move in view.legal}).move
        for liked in view.legal
    }


@cache
def small_endings(rules_from, count):
    chances = map(Random, range(count))
    return [random_ending(rules_from(chance), chance.randint(2, FEW_UNSEEN), chance) for chance in chances]


@cache
def won_endings():
    return [(match, moves) for match in mixed_endings() if (moves := winning(match))]


def mixed_endings():
    return small_endings(any_rules, 500) + small_endings(finite_rules, 200)


@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE])
def test_it_plays_the_plain_card_and_keeps_the_eight_to_go_out_with(rules):
    for suit, other in product(SUITS, ["5S 6S", "5S 6S 7S 9S 10S"]):
        plain = f"3{suit.letter}"
        match = whole([f"8H {plain}", other], f"4{suit.letter}", rules=rules, target=100)
        assert codes(winning(match)) == codes(choices_of_any_network(match)) == plain


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("eights", [1, 2, 3])
def test_eights_in_hand_win_if_nobody_else_can_go_out_first(seats, eights):
    hand = " ".join(["8C", "8D", "8S"][:eights]) + " 3H"
    spare = [card.code for card in PACK if card.rank not in (3, 4, 8)]

    def against(last_size):
        sizes = [eights + 1] * (seats - 2) + [last_size]
        return whole([hand, *(" ".join(spare[5 * at :][:size]) for at, size in enumerate(sizes))], "4H")

    assert parse_move("3H") in winning(against(eights + 1))
    assert choices_of_any_network(against(eights + 1)) == {parse_move("3H")}
    assert not winning(against(eights))


@pytest.mark.parametrize(
    ("match", "moves"),
    [
        pytest.param(whole(["3H 8H", "5S 6S"], "4H", rules=POWER), "", id="a two may come"),
        pytest.param(whole(["QH QS 3S", "5S"], "4H", rules=POWER), "QH", id="skips"),
        pytest.param(whole(["2H 3H", "5S"], "4H", rules=POWER), "2H", id="a two"),
        pytest.param(whole(["2H 3H", "5S"], "4H", rules=STACKING), "", id="a two may come back"),
        pytest.param(whole(["2H 3H", "5S"], "2C 2D 2S 4H", rules=STACKING), "2H", id="the last two"),
        pytest.param(whole(["7H 3H", "5S", "6S"], "4H", rules=PESTEN), "7H", id="again"),
        pytest.param(whole(["7H 7S", "5S", "6S"], "4H", rules=PESTEN), "", id="again is no way out"),
        pytest.param(whole(["5H 5C 5D", "5S", "6S"], "4H", rules=SWITCH), "5H", id="a run"),
        pytest.param(whole(["3H", "5S"], "4H", rules=COUNTDOWN, numbers=(1, 5)), "3H", id="at one"),
        pytest.param(whole(["3H", "5S"], "4H", rules=COUNTDOWN, numbers=(2, 5)), "", id="not yet at one"),
        pytest.param(whole(["3H 5H", "9S"], "4H", "KS JS QS"), "3H 5H", id="every heart is gone"),
        pytest.param(whole(["3H 4C AD", "KS"], "4H", "", rules=BICYCLE_SCORED), "3H 4C", id="a block"),
        pytest.param(whole(["3H 4C AD", "KS"], "4H", "", rules=BICYCLE), "", id="a block for nobody"),
    ],
)
def test_it_finds_a_certain_win_and_no_other(match, moves):
    assert codes(winning(match)) == moves


def test_it_does_not_leave_a_suit_that_the_last_card_is_sure_to_follow():
    match = whole(["4S 5H KD", "9S"], "4H", "JS QS")
    assert losing(match) == {parse_move("4S"): 1}
    assert parse_move("4S") not in choices_of_any_network(match)


def test_if_every_card_loses_none_is_blamed():
    match = whole(["4S 5H", "8S"], "4H", "8C 8D")
    assert codes(losing(match)) == "4S 5H draw"
    assert not decide(on_turn(match)).losing


def test_a_skip_that_only_puts_the_loss_off_is_not_said_to_prevent_it():
    view = on_turn(whole(["QS 9S 10D", "5S"], "4S", "6S 7S", rules=POWER))
    liking_the_skip = {move: Appraisal(0, move is parse_move("QS")) for move in view.legal}
    assert sure_winners(view, view.legal)[parse_move("9S")] == 1
    verdict = decide(view, liking_the_skip)
    assert (verdict.move.code, verdict.losing) == ("QS", {})


def test_a_draw_is_not_losing_if_a_card_can_still_follow_it():
    assert DRAW not in losing(whole(["KS KC 10S", "3H"], "3C", "QC 2C"))


def test_it_does_not_draw_the_last_card_into_a_lost_block():
    match = whole(["8D 5C 7C 3S", "JC"], "8C", "8H", rules=BICYCLE_SCORED, called=Suit.SPADES)
    assert DRAW not in choices_of_any_network(match)


def test_the_top_card_can_come_back_when_the_stock_is_refilled():
    hands = ["QS 8C 8D 8H", "8S 3C 4C 5C 6C", "3S 4S 5S 6S 7S"]
    match = whole(hands, "KS", "2H 3H", rules=house("QS=draw1"))
    queen_on_top = after(
        match,
        "QS 3S 8C>C draw 8S>S draw QS",
        lambda pile: tuple(sorted(pile, key=lambda card: card.code == "QS")),
    )
    assert len(queen_on_top.deal.hands[0]) == 3
    assert not winning(match)


def test_nobody_can_hold_a_card_of_a_stock_that_was_just_made_from_the_discard():
    assert codes(winning(whole(["3H 5H", "9S"], "4H", "KS"))) == "3H 5H"


def test_a_seat_that_may_draw_again_can_find_a_card_in_the_refilled_stock():
    assert not winning(whole(["3H 5H", "9S"], "4H", "KS", rules=replace(CLASSIC, draw_limit=3)))


def test_it_remembers_what_went_into_the_stock_at_a_reshuffle():
    match = whole(["3H 5H 6H", "9S"], "4H", "KS")
    laid = tuple(Played(1, card, None, added=False) for card in match.deal.discard)
    match = after(replace(match, deal=replace(match.deal, history=laid)), "3H draw")
    assert len(match.deal.stock) > 40
    assert ending_of(on_turn(match)).unseen == pile_of(card.index for card in match.deal.hands[1])


def test_passing_with_only_eights_lets_the_other_seat_block_the_deal():
    match = whole(["8C 8S", "AH 6H 2D"], "QS", "", rules=replace(CLASSIC, restock=False))
    assert PASS not in winning(match)


def test_a_long_search_through_a_refilled_stock_does_not_overflow():
    rules = house("8=nothing", runs=True, draw_limit=None)
    view = on_turn(after(whole(["8S 8C QC QD", "QH 8D QS 10D"], "3S", "9D", rules=rules), "8S"))
    assert decide(view, effort=EFFORT).move in view.legal


def test_brute_force_does_not_peek():
    # The 9S could not follow, but the hand might as well be the 9C.
    for stock, certain in [("9C", False), ("9D", True)]:
        match = whole(["4C 8H", "9S"], "4H", stock, rules=BICYCLE)
        assert BruteForce(MOST_MOVES).wins_after(match.deal, parse_move("4C")) is certain


def test_the_small_endings_cover_every_kind_of_position():
    kinds = Counter()
    for match, _ in won_endings():
        deal = match.deal
        kinds.update(
            {
                f"{len(deal.hands)} seats": 1,
                "owed": bool(deal.owed),
                "open run": bool(deal.run),
                "drawn": bool(deal.drawn),
                "two packs": deal.rules.packs(len(deal.hands)) > 1,
                "joker": JOKER in deal.hands[deal.turn],
                "countdown": bool(deal.numbers),
                "empty stock": not deal.stock,
            }
        )
    assert len(kinds) == 10
    assert min(kinds.values()) >= 1, kinds


def test_a_move_called_winning_is_a_certain_win():
    answers = Counter()
    for match, moves in won_endings():
        brute_force = BruteForce(MOST_MOVES)
        for move in moves:
            answer = brute_force.wins_after(match.deal, move)
            assert answer is not False, f"{move} with {described(match)}"
            answers[answer] += 1
    assert answers[True] > max(150, 5 * answers[None])


def test_the_expert_sees_a_certain_win_through_whatever_the_others_do():
    proven = 0
    for match, _ in won_endings():

        def expert(deal, match=match):
            return expert_player(
                on_turn(replace(match, deal=replace(deal, history=match.deal.history))), None
            )

        answer = BruteForce(MOST_MOVES).wins_with(match.deal, expert)
        assert answer is not False, described(match)
        proven += bool(answer)
    assert proven > 60


def test_a_move_called_losing_hands_that_seat_a_certain_win():
    answers = Counter()
    for match in mixed_endings():
        brute_force = BruteForce(MOST_MOVES)
        for move, winner in losing(match).items():
            answer = brute_force.hands_over(match.deal, move, winner)
            assert answer is not False, f"{move} with {described(match)}"
            answers[answer] += 1
    assert answers[True] > max(50, 5 * answers[None])


def test_it_is_exact_in_a_duel_with_no_stock():
    chance, checked = Random(0), 0
    while checked < 80:
        match = random_ending(finite_rules(chance), chance.randint(1, 4), chance)
        deal, brute_force = match.deal, BruteForce(100 * MOST_MOVES)
        if len(deal.hands) == 2 and not deal.stock:
            moves, checked = legal_moves(deal), checked + 1
            wins = [move for move in moves if brute_force.wins_after(deal, move)]
            assert codes(winning(match, effort=100)) == codes(wins), described(match)
            losses = [move for move in moves if brute_force.hands_over(deal, move, 1 - deal.turn)]
            assert codes(losing(match, effort=100)) == codes(losses), described(match)


def test_it_finds_nearly_every_other_certain_win():
    # It learns nothing from another seat's draw or pass, and it gives up on a long search.
    found = Counter()
    for match in small_endings(finite_rules, 200):
        brute_force = BruteForce(MOST_MOVES // 3)
        if any(brute_force.wins_after(match.deal, move) for move in legal_moves(match.deal)):
            found[bool(winning(match))] += 1
    assert found[True] > max(30, 15 * found[False])


def test_the_expert_plays_no_card_that_hands_over_a_win_which_another_card_prevents():
    avoidable = 0
    for match in mixed_endings():
        deal, brute_force = match.deal, BruteForce(MOST_MOVES // 4)
        plays = [move for move in legal_moves(deal) if move.card is not None]
        on_one = [seat for seat, hand in enumerate(deal.hands) if seat != deal.turn and len(hand) == 1]
        if len(plays) > 1 and len(on_one) == 1 and len(on_turn(match).unseen()) <= 4:
            answers = {move: brute_force.hands_over(deal, move, *on_one) for move in plays}
            if {True, False} <= set(answers.values()):
                assert not any(map(answers.get, choices_of_any_network(match))), described(match)
                avoidable += 1
    assert avoidable >= 10


def spiteful_move(match, seat, chance):
    """It sees every hand. It goes out, or makes the seat draw, miss a turn or face a suit that it lacks."""
    before = match.deal

    def harm(move):
        deal = apply(match, move, tuple)[0].deal
        fits = deal.roles(seat).fitting(deal.discard[-1], deal.called).intersection(deal.hands[seat])
        burden = len(deal.hands[seat]) + deal.owed * (deal.turn == seat)
        return deal.outcome is not None, burden, deal.turn != seat, -len(fits), chance.random()

    return max(legal_moves(before), key=harm)


def winners_of_playing_on(match, move, spite, chance):
    seat, shuffle = match.deal.turn, shuffler(chance)
    while True:
        match, _ = apply(match, move, shuffle)
        deal = match.deal
        if deal.outcome is not None:
            return deal.outcome.winners
        shouts = [shout for other in range(len(deal.hands)) for shout in open_shouts(deal, other)]
        if calls := [shout for shout in shouts if shout.by == shout.about == seat]:
            move = calls[0]
        elif shouts and chance.random() < 0.3:
            move = chance.choice(shouts)
        elif deal.turn == seat:
            move = expert_player(on_turn(match), None)
        elif chance.random() < spite:
            move = spiteful_move(match, seat, chance)
        else:
            move = chance.choice(legal_moves(deal))


def check_by_play(seed, worlds):
    """How many playouts it took."""
    chance = Random(seed)
    match = random_ending(any_rules(chance), chance.choice([7, 8, 10, 14, 22]), chance)
    playouts = list(product(winning(match), range(worlds)))
    for move, world in playouts:
        dealt = with_hidden_cards_reshuffled(match, chance)
        winners = winners_of_playing_on(dealt, move, [0, 0.6, 1][world % 3], chance)
        assert winners == (match.deal.turn,), f"{move} with {described(dealt)}"
    return len(playouts)


def test_with_a_large_stock_a_certain_win_is_won_against_random_and_spiteful_play():
    assert sum(check_by_play(seed, worlds=9) for seed in range(500)) > 600
