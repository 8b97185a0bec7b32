"""The cards of a hand, as buttons and menus. Each has the same place on turn and off."""

from discord import ButtonStyle, PartialEmoji
from msgspec import Struct

from bot.model.position_id import position_id
from bot.model.table import Table
from bot.ui.components import Button, Choice, Menu, Row, dotted, in_rows
from bot.ui.custom_ids import Action, custom_id
from bot.ui.effects import labelled
from bot.ui.formatter import Formatter
from bot.ui.limits import MOST_CHOICES
from bot.ui.own_recap import new_cards
from bot.ui.spelling import spelt
from bot.ui.wrapping import packed
from engine.cards import Card
from engine.moves import Move, play
from engine.view import SeatView, playable_cards, suit_lengths

MOST_CARD_BUTTONS = 20
# The most that a phone shows without wrapping.
TEXT_CARDS_IN_A_ROW, PICTURED_CARDS_IN_A_ROW, USUAL_ROWS = 4, 3, 3
MOST_MARKED = 2
# A menu's placeholder holds 150 characters.
MOST_WILDS_NAMED = 20
NEW = PartialEmoji(name="✨")


class CardRows(Struct, frozen=True):
    rows: list[Row | Menu]
    # Cards whose buttons have no room to say what they do.
    unexplained: list[Card]


def style_of(*, lit: bool, hinted: bool) -> ButtonStyle:
    return ButtonStyle.success if hinted else ButtonStyle.primary if lit else ButtonStyle.secondary


def card_rows(table: Table, view: SeatView, hinted: Move | None, fmt: Formatter) -> CardRows:
    """Wild cards have the last row, which is their suit menu whenever they can be played."""
    roles, playable = view.roles, playable_cards(view)
    whole = len(view.hand) <= MOST_CARD_BUTTONS
    shown = roles.in_order(view.hand if whole else playable)
    callers = {move.card for move in view.legal if move.call is not None}
    # A card that ends the deal calls no suit.
    wild = [card for card in shown if card in roles.wild and (len(view.hand) > 1 or card in callers)]
    # In a run, only the wild cards of its rank can be played.
    wild = [card for card in wild if card in callers] or wild
    plain = [card for card in shown if card not in wild]
    if len(plain) > MOST_CARD_BUTTONS:
        above = CardRows([*_card_menus(table, view, plain, hinted, fmt)], [])
    else:
        above = _buttons(table, view, plain, USUAL_ROWS - bool(wild), hinted, fmt)
    if callers:
        below = CardRows([_suit_menu(table, view, wild, hinted, fmt)], [])
    else:
        below = _buttons(table, view, wild, 1, hinted, fmt)
    return CardRows(
        above.rows + below.rows, above.unexplained + below.unexplained if whole else list(view.hand)
    )


def _buttons(
    table: Table, view: SeatView, cards: list[Card], most_rows: int, hinted: Move | None, fmt: Formatter
) -> CardRows:
    """Where the cards would take more rows, first their pictures give way, and then the words for what they do."""
    if not cards:
        return CardRows([], [])
    playable, seen, roles = playable_cards(view), position_id(view), view.roles
    arrived = 0 if view.run else min(MOST_MARKED, view.drawn or sum(map(len, new_cards(view).values())))
    fresh = view.hand[len(view.hand) - arrived :]

    def made(*, pictures: bool, words: bool) -> list[Button]:
        return [
            Button(
                labelled(card, roles, fmt.say) if words else spelt(card),
                # The place tells twins from two packs apart.
                custom_id(Action.MOVE, table.id, seen, card.code, place),
                style_of(lit=card in playable, hinted=hinted is not None and hinted.card is card),
                card not in playable,
                NEW if card in fresh else fmt.art.get(card.code) if pictures else None,
            )
            for place, card in enumerate(cards)
        ]

    special = [card for card in cards if card in roles.powerful or card in roles.wild]
    pictures = bool(fmt.art) and len(cards) <= PICTURED_CARDS_IN_A_ROW * most_rows
    for pictured in (True, False) if pictures else (False,):
        if special and len(rows := packed(made(pictures=pictured, words=True))) <= most_rows:
            return CardRows([*rows], [])
    width = PICTURED_CARDS_IN_A_ROW if pictures else TEXT_CARDS_IN_A_ROW
    return CardRows([*in_rows(made(pictures=pictures, words=False), width)], special)


def _card_menus(
    table: Table, view: SeatView, cards: list[Card], hinted: Move | None, fmt: Formatter
) -> list[Menu]:
    """For a huge hand on a joker, where more cards fit than a message can have buttons."""
    seen, menus = position_id(view), []
    for start in range(0, len(cards), MOST_CHOICES):
        some = cards[start : start + MOST_CHOICES]
        choices = tuple(
            Choice(
                dotted(
                    labelled(card, view.roles, fmt.say), fmt.say("Hint") if hinted is play(card) else None
                ),
                f"{card.code}:{seen}",
                emoji=fmt.art.get(card.code),
            )
            for card in some
        )
        prompt = fmt.say("Play a card: {first} to {last}", first=spelt(some[0]), last=spelt(some[-1]))
        menus.append(Menu(custom_id(Action.CALL, table.id, f"{seen}/{start}"), prompt, choices))
    return menus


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
    named = spelt(*wild[:MOST_WILDS_NAMED]) + "…" * (len(wild) > MOST_WILDS_NAMED)
    prompt = say("{cards} wild: call a suit", cards=named)
    if advised is not None:
        prompt = say("{cards} wild: call {suit}", cards=named, suit=fmt.suit(advised))
    return Menu(custom_id(Action.CALL, table.id, seen), prompt, choices)
