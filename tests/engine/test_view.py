from engine.cards import parse_cards
from engine.view import public_view, seat_view
from tests.engine.arrange import after, arranged


def test_a_chosen_pass_reads_like_a_forced_one():
    chosen = after(arranged(["4C", "5S"], "QC", "2D 3D"), "draw pass")
    forced = after(arranged(["4H", "5S"], "QC", "2D 3D"), "draw")
    assert public_view(chosen) == public_view(forced)
    assert seat_view(chosen, 1) == seat_view(forced, 1)


def test_only_the_seat_that_drew_sees_the_draw_and_its_restock_before_the_turn_ends():
    before = arranged(["4C", "5S"], "3H 4H QC", "2D")
    match = after(before, "draw")
    own = seat_view(match, 0)
    assert (own.hand, own.drawn, own.public.stock_size) == (parse_cards("4C 2D"), 1, 2)
    assert seat_view(match, 1) == seat_view(before, 1)


def test_a_waiting_seat_has_no_legal_moves():
    assert seat_view(arranged(["4C", "5C"], "QC", "2D"), 1).legal == ()


def test_hands_become_public_when_the_deal_ends():
    assert public_view(after(arranged(["4C", "5S 8D"], "QC"), "4C")).outcome.hands[1] == parse_cards("5S 8D")
