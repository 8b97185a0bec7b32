"""The public table, in each of its phases, and the same in private for someone who presses More."""

from bot.model.phases import Ending, Lobby
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Accent, Divider, Panel, Screen, in_rows, lines, panel, row, small
from bot.ui.formatter import Formatter
from bot.ui.lobby import lobby_panel
from bot.ui.moments import moments_in_play
from bot.ui.names import LISTED_NAME
from bot.ui.position import clock, particulars, pending, seats, top_card, whose_turn
from bot.ui.reactions import reaction_buttons
from bot.ui.recap import recap
from bot.ui.result import public_result
from bot.ui.stopped import stopped_screen
from engine.view import PublicView

MOVES_ON_THE_TABLE, MOVES_BEHIND_MORE = 3, 10


def table_screen(table: Table, public: PublicView | None, fmt: Formatter) -> Screen:
    if isinstance(table.phase, Lobby):
        first_table = any(player.beginner for _, player in table.players)
        if table.challenged is not None:
            controls = row(buttons.rules(table, fmt), buttons.options(table, fmt), buttons.leave(table, fmt))
            return lobby_panel(table, table.phase, fmt), buttons.answers(table, table.phase, fmt), controls
        return (
            lobby_panel(table, table.phase, fmt),
            row(
                buttons.join(table, None, fmt),
                buttons.leave(table, fmt),
                buttons.deal(table, table.phase, fmt),
            ),
            row(
                buttons.rules(table, fmt),
                buttons.options(table, fmt),
                buttons.practice(table.id, fmt) if first_table else None,
            ),
        )
    if public is None or not (table.live or table.ending is Ending.PLAYED_OUT):
        return stopped_screen(table, public, fmt)
    if public.outcome is not None:
        return public_result(table, public, fmt)
    join = buttons.join(table, public, fmt)
    invitation = (
        fmt.say("Join now, and play from the next deal")
        if join and table.guests is None
        else None
        if table.slow or table.in_tournament
        else fmt.say("Want a game? Type `/crazy8 start`")
    )
    return (
        _in_play(table, public, invitation, fmt),
        *buttons.consent(table, fmt),
        *buttons.seat_rows(table, fmt, join),
        *in_rows(reaction_buttons(table)),
    )


def more_screen(table: Table, public: PublicView, seat: int, fmt: Formatter) -> Screen:
    """All that a hand leaves out. It is not kept up to date."""
    return (
        panel(
            Accent.NOTICE,
            particulars(table, public, fmt),
            seats(table, public, fmt),
            Divider(),
            _last_moves(table, public, MOVES_BEHIND_MORE, fmt),
        ),
        *buttons.seat_rows(table, fmt, host=seat == table.host),
        *in_rows(reaction_buttons(table)),
    )


def _in_play(table: Table, public: PublicView, invitation: str | None, fmt: Formatter) -> Panel:
    short = fmt.with_short_names()
    turn = fmt.say("{name}'s turn", name=short.name(table, public.turn))
    return panel(
        Accent.FELT,
        lines(
            whose_turn(turn, public, fmt),
            top_card(public, fmt),
            small(clock(table, fmt)),
            *(f"**{moment}**" for moment in moments_in_play(table, public, short)),
            _last_moves(table, public, MOVES_ON_THE_TABLE, fmt),
        ),
        Divider(),
        lines(
            seats(table, public, fmt.with_short_names(LISTED_NAME)), pending(table, fmt), small(invitation)
        ),
        Divider(),
        particulars(table, public, fmt),
    )


def _last_moves(table: Table, public: PublicView, most: int, fmt: Formatter) -> str:
    return lines(*map(small, recap(public.history, most, table, fmt.with_short_names())))
