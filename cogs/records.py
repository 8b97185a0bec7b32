"""Requests for the leaderboard, a person's record and the daily deal."""

import discord

from bot.model.career import NO_SERVER
from bot.model.refusal import Refusal, RefusedError
from bot.service import dailies
from bot.ui.custom_ids import Press
from bot.ui.daily import share_screen
from bot.ui.records import leaderboard_screen, stats_screen
from cogs.request import Request


async def leaderboard(request: Request, press: Press | None = None) -> None:
    guild_id = request.interaction.guild_id
    if guild_id is None:
        raise RefusedError(Refusal.NO_LEADERBOARD_HERE)
    board = await request.services.records.leaderboard(
        guild_id, request.person.id, press.number(0) if press else 1
    )
    await request.reply.in_place(leaderboard_screen(board, request.fmt))


async def stats(request: Request, player: discord.User | discord.Member) -> None:
    guild_id = request.interaction.guild_id or NO_SERVER
    found = await request.services.records.stats(guild_id, player.id, request.person.id)
    await request.reply.private(stats_screen(player.display_name, found, request.fmt))


async def daily(request: Request) -> None:
    person, place = request.person, request.place
    newcomer = await request.hall.is_newcomer(person)
    await request.show_hand(
        await request.services.dailies.today(request.interaction.id, place, person, newcomer=newcomer)
    )


async def share(request: Request, press: Press) -> None:
    summary = await request.services.dailies.summary(await request.act(dailies.share))
    await request.reply.public(
        share_screen(request.person.name, summary, request.publisher.formatter(request.place.language))
    )
