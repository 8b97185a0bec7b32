"""The soak's audit passes honest screens, and finds one hidden card on any kind of screen."""

import pytest

from tests.wire.writes import Write
from tools.soak import stored
from tools.soak.audit import audit, out_of_step
from tools.soak.witness import Witness

HANDS = ["8S 2H 3H 4H 5H 6H 7H", "KS JS 9S 6S 5S 4S 3S"]
# Bob holds the king to the end, and the queen is never drawn.
KING = {"label": "K♠\ufe0e", "custom_id": "c8:move:KS", "emoji": "<:c8_king_of_spades_ab12:1>"}
QUEEN = {"label": "Q♣\ufe0e", "custom_id": "c8:move:QC", "emoji": "<:c8_queen_of_clubs_ab12:1>"}


def findings(club, witness):
    return [figure.name for figure in audit(stored.tables(club.database), witness) if figure.failure]


@pytest.mark.parametrize("written_as", KING)
@pytest.mark.parametrize("screen", ["table", "hand", "More", "result", "Details"])
async def test_a_hidden_card_is_found(club, screen, written_as):
    table = await club.lobby(2, "Last card: penalty 1", length="single")
    witness = Witness(club.wire)
    club.croupier.stack(HANDS, "AH", "2C 3C 4C 5C 6C 7C")
    hand = await table.press(club.ann, "Deal")
    shown = {
        "table": table.message.copy(),
        "hand": hand.copy(),
        "More": await table.press(club.ann, "More", hand),
    }
    for rank in "234567":
        if rank == "7":
            await table.press(club.ann, "Last card", hand)
        await table.press(club.ann, f"{rank}♥", hand)
        await table.press(club.bob, "Draw", table.hand(club.bob))
        if table.on_turn is club.bob:
            await table.press(club.bob, "Pass", table.hand(club.bob))
    await table.press(club.ann, "8♠", hand)
    asked = club.cat.click(table.message, "Details")
    shown |= {"result": table.message, "Details": await asked.reply()}
    assert findings(club, witness) == []

    leaky = shown[screen].copy()
    leaky.content = (QUEEN if screen == "Details" else KING)[written_as]
    for hook in club.wire.on_write:
        hook(Write("edit", leaky, asked if screen == "Details" else None))
    assert findings(club, witness) == ["pictures with a hidden card or an unsaved position"]


@pytest.mark.parametrize("step", ["move", "finish_deal"])
async def test_a_table_that_is_left_behind_is_found(club, step):
    table = await club.lobby()
    await table.deal(club.ann, 10)
    earlier = table.message.copy()
    await getattr(table, step)()
    await table.press(club.bob, "My hand")
    assert out_of_step(stored.tables(club.database), club.wire) == []
    table.message.components = earlier.components
    assert len(out_of_step(stored.tables(club.database), club.wire)) == 1
