"""The buttons under a hand's cards."""

from discord import ButtonStyle

from bot.model.kinds import Daily
from bot.model.player import TimeSpent
from bot.model.position_id import last_card_id, position_id
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.card_buttons import style_of
from bot.ui.components import Button, Row, row
from bot.ui.custom_ids import Action, custom_id
from bot.ui.formatter import Formatter
from engine.moves import DONE, DRAW, PASS, Move, last_card
from engine.view import SeatView


def seat_to_catch(view: SeatView) -> int | None:
    return next((move.about for move in view.shouts if move.about != view.seat), None)


def last_card_row(table: Table, view: SeatView, fmt: Formatter) -> list[Row]:
    """It is there before it can be pressed, so that it moves nothing when the turn arrives."""
    public, seat = view.public, view.seat
    if not public.terms.rules.last_card or table.slow or len(view.hand) > 2 or not table.player(seat).plays:
        return []
    label = fmt.say("Last card") + " ✓" * (seat in public.last_calls)
    pressed = custom_id(Action.LAST_CARD, table.id, seat, last_card_id(view, seat))
    lit = last_card(seat) in view.shouts
    return [row(Button(label, pressed, ButtonStyle.danger if lit else ButtonStyle.secondary, not lit))]


def controls(table: Table, view: SeatView, hinted: Move | None, fmt: Formatter) -> Row:
    """The bottom row, which is the row that stays put as a chat message grows."""
    say = fmt.say

    def button(label: str, move: Move) -> Button:
        style = style_of(lit=view.legal == (move,) or move is DONE, hinted=hinted is move)
        pressed = custom_id(Action.MOVE, table.id, position_id(view), move.code)
        return Button(label, pressed, style, move not in view.legal)

    last = Button(say("More"), custom_id(Action.MORE, table.id))
    if isinstance(table.player(view.seat).presence, TimeSpent):
        return row(last)
    if not table.player(view.seat).plays:
        return row(buttons.my_hand(table, fmt, ButtonStyle.primary), last)
    # It takes the place of More, because a tap meant for either does no harm on the other.
    if (seat := seat_to_catch(view)) is not None:
        last = Button(
            say("Catch"),
            custom_id(Action.CATCH, table.id, seat, last_card_id(view, seat)),
            ButtonStyle.danger,
        )
    hint = Button(say("Hint"), custom_id(Action.HINT, table.id), disabled=not view.legal)
    return row(
        button(say("Draw"), DRAW),
        button(say("Done"), DONE) if view.run else button(say("Pass"), PASS),
        None if isinstance(table.kind, Daily) else hint,
        last,
    )
