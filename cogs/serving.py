"""The way of every interaction: let in or dropped, handled in time, and the one place errors are answered."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.model.refusal import Refusal, RefusedError
from bot.publish.discord_time import time_of
from bot.publish.error_codes import DISCORD_ERRORS, describe
from bot.publish.reply import DEFER_AFTER
from bot.ui import custom_ids
from bot.ui.custom_ids import NO_TABLE
from bot.ui.notices import notice
from bot.ui.refusals import apology, explain
from cogs.request import Request, data_of
from cogs.services import Services

log = logging.getLogger(__name__)

Handler = Callable[[Request], Awaitable[object]]
_STOPPED = (
    Refusal.TABLE_PARKED,
    Refusal.RESUME_FIRST,
    Refusal.MATCH_OVER,
    Refusal.TABLE_ENDED,
    Refusal.LOBBY_CLOSED,
)


async def serve(services: Services, interaction: discord.Interaction, handler: Handler) -> None:
    services.clock.observe(sent_at := time_of(interaction.id))
    if not await services.admission.enter(sent_at, services.clock.age_of(sent_at)):
        return _drop(services, interaction)
    try:
        request = Request(services, interaction)
        if await services.lateness.can_be_answered(request.reply, sent_at):
            return await _handle(request, handler, sent_at)
        return _drop(services, interaction)
    finally:
        services.admission.leave()


def _drop(services: Services, interaction: discord.Interaction) -> None:
    services.meters.clicks_dropped += 1
    with suppress(RefusedError):
        custom_id = data_of(interaction).get("custom_id", "")
        services.tables.went_unheard(custom_ids.parse(custom_id, []).table_id, interaction.user.id)


async def _handle(request: Request, handler: Handler, sent_at: float) -> None:
    services = request.services
    deferral = services.background.later(DEFER_AFTER - services.clock.age_of(sent_at), request.reply.defer)
    try:
        with services.background.holding_shutdown():
            try:
                await handler(request)
            except RefusedError as error:
                services.meters.tables_turned_away += error.reason is Refusal.TOO_BUSY
                await _refuse(request, error)
        services.meters.answered(services.clock.age_of(sent_at))
    except DISCORD_ERRORS as error:
        services.meters.answers_refused += 1
        log.warning("Table %d: an answer did not reach Discord (%s)", request.table_id, describe(error))
    except Exception:
        log.exception("Table %d: an interaction failed", request.table_id)
        with suppress(*DISCORD_ERRORS):
            await request.tell(apology(request.fmt.say))
    finally:
        deferral.cancel()


async def _refuse(request: Request, error: RefusedError) -> None:
    why, game = explain(error, request.fmt.say), None
    if request.table_id != NO_TABLE and request.table.private and request.reply.clicked_id is None:
        why += " " + request.fmt.say("If you meant this channel's table, press My hand on it first.")
    if request.table_id != NO_TABLE and request.table.seat_of(request.person) is not None:
        with suppress(RefusedError):
            game = await request.game()
    if game is not None and request.from_hand:
        await request.show_hand(game, f"⚠️ {why}")
        return
    # A stopped table that refuses a button for being stopped is still showing that button.
    if game is not None and error.reason in _STOPPED:
        await request.publisher.catch_up(request.reply, game)
    await request.show(notice(why))
