"""What must hold in every position of seeded matches, under the built-in rule sets and random ones."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from engine import record
from engine.cards import CARDS, JOKER
from engine.events import CalledLast, Caught, CountedDown, FellShort, Penalised, Played, Took
from engine.legality import legal_moves, refusal
from engine.match import apply
from engine.moves import DONE, DRAW, MOVES, PASS, IllegalMoveError
from engine.presets import PRESETS, STANDARD
from engine.rules import Scoring, Terms
from engine.shouts import open_shouts
from engine.view import public_view, seat_view
from tests.effort import THOROUGH
from tests.engine import oracle
from tests.engine.arrange import BICYCLE_SCORED, DRAW_ANY, DRAW_THREE, POWER, STACKING, seeded
from tests.engine.random_play import played, random_game, short_terms

RULE_SETS = PRESETS | {
    "power": POWER,
    "stacking": STACKING,
    "draw three": DRAW_THREE,
    "draw any": DRAW_ANY,
    "stacking, draw three": replace(STACKING, draw_limit=3),
    "bicycle, scored blocks": BICYCLE_SCORED,
}
# Two seats, a table with one pack, and a table with two. The random games have every size.
TABLES = [
    (name, seats)
    for number, name in enumerate(RULE_SETS)
    for seats in (range(2, 9) if THOROUGH else (2, 3 + number % 3, 6 + number % 3))
]
RANDOM_SEEDS = range(56)
TURN_MOVES = {card: [m for m in MOVES.values() if m.by is None and m.card is card] for card in (None, *CARDS)}


@pytest.fixture(scope="module", params=[*TABLES, *RANDOM_SEEDS], ids=str)
def game(request):
    if request.param in RANDOM_SEEDS:
        return random_game(request.param)
    name, seats = request.param
    rules, chance = RULE_SETS[name], Random(f"{name}/{seats}")
    terms = (
        Terms(rules, seats, 100, practice=True) if rules in STANDARD else short_terms(rules, seats, chance)
    )
    return played(terms, chance)


def in_play(game):
    return [match for match in game.positions if match.deal.outcome is None]


def all_shouts(deal):
    return [shout for seat in range(len(deal.hands)) for shout in open_shouts(deal, seat)]


def test_no_card_is_lost_or_duplicated(game):
    terms = game.positions[0].terms
    pack = dict(Counter(terms.rules.pack * terms.rules.packs(terms.seats)))
    for match in game.positions:
        assert dict(Counter(sum(match.deal.hands, match.deal.stock + match.deal.discard))) == pack


def test_a_legal_move_exists_until_the_deal_ends(game):
    for match in game.positions:
        assert bool(legal_moves(match.deal)) == (match.deal.outcome is None)


def test_the_cards_on_offer_are_those_that_fit_and_only_wild_ones_call_a_suit(game):
    for match in in_play(game):
        deal = match.deal
        hand = deal.hands[deal.turn]
        goes_on = len(hand) > 1 or (deal.numbers and deal.numbers[deal.turn] > 1 and match.deal_number)
        assert {move.code for move in legal_moves(deal) if move.card is not None} == {
            card.code + call
            for card in hand
            if oracle.fits(deal, card)
            for call in ([">C", ">D", ">H", ">S"] if goes_on and oracle.is_wild(deal, card) else [""])
        }


def test_exactly_the_moves_not_listed_as_legal_are_refused(game):
    for match in game.positions:
        # The next test tries the cards that the seat does not hold.
        cards = (None, *set(match.deal.hands[match.deal.turn]))
        allowed = [move.code for card in cards for move in TURN_MOVES[card] if not refusal(match.deal, move)]
        assert sorted(allowed) == sorted(move.code for move in legal_moves(match.deal))


def test_a_refused_move_raises_and_any_other_is_made(game):
    for match in game.positions[::25]:
        allowed = (*legal_moves(match.deal), *all_shouts(match.deal))
        for move in MOVES.values():
            try:
                deal = apply(match, move, tuple)[0].deal
            except IllegalMoveError:
                assert move not in allowed
            else:
                assert move in allowed
                assert deal != match.deal
                assert deal.move_count == match.deal.move_count + (move.by is None)


def test_a_suit_stands_called_exactly_while_a_wild_card_is_on_top(game):
    wild_on_top = False
    for before, move, match in game.steps:
        if move.card is not None:
            wild_on_top = oracle.is_wild(before.deal, move.card)
        if match.deal.outcome is None:
            assert (match.deal.called is not None) == wild_on_top
        else:
            wild_on_top = False


def test_no_wild_card_or_joker_is_the_starter(game):
    for match, move in zip(game.positions, game.moves, strict=True):
        if move is None:
            assert match.deal.discard[0] is not JOKER
            assert not oracle.is_wild(match.deal, match.deal.discard[0])


def test_the_cards_of_a_turn_decide_who_moves_next_and_what_is_owed(game):
    for before, move, match in game.steps:
        old, new, seats = before.deal, match.deal, match.terms.seats
        if (move.card is None and move is not DONE) or new.began or new.outcome:
            continue
        cards = old.run if move is DONE else (*old.run, move.card)
        does = [oracle.effect(old, old.turn, card) for card in cards]
        owed, events = oracle.owed_after(old, cards), new.history[len(old.history) :]
        direction = old.direction * (-1) ** (does.count("reverse") * (seats > 2))
        if owed:
            steps = 1 if oracle.can_be_answered(old) else 2
        elif "again" in does:
            steps = int(any(isinstance(event, FellShort | CountedDown) for event in events))
        else:
            steps = 1 + min(does.count("skip") + does.count("reverse") * (seats == 2), seats - 1)
        assert (new.turn, new.direction) == ((old.turn + steps * direction) % seats, direction)
        assert new.owed == owed * oracle.can_be_answered(old)
        if owed and not new.owed:
            (paid,) = [event for event in events if isinstance(event, Penalised)]
            assert paid.seat == (old.turn + direction) % seats
            assert paid.count == owed or (paid.count < owed and not new.stock)


def test_a_deal_scores_what_the_hands_are_worth(game):
    for match in game.positions:
        deal = match.deal
        if deal.outcome is None or deal.numbers or deal.outcome.blocked:
            continue
        worths = [sum(oracle.worth(deal, card) for card in hand) for hand in deal.hands]
        own = deal.rules.scoring is Scoring.OWN_POINTS
        assert deal.outcome.winners == (deal.hands.index(()),)
        assert list(deal.outcome.gains) == (worths if own else [sum(worths) * (not each) for each in worths])


def test_the_record_replays_to_every_position(game):
    assert list(record.steps(game.lines)) == list(zip(game.moves, game.positions, strict=True))


def test_each_deal_replays_alone(game):
    starts = [place for place, move in enumerate(game.moves) if move is None]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        steps = record.steps_of_deal(game.lines[0], game.positions[start].gains, game.lines[start:end])
        assert [match for _, match in steps] == game.positions[start:end]


def test_the_history_accounts_for_every_card_in_every_hand(game):
    for match in game.positions:
        if match.deal.outcome is not None:
            sizes = [match.terms.rules.hand_size(match.terms.seats)] * match.terms.seats
            for event in match.deal.history:
                if isinstance(event, Played):
                    sizes[event.seat] -= 1
                elif isinstance(event, Took):
                    sizes[event.seat] += event.count
            assert tuple(sizes) == public_view(match).hand_sizes


def reshuffled(deal, viewer, shuffle):
    """The deal with every card that the viewer cannot see in another place."""
    others = [hand for seat, hand in enumerate(deal.hands) if seat != viewer]
    hidden = iter(shuffle(sum(others, deal.stock)))
    hands = tuple(h if seat == viewer else tuple(islice(hidden, len(h))) for seat, h in enumerate(deal.hands))
    began = deal.began and reshuffled(deal.began, viewer, shuffle)
    return replace(deal, hands=hands, stock=tuple(hidden), began=began)


def test_a_view_does_not_change_when_the_hidden_cards_are_reshuffled(game):
    shuffle = seeded(1)
    for match in game.positions[::3]:
        for seat in (match.deal.turn, (match.deal.turn + 1) % match.terms.seats):
            other = replace(match, deal=reshuffled(match.deal, seat, shuffle))
            assert seat_view(other, seat) == seat_view(match, seat)
            assert public_view(other) == public_view(match)


def test_nobody_else_sees_a_change_before_the_turn_ends(game):
    for before, move, match in game.steps:
        if move.by is None and match.deal.turn_count == before.deal.turn_count:
            assert public_view(match) == public_view(before)
            for seat in set(range(match.terms.seats)) - {match.deal.turn}:
                assert seat_view(match, seat) == seat_view(before, seat)


def test_a_call_or_catch_shows_at_once_and_shows_nothing_of_an_open_turn(game):
    for before, move, match in game.steps:
        if move.by is None:
            continue
        old, new, seat = public_view(before), public_view(match), move.about
        took = len(match.deal.hands[seat]) - len(before.deal.hands[seat])
        event = CalledLast(seat) if move.by == seat else Caught(seat, took, move.by)
        assert new.history[: len(old.history) + 1] == (*old.history, event)
        assert new.hand_sizes == tuple(n + took * (each == seat) for each, n in enumerate(old.hand_sizes))
        assert (new.top, new.called, new.turn, new.owed) == (old.top, old.called, old.turn, old.owed)
        assert seat not in new.exposed
        assert new.last_calls.count(seat) == (move.by == seat)
        if before.deal.began:
            assert len(new.history) == len(old.history) + 1


def test_a_call_or_catch_leaves_the_moves_of_the_seat_on_turn_legal(game):
    for before, move, match in game.steps:
        if move.by is None:
            continue
        old, new = set(legal_moves(before.deal)), set(legal_moves(match.deal))
        if move.by != move.about == match.deal.turn:
            # Its hand has grown, so a wild card that would have gone out now calls a suit.
            assert {each.card for each in old} <= {each.card for each in new}
        elif before.deal.stock and not match.deal.stock and not match.deal.owed:
            # The penalty took the last card that there was to draw.
            assert new == {PASS if each is DRAW else each for each in old}
        else:
            assert new == old


def test_a_seat_can_be_caught_from_playing_down_to_one_uncalled_until_it_calls_or_moves(game):
    called, forgot = set(), set()
    for before, move, match in game.steps:
        old, new, seat = before.deal, match.deal, before.deal.turn
        events = new.history[len(old.history) :]
        grown = {each for each, hand in enumerate(new.hands) if len(hand) > len(old.hands[each])}
        grown |= {event.seat for event in events if isinstance(event, FellShort | CountedDown)}
        forgot.discard(seat if move.by is None else move.about)
        if move.by is not None and move.by == move.about:
            called.add(move.by)
        has_played = any(isinstance(event, Played) for event in events)
        if old.rules.last_card and has_played and len(new.hands[seat]) == 1 and seat not in called:
            forgot.add(seat)
        called, forgot = (set(), set()) if new.outcome else (called - grown, forgot - grown)
        assert {(shout.by, shout.about) for shout in all_shouts(new) if shout.by != shout.about} == {
            (by, each) for each in forgot for by in range(len(new.hands)) if by != each
        }


def test_the_random_games_reach_the_positions_that_are_hard_to_get_right():
    wanted = {(shout, moment) for shout in ("call", "catch") for moment in ("run", "draw", "start")}
    for seed in RANDOM_SEEDS:
        for before, move, _ in random_game(seed).steps:
            if move.by is not None:
                moment = "run" if before.deal.run else "draw" if before.deal.drawn else "start"
                wanted.discard(("call" if move.by == move.about else "catch", moment))
        if not wanted:
            break
    assert not wanted
