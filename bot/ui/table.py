"""The public table, in each of its phases."""

from discord import ButtonStyle

from bot.model.phases import Ending, Lobby
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Accent, Divider, Screen, lines, panel, row, small
from bot.ui.formatter import Formatter
from bot.ui.lobby import lobby_panel
from bot.ui.position import clock, heading, pending, piles, seats
from bot.ui.recap import recap
from bot.ui.result import public_result
from bot.ui.stopped import stopped_screen
from engine.view import PublicView

MOVES_ON_THE_TABLE = 4


def table_screen(table: Table, public: PublicView | None, fmt: Formatter) -> Screen:
    if isinstance(table.phase, Lobby):
        return (
            lobby_panel(table, table.phase, fmt),
            row(
                buttons.join(table, None, fmt),
                buttons.leave(table, fmt),
                buttons.deal(table, table.phase, fmt),
            ),
            row(buttons.rules(table, fmt), buttons.options(table, fmt)),
        )
    if public is None or not (table.live or table.ending is Ending.PLAYED_OUT):
        return stopped_screen(table, public, fmt)
    if public.outcome is not None:
        return public_result(table, public, fmt)
    turn = fmt.say("{name} to play", name=f"**{fmt.name(table, public.turn)}**")
    return (
        panel(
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
                pending(table, fmt),
            ),
        ),
        *buttons.consent(table, fmt),
        row(
            buttons.my_hand(table, fmt, ButtonStyle.primary),
            buttons.rules(table, fmt),
            buttons.pause_or_resume(table, fmt),
            buttons.join(table, public, fmt),
            buttons.options(table, fmt),
        ),
    )
