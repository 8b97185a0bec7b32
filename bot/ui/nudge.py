"""The only messages that mention anyone."""

from discord import ButtonStyle

from bot.model.kinds import InTournament
from bot.model.phases import InPlay, Lobby, Recalling, Timed
from bot.model.player import Expected
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Content, Screen, countdown, dotted, row
from bot.ui.formatter import Formatter
from bot.ui.terms import headline, round_name


def nudge_screen(table: Table, seat: int, fmt: Formatter) -> Screen:
    mention, phase = f"<@{table.people[seat].id}>", table.phase
    text = fmt.say("{mention}, it is your turn.", mention=mention)
    if table.slow and isinstance(phase, InPlay) and isinstance(phase.clock, Timed):
        if table.player(seat).reminded:
            text = fmt.say("{mention}, it is still your turn.", mention=mention)
        text += " " + fmt.say("Turn ends {when}", when=countdown(phase.clock.ends_at))
    if isinstance(table.player(seat).presence, Expected):
        text += " " + fmt.say(
            "Your rated match has gone on. It waits seven days for you, and then you are out."
        )
    return Content(text), row(buttons.my_hand(table, fmt, ButtonStyle.primary))


def recall_screen(table: Table, recall: Recalling, fmt: Formatter) -> Screen:
    away = table.entrants_away
    text = fmt.say(
        "{mentions}: {name} is back at your parked rated match. Press Resume, or you are out {when}.",
        mentions=fmt.say.listing([f"<@{table.people[seat].id}>" for seat in away]),
        name=fmt.people(table, [seat for seat in table.still_in if seat not in away]),
        when=countdown(recall.ends_at),
    )
    return Content(text), row(buttons.resume(table, fmt))


def challenge_screen(table: Table, fmt: Formatter) -> Screen:
    say, lobby, seat = fmt.say, table.phase, table.challenged
    assert isinstance(lobby, Lobby)
    assert seat is not None
    text = dotted(
        say(
            "{mention}, {name} challenges you",
            mention=f"<@{table.people[seat].id}>",
            name=fmt.person(table, 0),
        ),
        headline(table.options, table.terms, say),
        say("rated") if table.wants_rating and not lobby.rating_capped else None,
        say("slow game") if table.slow else None,
    )
    return Content(text), buttons.answers(table, lobby, fmt), row(buttons.switch_challenges(fmt, on=False))


def call_screen(table: Table, kind: InTournament, seats: list[int], fmt: Formatter) -> Screen:
    text = fmt.say(
        "{mentions}: your table is ready. Press My hand within two minutes.",
        mentions=fmt.say.listing([f"<@{table.people[seat].id}>" for seat in seats]),
    )
    return Content(dotted(round_name(kind.round, fmt.say), text)), row(
        buttons.my_hand(table, fmt, ButtonStyle.primary)
    )
