import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import record
from engine.ai.normal import normal_player
from engine.cards import PACK, card_codes, shuffler
from engine.moves import parse_move
from engine.presets import BICYCLE, CLASSIC
from engine.record import NewerFormatError, RecordError
from engine.rules import Terms
from engine.view import seat_view
from tests.engine.arrange import POWER, after, arranged, rigged

# Written out, so that a change to the format cannot pass unnoticed.
OPENING = (
    'start 1 {"terms":{"rules":{"two_seat_hand":7,"draw_limit":1,"must_play":false,"restock":true,'
    '"blocked":"lowest","power_cards":false,"twos_stack":false},"seats":2,"target":100,"practice":false},'
    '"dealer":1}'
)
SHUFFLE = rigged(["2C 3C 4C 5C 6C 7C 8H", "2D 3D 4D 5D 6D 7D 9D"], "KC", "QS")
CARDS = card_codes(SHUFFLE(PACK))
START = f"{OPENING}|{CARDS}"
LINES = [START, "2C", "2D", "draw", "8H>D"]


def test_a_record_in_the_first_format_still_replays():
    match, _ = record.start(Terms(CLASSIC, 2, 100), 1, SHUFFLE)
    assert record.replay(LINES) == after(match, "2C 2D draw 8H>D")


def test_steps_give_each_move_with_the_match_after_it():
    seen = [(move and move.code, match.deal.move_count) for move, match in record.steps(LINES)]
    assert seen == [(None, 0), ("2C", 1), ("2D", 2), ("draw", 3), ("8H>D", 4)]


def test_a_move_is_recorded_with_the_restock_it_caused():
    _, line = record.move(arranged(["9D", "5S"], "3H 4H QC", "2D"), parse_move("draw"), tuple)
    assert line == "draw|3H 4H"


def test_a_position_tells_apart_two_orders_of_the_stock():
    one, other = (arranged(["9D", "5S"], "QC", stock) for stock in ("2D 3D", "3D 2D"))
    assert record.position(one) != record.position(other)


def deals_of_a_match(terms, seed):
    """The lines of each deal."""
    chance = Random(seed)
    shuffle = shuffler(chance)
    match, line = record.start(terms, chance.randrange(terms.seats), shuffle)
    deals = [[line]]
    while match.winners is None:
        if match.deal.outcome is None:
            match, line = record.move(
                match, normal_player(seat_view(match, match.deal.turn), chance), shuffle
            )
        else:
            match, line = record.next_deal(match, shuffle)
            deals.append([])
        deals[-1].append(line)
    return deals


@pytest.mark.parametrize("practice", [False, True], ids=["no practice", "practice"])
@pytest.mark.parametrize("seats", [2, 3, 8])
@pytest.mark.parametrize("rules", [CLASSIC, BICYCLE, POWER], ids=["classic", "bicycle", "power cards"])
def test_one_deal_read_alone_equals_its_part_of_the_whole_replay(rules, seats, practice):
    for seed in range(3):
        deals = deals_of_a_match(Terms(rules, seats, 100 * seats, practice), seed)
        assert len(deals) > 1 + practice
        whole, gains = record.steps(line for lines in deals for line in lines), ()
        for lines in deals:
            expected = [next(whole) for _ in lines]
            assert list(record.steps_of_deal(deals[0][0], gains, lines)) == expected
            gains = expected[-1][1].gains


@pytest.mark.parametrize("body", ["", " and words that no version knows yet"])
def test_a_record_in_a_newer_format_is_refused_without_being_called_damaged(body):
    newer = START.replace("start 1", f"start {record.FORMAT_VERSION + 1}{body}")
    for steps in (
        record.steps([newer]),
        record.steps_of_deal(newer, (), [newer]),
        record.steps_of_deal(newer, ((0, 9),), [f"deal|{CARDS}"]),
    ):
        with pytest.raises(NewerFormatError, match="newer") as refused:
            next(steps)
        assert not isinstance(refused.value, ValueError)


DAMAGE = {
    "no lines": ([], "empty"),
    "a format that never was": ([START.replace("start 1", "start 0")], "line 1: there is no such format"),
    "no opening": (LINES[1:], "line 1"),
    "another first word": ([START.replace("start", "begin")], "opening is missing"),
    "broken terms": ([START.replace("}", "", 1)], "line 1"),
    "nine seats": ([START.replace('"seats":2', '"seats":9')], "line 1"),
    "a dealer with no seat": ([START.replace('"dealer":1', '"dealer":7')], "line 1"),
    "hands larger than the pack": ([START.replace('hand":7', 'hand":77')], "line 1"),
    "no shuffle": ([OPENING], "does not match"),
    "a doubled card": ([START.replace("QS", "KC")], "does not match"),
    "an unknown card": ([START.replace("QS", "QS7")], "line 1"),
    "a spare shuffle": ([START, "2C|KC"], "line 2: a shuffle is left over"),
    "an illegal move": ([START, "2D"], "line 2"),
    "a repeated move": ([START, "2C", "2C"], "line 3"),
    "a deal too soon": ([START, f"deal|{CARDS}"], "line 2"),
}


@pytest.mark.parametrize(("lines", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_record_is_refused_without_naming_a_card(lines, message):
    with pytest.raises(RecordError, match=message) as refused:
        record.replay(lines)
    assert not re.search(r"[2-9AJQK0][CDHS♣♦♥♠]", str(refused.value))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    place=st.integers(0, len("\n".join(LINES))),
    cut=st.integers(0, 4),
    patch=st.text(max_size=4) | st.text('0123456789-CDHS|>" {}\n', max_size=3),
)
def test_any_damage_gives_a_record_error_or_a_match_with_a_whole_pack(place, cut, patch):
    text = "\n".join(LINES)
    try:
        deal = record.replay((text[:place] + patch + text[place + cut :]).split("\n")).deal
    except RecordError:
        return
    except NewerFormatError:
        assert place <= len("start 1")
        return
    assert sorted(card.index for card in sum(deal.hands, deal.stock + deal.discard)) == list(range(52))
