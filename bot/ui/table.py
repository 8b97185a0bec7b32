"""The public messages: the table in each of its states, and the nudge."""

from discord import ButtonStyle

from bot.model.options import terms_of
from bot.model.table import ANYONE_DEALS_AFTER, KEPT_DAYS, RATED_HINTS, Status, Table
from bot.ui import buttons
from bot.ui.components import Accent, Divider, Panel, Screen, countdown, dotted, lines, panel, row, small
from bot.ui.formatter import AI_NAMES, Formatter
from bot.ui.position import clock, heading, piles, seats
from bot.ui.recap import recap
from bot.ui.result import result_panel
from bot.ui.rules import in_brief
from bot.ui.score import standings
from bot.ui.terms import ai_label, headline, house_rules
from engine.view import PublicView

MOVES_ON_THE_TABLE = 4


def table_screen(table: Table, public: PublicView | None, fmt: Formatter) -> Screen:
    if table.status in (Status.PARKED, Status.ENDED):
        return stopped_screen(table, public, fmt)
    if public is None:
        return (
            lobby_panel(table, fmt),
            row(buttons.join(table, fmt), buttons.leave(table, fmt), buttons.deal(table, fmt)),
            row(buttons.rules(table, fmt), buttons.options(table, fmt)),
        )
    if public.outcome is not None:
        return result_panel(table, public, public.outcome, fmt, charted=True), row(
            buttons.onward(table, public, fmt),
            buttons.review(table, public, fmt),
            buttons.my_hand(table, fmt) if table.live else None,
            buttons.pause_or_resume(table, fmt) if table.live else None,
            buttons.join(table, fmt) if table.live else None,
        )
    turn = fmt.say("{name} to play", name=f"**{fmt.name(table, public.turn)}**")
    return panel(
        Accent.FELT,
        heading(table, public, fmt),
        piles(public, fmt, large=True),
        Divider(),
        seats(table, public, fmt),
        Divider(),
        lines(
            *map(small, recap(public.history, MOVES_ON_THE_TABLE, table, fmt)),
            turn,
            small(clock(table, fmt)),
            small(_would_end(table, fmt)),
        ),
    ), row(
        buttons.my_hand(table, fmt, ButtonStyle.primary),
        buttons.rules(table, fmt),
        buttons.pause_or_resume(table, fmt),
        buttons.join(table, fmt),
        buttons.options(table, fmt),
    )


def _would_end(table: Table, fmt: Formatter) -> str | None:
    agreed = [number for number, seat in enumerate(table.seats) if seat.agrees_to_end]
    return fmt.say("Agreed to end the match: {names}", names=fmt.names(table, agreed)) if agreed else None


def lobby_panel(table: Table, fmt: Formatter, *notes: str | None) -> Panel:
    say, options = fmt.say, table.options
    terms = terms_of(options, len(table.seats))
    people = [
        f"**{fmt.name(table, number)}**" + (f" ({say('host')})" if seat.user_id == table.host else "")
        for number, seat in enumerate(table.seats)
    ]
    computers = [f"{name} 🤖 ({ai_label(options, say)})" for name in AI_NAMES[len(people) : terms.seats]]
    timer = say("{seconds} seconds a turn", seconds=options.turn_seconds) if len(people) > 1 else None
    rated = (
        say(
            "Rated, with hints limited to {limit} each. "
            "Whoever ends the match without the others' agreement is placed last.",
            limit=RATED_HINTS,
        )
        if table.would_be_rated
        else None
    )
    dealing = say("Join, or press Deal and the AI takes the empty seats.")
    if len(people) > 1:
        opens = countdown(table.opened_at + ANYONE_DEALS_AFTER)
        dealing = say("The host presses Deal. Anyone seated can too, starting {when}.", when=opens)
    return panel(
        Accent.FELT,
        lines(
            f"## {say('Crazy Eights')}",
            f"**{headline(options, terms, say)}**",
            house_rules(options, terms, say),
            in_brief(terms, say),
            small(rated),
            small(dotted(say("A practice deal comes first") if terms.practice else None, timer)),
        ),
        Divider(),
        lines(*(f"{number}. {seat}" for number, seat in enumerate(people + computers, start=1))),
        lines(small(dealing), *notes),
    )


def stopped_screen(
    table: Table, public: PublicView | None, fmt: Formatter, note: str | None = None
) -> Screen:
    say = fmt.say
    if public is None:
        return (
            panel(
                Accent.WAITING, lines(say("This lobby has closed. `/crazy8 start` opens a new one."), note)
            ),
        )
    scores = standings(table, public, fmt)
    if table.status is Status.ENDED:
        ended = say("This table has ended. `/crazy8 start` opens a new one.")
        return (panel(Accent.WAITING, lines(heading(table, public, fmt), ended, scores, note)),)
    parked = say("This table is parked. Its players can resume it for {days} days.", days=KEPT_DAYS)
    text = lines(heading(table, public, fmt), parked, scores, note)
    return panel(Accent.WAITING, text), row(buttons.resume(table, fmt))


def nudge_screen(table: Table, user_id: int, fmt: Formatter) -> Screen:
    text = fmt.say("{mention}, it is your turn.", mention=f"<@{user_id}>")
    return text, row(buttons.my_hand(table, fmt, ButtonStyle.primary))
