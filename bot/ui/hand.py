"""The private hand. It repeats the table, so a player never needs two messages."""

from discord import ButtonStyle, PartialEmoji
from msgspec import Struct

from bot.model.kinds import RATED_HINTS, Daily
from bot.model.phases import Ending
from bot.model.position_id import position_id
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import (
    Accent,
    Block,
    Button,
    Choice,
    Divider,
    Menu,
    Row,
    Screen,
    lines,
    panel,
    row,
    small,
)
from bot.ui.custom_ids import Action, custom_id
from bot.ui.formatter import Formatter, card_text
from bot.ui.position import clock, heading, pending, piles, seats
from bot.ui.practice import lessons
from bot.ui.recap import new_cards, recap, since_last_turn
from bot.ui.result import private_result
from bot.ui.stopped import stopped_screen
from engine.ai.simple import playable_cards, suit_lengths
from engine.cards import EIGHT, Card, Cards, in_order
from engine.moves import DRAW, PASS, Move, play
from engine.view import SeatView

MOST_CARD_BUTTONS = 20
# With more, a message has no room for Accept and Decline. The table has them too.
MOST_CARDS_BESIDE_A_QUESTION = 17
# The most that a phone shows without wrapping.
TEXT_CARDS_IN_A_ROW, PICTURED_CARDS_IN_A_ROW = 4, 3
MOVES_IN_A_RECAP = 9
# After a long run of draws, marking them all would mark nothing.
MOST_MARKED = 4
_NEW = PartialEmoji(name="✨")


class Overlay(Struct, frozen=True):
    """What an answer adds to a hand. It lasts until the turn moves on."""

    note: str | None = None
    hinted: Move | None = None
    # The eight whose suit is being chosen.
    calling: Card | None = None


PLAIN = Overlay()


def hand_screen(table: Table, view: SeatView, fmt: Formatter, overlay: Overlay = PLAIN) -> Screen:
    say, public, player = fmt.say, view.public, table.player(view.seat)
    if not table.live and table.ending is not Ending.PLAYED_OUT:
        return stopped_screen(table, public, fmt, overlay.note)
    away_line = _away(table, view.seat, fmt) if table.live and not player.plays else None
    if public.outcome is not None:
        return private_result(table, public, view.seat, fmt, *lessons(view, fmt), away_line, overlay.note)
    hand = in_order(view.hand)
    fresh = view.hand[len(hand) - new_cards(view) :]
    shown = panel(
        Accent.FELT if view.legal else Accent.WAITING,
        lines(heading(table, public, fmt), seats(table, public, fmt, view.seat)),
        Divider(),
        _recap(table, view, fmt),
        piles(public, fmt, large=False),
        lines(
            card_text(*hand) if len(hand) > MOST_CARD_BUTTONS or overlay.calling else None,
            _drawn(fresh, fmt),
            away_line or _prompt(table, view, fmt),
            small(clock(table, fmt)),
            pending(table, fmt),
            *lessons(view, fmt),
            small(say("On your turn, tap a blue card to play it, or Draw. Empty your hand to win."))
            if player.beginner
            else None,
            overlay.note,
        ),
    )
    if overlay.calling is not None:
        return shown, *_suit_menu(table, view, overlay.calling, overlay.hinted, fmt)
    question = buttons.consent(table, fmt)
    cards = _cards(table, view, hand, set(fresh[-MOST_MARKED:]), overlay.hinted, fmt)
    width = PICTURED_CARDS_IN_A_ROW if fmt.art else TEXT_CARDS_IN_A_ROW
    if question and len(cards) > MOST_CARDS_BESIDE_A_QUESTION:
        question = ()
    rows = [Row(tuple(cards[start : start + width])) for start in range(0, len(cards), width)]
    return shown, *question, *rows, _controls(table, view, overlay, fmt)


def _away(table: Table, seat: int, fmt: Formatter) -> str:
    told = fmt.say("The AI is playing your seat. Press My hand to take it back.")
    if seat not in table.entrants:
        return told
    return lines(
        told, f"**{fmt.say('Five minutes away from a rated match puts you out, below those who stay.')}**"
    )


