"""A hand's cards, suit menu and buttons. Each has the same place on turn and off."""

from discord import ButtonStyle, PartialEmoji

from bot.model.kinds import Daily
from bot.model.position_id import position_id
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Button, Choice, Menu, Row, dotted, in_rows, row
from bot.ui.custom_ids import Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.own_recap import new_cards
from bot.ui.spelling import spelt
from engine.ai.simple import playable_cards, suit_lengths
from engine.cards import EIGHT, Card, in_order
from engine.moves import DRAW, PASS, Move, play
from engine.view import SeatView

MOST_CARD_BUTTONS = 20
# The most that a phone shows without wrapping. Pictures give way when a hand would take more rows with them.
TEXT_CARDS_IN_A_ROW, PICTURED_CARDS_IN_A_ROW, USUAL_ROWS = 4, 3, 3
MOST_MARKED = 2
NEW = PartialEmoji(name="✨")


def card_rows(table: Table, view: SeatView, hinted: Move | None, fmt: Formatter) -> list[Row | Menu]:
    """Wild cards have the last row, which is their suit menu whenever they can be played."""
    playable, seen = playable_cards(view), position_id(view)
    shown = in_order(view.hand if len(view.hand) <= MOST_CARD_BUTTONS else playable)
    # A last card calls no suit.
    wild = [card for card in shown if card.rank == EIGHT and len(view.hand) > 1]
    plain = len(shown) - len(wild)
    art = fmt.art if plain <= PICTURED_CARDS_IN_A_ROW * (USUAL_ROWS - bool(wild)) else {}
    arrived = min(MOST_MARKED, view.drawn or sum(map(len, new_cards(view).values())))
    fresh = view.hand[len(view.hand) - arrived :]
    made = [
        Button(
            spelt(card),
            # The place tells twins from two packs apart.
            custom_id(Action.MOVE, table.id, seen, card.code, place),
            _style(lit=card in playable, hinted=hinted is not None and hinted.card is card),
            card not in playable,
            NEW if card in fresh else art.get(card.code),
        )
        for place, card in enumerate(shown)
    ]
    width = PICTURED_CARDS_IN_A_ROW if art else TEXT_CARDS_IN_A_ROW
    if wild and wild[0] in playable:
        return [*in_rows(made[:plain], width), _suit_menu(table, view, wild, hinted, fmt)]
    return [*in_rows(made[:plain], width), *in_rows(made[plain:], width)]


def _style(*, lit: bool, hinted: bool) -> ButtonStyle:
    return ButtonStyle.success if hinted else ButtonStyle.primary if lit else ButtonStyle.secondary


def _suit_menu(table: Table, view: SeatView, wild: list[Card], hinted: Move | None, fmt: Formatter) -> Menu:
    say, seen = fmt.say, position_id(view)
    advised = None if hinted is None else hinted.call
    card = hinted.card if hinted is not None and hinted.card in wild else wild[0]
    choices = tuple(
        Choice(
            dotted(fmt.suit(suit), say("Hint") if suit is advised else None),
            # A client that remembers the last pick sends nothing for the same value, so each turn has its own.
            f"{play(card, suit).code}:{seen}",
            emoji=fmt.art.get(suit.letter),
            description=say("Plays {card}. You hold {count} of this suit", card=spelt(card), count=held),
        )
        for suit, held in suit_lengths(view).items()
    )
    prompt = say("{cards} wild: call a suit", cards=spelt(*wild))
    if advised is not None:
        prompt = say("{cards} wild: call {suit}", cards=spelt(*wild), suit=fmt.suit(advised))
    return Menu(custom_id(Action.CALL, table.id, seen), prompt, choices)


def controls(table: Table, view: SeatView, hinted: Move | None, fmt: Formatter) -> Row:
    """The bottom row, which is the row that stays put as a chat message grows."""
    say = fmt.say

    def button(label: str, move: Move) -> Button:
        style = _style(lit=view.legal == (move,), hinted=hinted is move)
        return Button(
            label,
            custom_id(Action.MOVE, table.id, position_id(view), move.code),
            style,
            move not in view.legal,
        )

    more = Button(say("More"), custom_id(Action.MORE, table.id))
    if not table.player(view.seat).plays:
        return row(buttons.my_hand(table, fmt, ButtonStyle.primary), more)
    hint = Button(say("Hint"), custom_id(Action.HINT, table.id), disabled=not view.legal)
    return row(
        button(say("Draw"), DRAW),
        button(say("Pass"), PASS),
        None if isinstance(table.kind, Daily) else hint,
        more,
    )
