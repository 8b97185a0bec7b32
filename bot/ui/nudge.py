"""The only messages that mention anyone."""

from discord import ButtonStyle

from bot.model.phases import Recalling
from bot.model.player import Away, Expected
from bot.model.table import Table
from bot.ui import buttons
from bot.ui.components import Content, Screen, countdown, row
from bot.ui.formatter import Formatter


def nudge_screen(table: Table, seat: int, fmt: Formatter) -> Screen:
    text = fmt.say("{mention}, it is your turn.", mention=f"<@{table.people[seat].id}>")
    if isinstance(table.player(seat).presence, Expected):
        text += " " + fmt.say(
            "Your rated match has gone on. It waits seven days for you, and then you are out."
        )
    return Content(text), row(buttons.my_hand(table, fmt, ButtonStyle.primary))


def recall_screen(table: Table, recall: Recalling, fmt: Formatter) -> Screen:
    away = [seat for seat in table.still_in if isinstance(table.player(seat).presence, Away)]
    text = fmt.say(
        "{mentions}: {name} is back at your parked rated match. Press Resume, or you are out {when}.",
        mentions=fmt.say.listing([f"<@{table.people[seat].id}>" for seat in away]),
        name=fmt.people(table, [seat for seat in table.still_in if seat not in away]),
        when=countdown(recall.ends_at),
    )
    return Content(text), row(buttons.resume(table, fmt))
