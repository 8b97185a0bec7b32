"""What stands in for the hand of someone who holds no cards."""

from bot.model.kinds import Casual
from bot.model.person import Person
from bot.model.phases import Ending, Lobby
from bot.model.player import Asking
from bot.model.refusal import Refusal
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Screen, countdown, lines, row
from bot.ui.formatter import Formatter
from bot.ui.lobby import lobby_panel
from bot.ui.notices import notice
from bot.ui.refusals import WORDING
from bot.ui.result import private_result
from bot.ui.stopped import stopped_screen
from engine.view import PublicView


def screen_without_cards(
    table: Table, public: PublicView | None, person: Person, fmt: Formatter, note: str | None
) -> Screen:
    say, seat, phase = fmt.say, table.seat_ever_of(person), table.phase
    if person.key in table.barred:
        return notice(say(WORDING[table.why_barred(person)]))
    if seat is None and isinstance(table.kind, Casual) and person.key in table.kind.turned_away:
        return notice(say(WORDING[Refusal.TURNED_AWAY]))
    if seat is None:
        return notice(
            say("You have left this table.") if table.live else say("You have no seat at this table.")
        )
    if isinstance(phase, Lobby) and seat == table.challenged:
        return lobby_panel(table, phase, fmt, note), buttons.answers(table, phase, fmt)
    if isinstance(phase, Lobby):
        first = buttons.options(table, fmt) if seat == table.host else buttons.my_hand(table, fmt)
        controls = row(
            first, buttons.leave(table, fmt), None if table.challenged else buttons.deal(table, phase, fmt)
        )
        return lobby_panel(
            table, phase, fmt, say("You are seated. Your cards will appear here."), note
        ), controls
    if public is not None and table.ending is Ending.PLAYED_OUT:
        return private_result(table, public, seat, fmt, note)
    player = table.player(seat)
    if table.ending is None and not player.holds_seat:
        return notice(say(WORDING[Refusal.OUT]))
    if not table.live:
        return stopped_screen(table, public, fmt, note)
    waiting = say("You have a seat. Your cards will appear here at the next deal.")
    if isinstance(player.presence, Asking):
        waiting = say(
            "One person is playing here alone, so they have been asked first. Your request lapses {when}.",
            when=countdown(player.presence.until),
        )
    return *notice(lines(waiting, note)), row(buttons.my_hand(table, fmt), buttons.leave(table, fmt))
