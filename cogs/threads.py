"""Opening a table in a thread: a slow game, or a live one whose channel is busy."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.model.game import Game
from bot.model.options import Options, Speed
from bot.model.pace import MINUTE
from bot.model.person import Location
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Trouble
from bot.publish.discord_time import time_of
from bot.publish.error_codes import DISCORD_ERRORS
from bot.publish.threads import make_thread, own_threads, tag_of, takes_threads
from bot.ui.notices import notice, slow_game_notice
from cogs.request import Request
from cogs.waiting import telling_if_slow

THREAD_KEPT_FOR_REMATCH = 10 * MINUTE
# Opens the request's table in a place, or gives the table that is already there.
Opener = Callable[[Location], Awaitable[Game]]


def require_threads(request: Request, otherwise: Refusal) -> discord.TextChannel:
    channel = request.interaction.channel
    if not takes_threads(channel) or not request.location.has_bot:
        raise RefusedError(otherwise)
    request.require_permissions("create_public_threads", "send_messages_in_threads")
    return channel


async def open_in_thread(request: Request, options: Options, opener: Opener) -> Game:
    slow, say = options.pace is Speed.SLOW, request.fmt.say
    channel = require_threads(request, Refusal.NO_SLOW_HERE if slow else Refusal.NO_THREAD_HERE)
    if not request.interaction.permissions.create_public_threads:
        raise RefusedError(Refusal.MAY_NOT_CREATE_THREADS)
    asked_by = request.reply.clicked_id or request.interaction.id
    waiting = say(
        "Discord is making me wait for a thread. That can take a few minutes, and the link will appear here."
    )
    async with telling_if_slow(request, waiting), request.services.threads.locks[asked_by]:
        game = await _open(request, channel, options, asked_by, opener)
        if not await request.publisher.post_now(game):
            await request.tables.take_report(game.table.id, Trouble.NEVER_SHOWN)
            raise RefusedError(Refusal.NOT_POSTED)
    # Others have to find a slow lobby, perhaps hours later.
    if slow and game.table.guests is None and game.match is None:
        with suppress(*DISCORD_ERRORS):
            await request.reply.public(
                slow_game_notice(game.table, request.publisher.formatter(game.table.language))
            )
            return game
    thread = f"<#{game.table.location.channel_id}>"
    await request.reply.in_place(notice(say("Your table is ready in {thread}.", thread=thread)))
    return game


async def _open(
    request: Request, channel: discord.TextChannel, options: Options, asked_by: int, opener: Opener
) -> Game:
    threads, slow = request.services.threads, options.pace is Speed.SLOW
    here, table_id = request.location, request.interaction.id

    async def open_in(thread_id: int) -> Game:
        threads.give(thread_id, asked_by)
        return await opener(Location(thread_id, here.guild_id, here.language))

    if asked_by in threads.given:
        return await open_in(threads.given[asked_by])
    await request.services.lobbies.admit_to_thread(request.person, here, options, table_id)
    for thread in () if slow else own_threads(channel):
        # Someone else may get there first.
        if await _is_free(request, thread.id) and (game := await open_in(thread.id)).table.id == table_id:
            return game
        threads.given.pop(asked_by, None)
    say = request.publisher.formatter(options.language or here.language).say
    name = f"{say('Crazy Eights')}, {say('slow game')} {tag_of(table_id)}" if slow else say("Crazy Eights")
    return await open_in(await make_thread(channel, name, lasting=slow))


async def _is_free(request: Request, thread_id: int) -> bool:
    since = request.services.clock.now() - THREAD_KEPT_FOR_REMATCH
    return time_of(thread_id) < since and await request.services.finder.is_idle(
        thread_id, request.person, since
    )
