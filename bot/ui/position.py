"""The parts of a deal in progress that the table and the hand both show."""

from bot.model.daily import date_of
from bot.model.table import Presence, Table
from bot.pictures.deck import BACK
from bot.ui.components import Illustrated, countdown, dotted, lines, small
from bot.ui.formatter import Formatter
from bot.ui.terms import ai_label, headline, house_rules
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView


def heading(table: Table, public: PublicView, fmt: Formatter) -> str:
    say = fmt.say
    deal = None
    if table.day is not None:
        return f"-# {say('Daily deal {date}', date=date_of(table.day))}"
    if public.deal_number == PRACTICE_DEAL:
        deal = say("practice deal")
    elif public.terms.target is not None:
        deal = say("deal {number}", number=public.deal_number)
    return lines(
        small(
            dotted(headline(table.options, public.terms, say), deal, say("rated") if table.rated else None)
        ),
        small(house_rules(table.options, public.terms, say)),
    )


def top_card(public: PublicView, fmt: Formatter) -> str:
    if public.called is None:
        return fmt.say("Top card {card} ({suit})", card=public.top.label, suit=fmt.suit_name(public.top.suit))
    return fmt.say("Top card {card}, {suit} called", card=public.top.label, suit=fmt.suit(public.called))


def piles(public: PublicView, fmt: Formatter, *, large: bool) -> Illustrated | str:
    """The discard's top card as the picture, or the called suit, since that is what must be followed."""
    say, top = fmt.say, top_card(public, fmt)
    stock = say("Stock: {cards}", cards=fmt.cards_count(public.stock_size))
    owed = public.owed and say("Twos stacked: {cards} to draw", cards=fmt.cards_count(public.owed))
    text = lines(f"## {top}" if large else top, owed or None, small(fmt.pictured(BACK, stock)))
    picture = fmt.art.get(public.top.code if public.called is None else public.called.letter)
    return text if picture is None else Illustrated(text, picture.url, top)


def _who(table: Table, number: int, fmt: Formatter, viewer: int | None = None) -> str:
    """A seat's name, and who is playing it if that needs saying."""
    say, presence = fmt.say, table.seats[number].presence
    name = f"**{fmt.name(table, number)}**"
    if presence is Presence.AI:
        return f"{name} ({ai_label(table.options, say)})"
    if presence is not Presence.PLAYING:
        return f"{name} ({say('away, the AI plays')})"
    return f"{name} ({say('you')})" if number == viewer else name


def seats(table: Table, public: PublicView, fmt: Formatter, viewer: int | None = None) -> str:
    say = fmt.say
    rows = []
    for number, size in enumerate(public.hand_sizes):
        held = f"🔥 **{say('last card')}**" if size == 1 else fmt.cards_count(size)
        score = public.scores[number]
        marker = "👉" if number == public.turn else "▫️"
        rows.append(
            dotted(f"{marker} {_who(table, number, fmt, viewer)}", held, fmt.points(score) if score else None)
        )
    if public.terms.rules.power_cards and len(rows) > 2:
        rows.append(
            f"-# {say('Play goes down the list ↓') if public.direction > 0 else say('Play goes up the list ↑')}"
        )
    return lines(*rows)


def clock(table: Table, fmt: Formatter) -> str | None:
    if table.paused_until is not None:
        return fmt.say("Paused: the clocks restart {when}", when=countdown(table.paused_until))
    if table.turn_ends_at is not None:
        return fmt.say("This turn ends {when}", when=countdown(table.turn_ends_at))
    return None
