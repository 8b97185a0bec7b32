"""The buttons that stand on more than one screen."""

from discord import ButtonStyle

from bot.model.table import Status, Table
from bot.ui.components import Button
from bot.ui.custom_ids import Action, custom_id
from bot.ui.formatter import Formatter
from engine.view import PublicView


def my_hand(table: Table, fmt: Formatter, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(fmt.say("My hand"), custom_id(Action.HAND, table.id), style)


def rules(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Rules"), custom_id(Action.RULES, table.id))


def leave(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Leave"), custom_id(Action.LEAVE, table.id))


def join(table: Table, fmt: Formatter) -> Button | None:
    in_lobby = table.status is Status.LOBBY
    if not in_lobby and (table.closed or table.open_seat is None):
        return None
    style = ButtonStyle.primary if in_lobby else ButtonStyle.secondary
    return Button(fmt.say("Join"), custom_id(Action.JOIN, table.id), style)


def deal(table: Table, fmt: Formatter) -> Button:
    return Button(
        fmt.say("Deal"), custom_id(Action.DEAL, table.id, table.options_version), ButtonStyle.success
    )


def options(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Options"), custom_id(Action.OPTIONS, table.id))


def resume(table: Table, fmt: Formatter) -> Button:
    return Button(fmt.say("Resume"), custom_id(Action.RESUME, table.id), ButtonStyle.success)


def pause_or_resume(table: Table, fmt: Formatter) -> Button | None:
    if table.paused_until is not None:
        return resume(table, fmt)
    return Button(fmt.say("Pause"), custom_id(Action.PAUSE, table.id)) if len(table.playing) > 1 else None


def review(table: Table, public: PublicView, fmt: Formatter) -> Button:
    return Button(fmt.say("Review"), custom_id(Action.REVIEW, table.id, public.deal_number))


def onward(table: Table, public: PublicView, fmt: Formatter, *, disabled: bool = False) -> Button:
    """What follows a finished deal."""
    if table.day is not None:
        return Button(fmt.say("Share"), custom_id(Action.SHARE, table.id), ButtonStyle.success)
    if public.winners is not None:
        return Button(fmt.say("Rematch"), custom_id(Action.REMATCH, table.id), ButtonStyle.success)
    next_deal = custom_id(Action.NEXT_DEAL, table.id, public.deal_number)
    return Button(fmt.say("Next deal"), next_deal, ButtonStyle.success, disabled)
