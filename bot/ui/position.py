"""The parts of a deal in progress that the table and the hand both show."""

from bot.i18n import mark
from bot.model.daily import date_of
from bot.model.deadlines import out_at
from bot.model.kinds import Daily, Motion, PlayedOn, Rated
from bot.model.phases import InPlay, Timed
from bot.model.player import Away, Exit, Joining
from bot.model.table import Table
from bot.pictures.deck import BACK
from bot.ui.components import countdown, dotted, lines, small
from bot.ui.formatter import Formatter
from bot.ui.terms import ai_label, headline, house_rules
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView

# Eight long names, twice more, would not fit a message.
MOST_VOTERS_NAMED = 2
_MOTIONS = {
    Motion.CALL_OFF: mark("For calling the match off: {names}. Vote with `/crazy8 end`."),
    Motion.CONTINUE_LATER: mark("For continuing later: {names}. Vote with `/crazy8 end`."),
}


def heading(table: Table, public: PublicView, fmt: Formatter) -> str:
    say = fmt.say
    deal = None
    if isinstance(table.kind, Daily):
        return f"-# {say('Daily deal {date}', date=date_of(table.kind.day))}"
    if public.deal_number == PRACTICE_DEAL:
        deal = say("practice deal")
    elif public.terms.target is not None:
        deal = say("deal {number}", number=public.deal_number)
    kind = (
        say("rated")
        if table.entrants
        else say("played on, unrated")
        if isinstance(table.kind, PlayedOn)
        else None
    )
    return lines(
        small(dotted(headline(table.options, public.terms, say), deal, kind)),
        small(house_rules(table.options, public.terms.seats, say)),
    )


def top_card(public: PublicView, fmt: Formatter) -> str:
    if public.called is None:
        return fmt.say("Top card {card} ({suit})", card=public.top.label, suit=fmt.suit_name(public.top.suit))
    return fmt.say("Top card {card}, {suit} called", card=public.top.label, suit=fmt.suit(public.called))


def piles(public: PublicView, fmt: Formatter, *, large: bool) -> str:
    """The discard's top card as the picture, or the called suit, since that is what must be followed."""
    say, to_follow = fmt.say, public.top.code if public.called is None else public.called.letter
    top = fmt.pictured(to_follow, top_card(public, fmt))
    stock = say("Stock: {cards}", cards=fmt.cards_count(public.stock_size))
    owed = public.owed and say("Twos stacked: {cards} to draw", cards=fmt.cards_count(public.owed))
    return lines(f"## {top}" if large else top, owed or None, small(fmt.pictured(BACK, stock)))


def _who(table: Table, seat: int, fmt: Formatter, viewer: int | None) -> str:
    """A seat's name, and who is playing it if that needs saying."""
    say, player, name = fmt.say, table.seats[seat], f"**{fmt.name(table, seat)}**"
    if player is None or not player.dealt_in or player.exit is Exit.REMOVED:
        return f"{name} ({ai_label(table.options, say)})"
    if not player.plays:
        return f"{name} ({say('away, the AI plays') if player.holds_seat else say('out, the AI plays')})"
    if seat == viewer:
        return f"{name} ({say('you')})"
    return f"{name} ({say('host')})" if viewer is None and seat == table.host else name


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
    if (pause := table.pause) is not None:
        name = fmt.person(table, pause.by)
        return fmt.say("Paused by {name}: the clocks restart {when}", name=name, when=countdown(pause.until))
    if isinstance(table.phase, InPlay) and isinstance(table.phase.clock, Timed):
        return fmt.say("This turn ends {when}", when=countdown(table.phase.clock.ends_at))
    return None


def pending(table: Table, fmt: Formatter) -> str | None:
    """What is about to happen to the people at the table: the next to be out, newcomers and votes."""
    say, told = fmt.say, []
    away = [seat for seat in table.entrants if isinstance(table.player(seat).presence, Away)]
    if leaving := [(at, seat) for seat in away if (at := out_at(table, seat)) is not None]:
        at, seat = min(leaving)
        told.append(
            say(
                "{name} is out {when} unless they come back", name=fmt.person(table, seat), when=countdown(at)
            )
        )
    if joining := [seat for seat, player in table.players if isinstance(player.presence, Joining)]:
        told.append(say("Joining at the next deal: {names}", names=fmt.people(table, joining)))
    if isinstance(table.kind, Rated) and table.kind.votes:
        for motion, words in _MOTIONS.items():
            if voters := [vote.seat for vote in table.kind.votes if vote.motion is motion]:
                names = fmt.people(table, voters) if len(voters) <= MOST_VOTERS_NAMED else len(voters)
                told.append(f"🗳️ {say(words, names=names)}")
    return lines(*map(small, told)) or None
