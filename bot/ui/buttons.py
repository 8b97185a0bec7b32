"""The buttons that stand on more than one screen."""

from discord import ButtonStyle

from bot.model.table import Status, Table
from bot.ui.blocks import Button
from bot.ui.ids import Action, custom_id
from bot.ui.look import Look
from engine.view import PublicView


def my_hand(table: Table, look: Look, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(look.say("My hand"), custom_id(Action.HAND, table.id), style)


def rules(table: Table, look: Look) -> Button:
    return Button(look.say("Rules"), custom_id(Action.RULES, table.id))


def leave(table: Table, look: Look) -> Button:
    return Button(look.say("Leave"), custom_id(Action.LEAVE, table.id))


def join(table: Table, look: Look) -> Button | None:
    in_lobby = table.status is Status.LOBBY
    if not in_lobby and (table.closed or table.open_seat is None):
        return None
    style = ButtonStyle.primary if in_lobby else ButtonStyle.secondary
    return Button(look.say("Join"), custom_id(Action.JOIN, table.id), style)


def deal(table: Table, look: Look) -> Button:
    return Button(
        look.say("Deal"), custom_id(Action.DEAL, table.id, table.options_version), ButtonStyle.success
    )


def options(table: Table, look: Look) -> Button:
    return Button(look.say("Options"), custom_id(Action.OPTIONS, table.id))


def resume(table: Table, look: Look) -> Button:
    return Button(look.say("Resume"), custom_id(Action.RESUME, table.id), ButtonStyle.success)


def pause_or_resume(table: Table, look: Look) -> Button | None:
    if table.paused_until is not None:
        return resume(table, look)
    return Button(look.say("Pause"), custom_id(Action.PAUSE, table.id)) if len(table.playing) > 1 else None


def review(table: Table, public: PublicView, look: Look) -> Button:
    return Button(look.say("Review"), custom_id(Action.REVIEW, table.id, public.deal_number))


def onward(table: Table, public: PublicView, look: Look, *, disabled: bool = False) -> Button:
    """What follows a finished deal."""
    if table.day is not None:
        return Button(look.say("Share"), custom_id(Action.SHARE, table.id), ButtonStyle.success)
    if public.winners is not None:
        return Button(look.say("Rematch"), custom_id(Action.REMATCH, table.id), ButtonStyle.success)
    next_deal = custom_id(Action.NEXT_DEAL, table.id, public.deal_number)
    return Button(look.say("Next deal"), next_deal, ButtonStyle.success, disabled)
