"""A table that is parked, or was cut short."""

from discord import ButtonStyle

from bot.model.kinds import Daily
from bot.model.phases import Over, Parked, Recalling
from bot.model.settlement import settle, who_ended
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Accent, Button, Divider, Screen, countdown, lines, panel, row
from bot.ui.custom_ids import Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.position import heading, pending
from bot.ui.standings import how_it_ended, standings, trophy
from engine.rules import PRACTICE_DEAL
from engine.view import PublicView


def stopped_screen(
    table: Table, public: PublicView | None, fmt: Formatter, note: str | None = None
) -> Screen:
    say, phase = fmt.say, table.phase
    if public is None:
        return (panel(Accent.WAITING, lines(_never_dealt(table, fmt), note)),)
    settlement, daily = settle(table, public), isinstance(table.kind, Daily)
    scores = None if daily else standings(table, public, settlement, fmt)
    if not isinstance(phase, Over):
        text = lines(
            heading(table, public, fmt), _parked(table, public, fmt), scores, pending(table, fmt), note
        )
        end = None if daily else Button(say("End"), custom_id(Action.END, table.id))
        return panel(Accent.WAITING, text), row(buttons.resume(table, fmt), end)
    won = trophy(table, public, settlement, fmt)
    shown = panel(
        Accent.RESULT if settlement.decided else Accent.WAITING,
        lines(f"## {won or say('Game over')}", how_it_ended(table, public, settlement, fmt)),
        Divider(),
        lines(scores, heading(table, public, fmt), note),
    )
    if daily:
        return (shown,)
    play_on = Button(say("Play on, unrated"), custom_id(Action.PLAY_ON, table.id), ButtonStyle.primary)
    finished = public.deal_number - (public.outcome is None)
    review = buttons.review(table, finished, fmt) if finished > PRACTICE_DEAL else None
    return shown, row(buttons.rematch(table, fmt), None if table.last_one_in is None else play_on, review)


def _never_dealt(table: Table, fmt: Formatter) -> str:
    say, seat = fmt.say, table.challenged
    if seat is None:
        return say("This lobby has closed. `/crazy8 start` opens a new one.")
    if who_ended(table) == seat:
        return say("{name} has declined the challenge.", name=fmt.person(table, seat))
    return say("This challenge has lapsed or been withdrawn.")


def _parked(table: Table, public: PublicView, fmt: Formatter) -> str:
    say, phase = fmt.say, table.phase
    if isinstance(phase, Recalling):
        return _recalling(table, phase, fmt)
    assert isinstance(phase, Parked)
    when = countdown(phase.expires_at)
    if isinstance(table.kind, Daily):
        return say("This deal is parked. Its day ends {when}, and you can resume it until then.", when=when)
    if table.entrants and not public.gains:
        return say(
            "This table is parked, and goes on when all its players have pressed Resume. "
            "If nobody does, it expires {when} with no result.",
            when=when,
        )
    if table.entrants:
        return say(
            "This table is parked, and goes on when all its players have pressed Resume. "
            "If nobody does, the finished deals become the result {when}.",
            when=when,
        )
    return say("This table is parked. Its players can resume it until it expires {when}.", when=when)


def _recalling(table: Table, recall: Recalling, fmt: Formatter) -> str:
    say, when = fmt.say, countdown(recall.ends_at)
    away = table.entrants_away
    if away and not recall.called:
        return say(
            "This table is parked, and waits for {names} to press Resume.", names=fmt.people(table, away)
        )
    if away:
        return say(
            "This table is parked, and waits for {names} to press Resume. Whoever does not is out {when}.",
            names=fmt.people(table, away),
            when=when,
        )
    return say("This table is parked. Everyone is back, so press Resume once the channel is free.")
