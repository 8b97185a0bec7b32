"""Requests for the leaderboard and a person's record."""

import discord

from bot.model.person import OWN_DM, Person
from bot.model.rankings import Leaderboard, Stats
from bot.model.refusal import Refusal, RefusedError
from bot.ui.components import Screen
from bot.ui.custom_ids import Action, Press
from bot.ui.leaderboard import leaderboard_screen
from bot.ui.stats import stats_screen
from cogs.posting import post
from cogs.request import Request


async def _board(request: Request, press: Press | None) -> Leaderboard:
    guild_id, records = request.interaction.guild_id, request.services.records
    if guild_id is None:
        raise RefusedError(Refusal.NO_LEADERBOARD_HERE)
    look_up = (
        records.season
        if press and press.action in (Action.SEASON, Action.SHARE_SEASON)
        else records.leaderboard
    )
    return await look_up(guild_id, request.person, press.number(0) if press else 1)


async def leaderboard(request: Request, press: Press | None = None) -> None:
    board = await _board(request, press)
    await request.reply.in_place(leaderboard_screen(board, request.fmt))


async def _stats_of(request: Request, person: Person) -> Stats | None:
    await request.services.coaching.catch_up(person)
    return await request.services.records.stats(request.location.scope, person, request.person)


async def stats(request: Request, user: discord.User | discord.Member) -> None:
    scope, person = request.location.scope, request.person_for(user)
    own = person.key == request.person.key
    if scope == OWN_DM and not own:
        raise RefusedError(Refusal.NOT_YOUR_RECORD)
    found = await _stats_of(request, person)
    await request.reply.private(
        stats_screen(person.name, found, request.fmt, shareable=own and scope != OWN_DM)
    )


async def share_stats(request: Request, press: Press) -> None:
    person = request.person
    found = await _stats_of(request, person)
    await _share(request, stats_screen(person.name, found, await request.public_formatter()))


async def share_leaderboard(request: Request, press: Press) -> None:
    board = await _board(request, press)
    await _share(request, leaderboard_screen(board, await request.public_formatter(), request.person.name))


async def _share(request: Request, screen: Screen) -> None:
    if not request.answers_are_private:
        await request.services.records.count_share(request.person, request.interaction.id)
    await post(request, screen)
