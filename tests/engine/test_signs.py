"""What a seat's moves show about its suits, and for how long."""

import pytest
from msgspec.structs import replace

from engine.ai.signs import MOST_TURNS_SINCE, signs_of
from engine.cards import Suit, parse_card
from engine.events import Penalised, Played
from engine.view import public_view
from tests.engine.arrange import POWER, STACKING, arranged


@pytest.mark.parametrize(("rules", "still_lately"), [(POWER, True), (STACKING, False)])
def test_paying_a_draw_that_could_be_answered_is_a_turn_that_ages_a_sign(rules, still_lately):
    cards = ["5D", *["5S"] * (MOST_TURNS_SINCE + 1)]
    history = (*(Played(1, parse_card(card), None, added=False) for card in cards), Penalised(1, 2))
    public = replace(public_view(arranged(["3H", "4H"], "5S", "", rules=rules)), history=history)
    shown = signs_of(replace(public, history=history[:-1]), 1)
    assert Suit.DIAMONDS in shown
    assert (Suit.DIAMONDS in signs_of(public, 1)) is still_lately
