"""The parts of a deal in progress that the table and the hand both show."""

from bot.model.daily import date_of
from bot.model.table import Presence, Table
from bot.pictures.deck import BACK
from bot.ui.blocks import Illustrated, countdown, dotted, lines, small
from bot.ui.look import Look
from bot.ui.terms import ai_label, headline, house_rules
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView


def heading(table: Table, public: PublicView, look: Look) -> str:
    say = look.say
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


def top_card(public: PublicView, look: Look) -> str:
    if public.called is None:
        return look.say(
            "Top card {card} ({suit})", card=public.top.label, suit=look.suit_name(public.top.suit)
        )
    return look.say("Top card {card}, {suit} called", card=public.top.label, suit=look.suit(public.called))


def piles(public: PublicView, look: Look, *, large: bool) -> Illustrated | str:
    """The discard's top card as the picture, or the called suit, since that is what must be followed."""
    say, top = look.say, top_card(public, look)
    stock = say("Stock: {cards}", cards=look.cards_count(public.stock_size))
    owed = public.owed and say("Twos stacked: {cards} to draw", cards=look.cards_count(public.owed))
    text = lines(f"## {top}" if large else top, owed or None, small(look.pictured(BACK, stock)))
    picture = look.art.get(public.top.code if public.called is None else public.called.letter)
    return text if picture is None else Illustrated(text, picture.url, top)


def _who(table: Table, number: int, look: Look, viewer: int | None = None) -> str:
    """A seat's name, and who is playing it if that needs saying."""
    say, presence = look.say, table.seats[number].presence
    name = f"**{look.name(table, number)}**"
    if presence is Presence.AI:
        return f"{name} ({ai_label(table.options, say)})"
    if presence is not Presence.PLAYING:
        return f"{name} ({say('away, the AI plays')})"
    return f"{name} ({say('you')})" if number == viewer else name


def seats(table: Table, public: PublicView, look: Look, viewer: int | None = None) -> str:
    say = look.say
    rows = []
    for number, size in enumerate(public.hand_sizes):
        held = f"🔥 **{say('last card')}**" if size == 1 else look.cards_count(size)
        score = public.scores[number]
        marker = "👉" if number == public.turn else "▫️"
        rows.append(
            dotted(
                f"{marker} {_who(table, number, look, viewer)}", held, look.points(score) if score else None
            )
        )
    if public.terms.rules.power_cards and len(rows) > 2:
        rows.append(
            f"-# {say('Play goes down the list ↓') if public.direction > 0 else say('Play goes up the list ↑')}"
        )
    return lines(*rows)


def clock(table: Table, look: Look) -> str | None:
    if table.paused_until is not None:
        return look.say("Paused: the clocks restart {when}", when=countdown(table.paused_until))
    if table.turn_ends_at is not None:
        return look.say("This turn ends {when}", when=countdown(table.turn_ends_at))
    return None
