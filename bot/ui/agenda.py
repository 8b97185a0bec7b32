"""The list of a person's tables."""

from discord import ButtonStyle

from bot.model.agenda import Agenda, Item, Need
from bot.model.phases import Lobby
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import (
    Accent,
    Button,
    Divider,
    Screen,
    countdown,
    dotted,
    in_rows,
    lines,
    panel,
    row,
    small,
)
from bot.ui.custom_ids import Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.position import clock
from bot.ui.terms import headline


def agenda_screen(agenda: Agenda, fmt: Formatter, *, challenges_off: bool) -> Screen:
    say, numbered = fmt.say, list(enumerate(agenda.items, start=1))
    short = fmt.with_short_names()
    entries = [part for number, item in numbered for part in (Divider(), _entry(number, item, short))]
    page = (
        small(say("Page {page} of {pages}", page=agenda.page, pages=agenda.pages))
        if agenda.pages > 1
        else None
    )
    nothing = say("You have no unfinished table here. `/crazy8 start` opens one.")
    return (
        panel(Accent.NOTICE, f"### {say('Your tables')}", *(entries or [nothing]), page),
        *in_rows((_button(number, item, fmt) for number, item in numbered), 3),
        *in_rows(buttons.page_turns(Action.GAMES, agenda.page, agenda.pages, fmt)),
        row(buttons.switch_challenges(fmt, on=challenges_off)),
    )


def _entry(number: int, item: Item, fmt: Formatter) -> str:
    say, table = fmt.say, item.table
    location = table.location
    link = f"https://discord.com/channels/{location.guild_id or '@me'}/{location.channel_id}"
    link += f"/{table.message_id}" if table.message_id else ""
    terms = headline(table.options, table.terms, say)
    return lines(
        dotted(f"`{number}` {_state(item, fmt)}", f"[{say('Open')}]({link})"),
        small(f"<#{location.channel_id}>"),
        small(dotted(terms, say("slow game") if table.slow else None, fmt.people(table, table.people))),
        small(_lapsing(table, fmt) or clock(table, fmt)),
    )


def _lapsing(table: Table, fmt: Formatter) -> str | None:
    if table.challenged is None or not isinstance(table.phase, Lobby):
        return None
    return fmt.say("The challenge lapses {when}.", when=countdown(table.phase.closes_at))


def _state(item: Item, fmt: Formatter) -> str:
    say = fmt.say
    if item.need is Need.ANSWER:
        return f"**{say('You are challenged')}**"
    if item.need is Need.PARKED:
        return say("Parked")
    if item.turn is None:
        waiting = say("Not dealt yet") if isinstance(item.table.phase, Lobby) else say("Between deals")
        return f"**{waiting}**" if item.need is Need.MOVE else waiting
    if item.need is Need.MOVE:
        return f"**{say('Your turn')}**"
    return say("{name}'s turn", name=fmt.name(item.table, item.turn))


def _button(number: int, item: Item, fmt: Formatter) -> Button:
    style = ButtonStyle.primary if item.need < Need.NOTHING else ButtonStyle.secondary
    if item.need is Need.PARKED:
        return Button(f"{fmt.say('Resume')} {number}", custom_id(Action.RESUME, item.table.id))
    label = fmt.say("Answer") if item.need is Need.ANSWER else fmt.say("My hand")
    return Button(f"{label} {number}", custom_id(Action.HAND, item.table.id), style)
