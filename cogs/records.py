"""Requests for the leaderboard, a person's record and the daily deal."""

import discord

from bot.model.daily import DailySummary
from bot.model.person import OWN_DM
from bot.model.refusal import Refusal, RefusedError
from bot.publish.error_codes import DISCORD_ERRORS
from bot.ui.custom_ids import Press
from bot.ui.daily import share_screen
from bot.ui.records import leaderboard_screen, stats_screen
from cogs.request import Request


async def leaderboard(request: Request, press: Press | None = None) -> None:
    guild_id = request.interaction.guild_id
    if guild_id is None:
        raise RefusedError(Refusal.NO_LEADERBOARD_HERE)
    board = await request.services.records.leaderboard(
        guild_id, request.person, press.number(0) if press else 1
    )
    await request.reply.in_place(leaderboard_screen(board, request.fmt))


async def stats(request: Request, user: discord.User | discord.Member) -> None:
    scope, person = request.location.scope, request.person_for(user)
    if scope == OWN_DM and person.key != request.person.key:
        raise RefusedError(Refusal.NOT_YOUR_RECORD)
    found = await request.services.records.stats(scope, person, request.person)
    await request.reply.private(stats_screen(person.name, found, request.fmt))


async def daily(request: Request) -> None:
    dailies = request.services.dailies
    await request.show_hand(await dailies.today(request.interaction.id, request.location, request.person))


async def share(request: Request, press: Press) -> None:
    async def post(summary: DailySummary) -> None:
        if request.answers_are_private:
            raise RefusedError(Refusal.NOT_POSTED)
        fmt = request.publisher.formatter(request.location.language)
        try:
            await request.reply.public(share_screen(request.person.name, summary, fmt))
        except DISCORD_ERRORS:
            raise RefusedError(Refusal.NOT_POSTED) from None

    await request.services.dailies.share(request.table_id, request.person, post)
