"""Requests that open a table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.model.game import Game
from bot.model.options import TYPED_OPTIONS, Options, chosen, for_rematch, parse_choice
from bot.model.pace import MINUTE
from bot.model.person import Location
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Trouble
from bot.model.rule_sets import find_rule_set
from bot.publish.discord_time import time_of
from bot.publish.error_codes import DISCORD_ERRORS
from bot.publish.threads import make_thread, own_threads, takes_threads
from bot.ui.custom_ids import Press
from bot.ui.notices import busy_screen, notice, solo_offer
from cogs.request import Request

_NOT_TYPED = "-"
SLOW = 2
THREAD_KEPT_FOR_REMATCH = 10 * MINUTE


async def _options(request: Request, typed: dict[str, str]) -> Options:
    server = await request.server()
    choices = [parse_choice(name, text, server.sets) for name, text in typed.items() if text != _NOT_TYPED]
    return chosen(server.defaults, *choices)


def _packed(typed: dict[str, str]) -> str:
    """What was typed after `/crazy8 start`, for a button that starts the table some other way."""
    return ",".join(typed.get(name, _NOT_TYPED) for name in TYPED_OPTIONS)


def _unpacked(press: Press) -> dict[str, str]:
    return dict(zip(TYPED_OPTIONS, press.text(0).split(","), strict=False))


async def start(request: Request, typed: dict[str, str]) -> None:
    if "rules" in typed:
        found = find_rule_set(typed["rules"], (await request.server()).sets, request.fmt.say)
        typed = typed | {"rules": found if isinstance(found, str) else found.key}
    options, lobbies, interaction = (
        await _options(request, typed),
        request.services.lobbies,
        request.interaction,
    )
    request.require_permissions()
    if request.answers_are_private:
        await request.reply.private(solo_offer(_packed(typed), request.fmt))
        return
    game = await lobbies.live_in(request.channel_id) or await lobbies.open(
        interaction.id, request.location, request.person, options
    )
    if game.table.id == interaction.id:
        await request.publisher.show_table(request.reply, game)
        # Discord may hide a post even where the permissions did not foretell it.
        if request.answers_are_private:
            await request.tables.take_report(game.table.id, Trouble.NEVER_SHOWN)
            await request.reply.private(solo_offer(_packed(typed), request.fmt))
        return
    threads = takes_threads(interaction.channel) and request.location.has_bot
    wanted = _packed(typed) if threads and interaction.permissions.create_public_threads else None
    request.publisher.bring_down(request.reply, game)
    await request.reply.private(busy_screen(game.table, game.public, request.person, wanted, request.fmt))


async def start_solo(request: Request, press: Press) -> None:
    options, lobbies = await _options(request, _unpacked(press)), request.services.lobbies
    await request.show_hand(
        await lobbies.open(request.interaction.id, request.location, request.person, options, private=True)
    )


async def start_in_thread(request: Request, press: Press) -> None:
    options, channel = await _options(request, _unpacked(press)), request.interaction.channel
    if not takes_threads(channel) or not request.location.has_bot:
        raise RefusedError(Refusal.NO_THREAD_HERE)
    if not request.interaction.permissions.create_public_threads:
        raise RefusedError(Refusal.MAY_NOT_CREATE_THREADS)
    request.require_permissions("create_public_threads", "send_messages_in_threads")
    say, button = request.fmt.say, request.reply.clicked_id or 0
    waiting = say(
        "Discord is making me wait for a thread. That can take a few minutes, and the link will appear here."
    )
    async with _telling_if_slow(request, waiting), request.services.threads.locks[button]:
        game = await _open_in_thread(request, channel, options, button)
        if not await request.publisher.post_now(game):
            await request.tables.take_report(game.table.id, Trouble.NEVER_SHOWN)
            raise RefusedError(Refusal.NOT_POSTED)
    thread = f"<#{game.table.location.channel_id}>"
    await request.reply.in_place(notice(say("Your table is ready in {thread}.", thread=thread)))


async def _open_in_thread(
    request: Request, channel: discord.TextChannel, options: Options, button: int
) -> Game:
    lobbies, threads = request.services.lobbies, request.services.threads
    here, table_id = request.location, request.interaction.id

    async def open_in(thread_id: int) -> Game:
        threads.give(thread_id, button)
        there = Location(thread_id, here.guild_id, here.language)
        return await lobbies.open(table_id, there, request.person, options)

    if button in threads.given:
        return await open_in(threads.given[button])
    await lobbies.admit_to_thread(request.person, here, table_id)
    for thread in own_threads(channel):
        # Someone else may get there first.
        if await _is_free(request, thread.id) and (game := await open_in(thread.id)).table.id == table_id:
            return game
        threads.given.pop(button, None)
    name = request.publisher.formatter(options.language or here.language).say("Crazy Eights")
    return await open_in(await make_thread(channel, name))


async def _is_free(request: Request, thread_id: int) -> bool:
    search = request.services.stores.search
    if await search.unfinished_in_channel(thread_id):
        return False
    active_at = [at for _, _, at in await search.newest_in(thread_id, request.person)]
    return request.services.clock.now() - max([time_of(thread_id), *active_at]) > THREAD_KEPT_FOR_REMATCH


@asynccontextmanager
async def _telling_if_slow(request: Request, text: str) -> AsyncIterator[None]:
    """Show a private notice for as long as something takes more than a moment."""
    done = asyncio.Event()

    async def tell() -> None:
        with suppress(*DISCORD_ERRORS):
            # The click's token is to edit the clicked message later, so the notice must be a follow-up.
            await request.reply.defer()
            told = await request.reply.private(notice(text))
            await done.wait()
            await told.delete()

    timer = request.services.background.later(SLOW, tell)
    try:
        yield
    finally:
        timer.cancel()
        done.set()


async def rematch(request: Request, press: Press) -> None:
    request.require_permissions()
    lobbies, old = request.services.lobbies, request.table
    with_others = (
        not old.private and len(list(old.players)) > 1 and old.seat_ever_of(request.person) is not None
    )
    if with_others and request.answers_are_private and await lobbies.live_in(request.channel_id) is None:
        await request.tell(
            request.fmt.say(
                "Nobody else could see a table that you open here, because you lack **Use External Apps**. "
                "Ask another player to press Rematch, then press it again."
            )
        )
        return
    options = for_rematch(old.options, await request.defaults())
    await request.show_hand(
        await lobbies.rematch(request.interaction.id, request.location, request.person, old, options)
    )


async def play_on(request: Request, press: Press) -> None:
    request.require_permissions()
    lobbies, settled = request.services.lobbies, await request.game()
    await request.show_hand(
        await lobbies.play_on(request.interaction.id, request.location, request.person, settled)
    )