def _recap(table: Table, view: SeatView, fmt: Formatter) -> str:
    told = recap(since_last_turn(view), MOVES_IN_A_RECAP, table, fmt)
    if table.player(view.seat).missed_turns:
        told.insert(0, fmt.say("Your time ran out, so the AI played your turn"))
    return lines(*map(small, told))


def _drawn(fresh: Cards, fmt: Formatter) -> str | None:
    if not fresh:
        return None
    cards = fmt.card(*fresh) if len(fresh) == 1 else card_text(*fresh[-MOST_MARKED:])
    if len(fresh) > MOST_MARKED:
        cards = f"{fmt.cards_count(len(fresh))}: … {cards}"
    return f"{_NEW} {fmt.say('You drew {cards}', cards=cards)}"


def _prompt(table: Table, view: SeatView, fmt: Formatter) -> str:
    say, legal = fmt.say, view.legal
    if not legal:
        return say("Waiting for {name}", name=fmt.name(table, view.public.turn))
    if view.public.owed:
        choice = say("add a 2, or draw") if len(legal) > 1 else say("you have no 2, so draw")
    elif legal[0] is DRAW:
        choice = say("nothing fits, so draw")
    elif PASS in legal:
        choice = say("play or pass")
    else:
        choice = say("play or draw") if DRAW in legal else say("you must play")
    return say("**Your turn**: {choice}", choice=choice)


def _cards(
    table: Table, view: SeatView, hand: list[Card], fresh: set[Card], hinted: Move | None, fmt: Formatter
) -> list[Button]:
    playable = playable_cards(view)
    if len(hand) > MOST_CARD_BUTTONS:
        hand = in_order(playable)
    seen = position_id(view)
    made = []
    for place, card in enumerate(hand):
        action = Action.EIGHT if card.rank == EIGHT and len(view.hand) > 1 else Action.MOVE
        fits = card in playable
        style = _style(fits, hinted is not None and hinted.card is card, ButtonStyle.primary)
        emoji = _NEW if card in fresh else fmt.art.get(card.code)
        # The place tells twins from two packs apart.
        made.append(
            Button(card.label, custom_id(action, table.id, seen, card.code, place), style, not fits, emoji)
        )
    return made


def _style(legal: bool, hinted: bool, usual: ButtonStyle) -> ButtonStyle:
    if hinted:
        return ButtonStyle.success
    return usual if legal else ButtonStyle.secondary


def _controls(table: Table, view: SeatView, overlay: Overlay, fmt: Formatter) -> Row:
    """Always the same buttons in the bottom row, which is the row that stays put as a chat message grows."""

    def button(label: str, move: Move) -> Button:
        style = _style(view.legal == (move,), overlay.hinted is move, ButtonStyle.primary)
        return Button(
            label,
            custom_id(Action.MOVE, table.id, position_id(view), move.code),
            style,
            move not in view.legal,
        )

    label = fmt.say("Hint")
    if table.entrants:
        label += f" ({RATED_HINTS - table.player(view.seat).hints_used})"
    hint = (
        None
        if isinstance(table.kind, Daily)
        else Button(label, custom_id(Action.HINT, table.id), disabled=not view.legal)
    )
    return row(
        button(fmt.say("Draw"), DRAW), button(fmt.say("Pass"), PASS), hint, buttons.my_hand(table, fmt)
    )


def _suit_menu(
    table: Table, view: SeatView, eight: Card, hinted: Move | None, fmt: Formatter
) -> tuple[Block, ...]:
    say = fmt.say
    choices = tuple(
        Choice(
            say("{suit}: you hold {count}", suit=fmt.suit(suit), count=held)
            + (f" · {say('Hint')}" if hinted is play(eight, suit) else ""),
            # A client that remembers the last pick sends nothing for the same value, so each turn has its own.
            f"{play(eight, suit).code}:{position_id(view)}",
            emoji=fmt.art.get(suit.letter),
        )
        for suit, held in suit_lengths(view).items()
    )
    menu = Menu(
        custom_id(Action.CALL, table.id, position_id(view)),
        say("Play {card} and call a suit", card=eight.label),
        choices,
    )
    return menu, row(Button(say("Cancel"), custom_id(Action.CANCEL, table.id)))
