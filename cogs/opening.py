"""Requests that open a table."""

import discord

from bot.model.options import TYPED_OPTIONS, Options, chosen, parse_choice
from bot.model.person import Location
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Trouble
from bot.ui.custom_ids import Press
from bot.ui.notices import busy_screen, notice, solo_offer
from cogs.request import Request

_NOT_TYPED = "-"


async def _options(request: Request, typed: dict[str, str]) -> Options:
    choices = [parse_choice(name, text) for name, text in typed.items() if text != _NOT_TYPED]
    return chosen(await request.defaults(), *choices)


def _packed(typed: dict[str, str]) -> str:
    """What was typed after `/crazy8 start`, for a button that starts the table some other way."""
    return ",".join(typed.get(name, _NOT_TYPED) for name in TYPED_OPTIONS)


def _unpacked(press: Press) -> dict[str, str]:
    return dict(zip(TYPED_OPTIONS, press.text(0).split(","), strict=False))


async def start(request: Request, typed: dict[str, str]) -> None:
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
        return
    threads = isinstance(interaction.channel, discord.TextChannel) and request.location.has_bot
    wanted = _packed(typed) if threads and interaction.permissions.create_public_threads else None
    request.publisher.bring_down(request.reply, game)
    await request.reply.private(busy_screen(game.table, game.public, request.person, wanted, request.fmt))


async def start_solo(request: Request, press: Press) -> None:
    options, lobbies = await _options(request, _unpacked(press)), request.services.lobbies
    await request.show_hand(
        await lobbies.open(request.interaction.id, request.location, request.person, options, private=True)
    )


async def start_in_thread(request: Request, press: Press) -> None:
    options, interaction, here = (
        await _options(request, _unpacked(press)),
        request.interaction,
        request.location,
    )
    lobbies, threads, button = (
        request.services.lobbies,
        request.services.threads,
        request.reply.clicked_id or 0,
    )
    if not isinstance(interaction.channel, discord.TextChannel):
        raise RefusedError(Refusal.NO_THREAD_HERE)
    if not interaction.permissions.create_public_threads:
        raise RefusedError(Refusal.MAY_NOT_CREATE_THREADS)
    request.require_permissions("create_public_threads", "send_messages_in_threads")
    async with threads.locks[button]:
        if (thread_id := threads.made.get(button)) is None:
            await lobbies.admit_to_thread(request.person, here, interaction.id)
            name = request.publisher.formatter(here.language).say("Crazy Eights")
            thread_id = await threads.make(interaction.channel, name, button)
        there = Location(thread_id, here.guild_id, here.language)
        game = await lobbies.open(interaction.id, there, request.person, options)
        if not await request.publisher.post_now(game):
            await request.tables.take_report(game.table.id, Trouble.NEVER_SHOWN)
            raise RefusedError(Refusal.NOT_POSTED)
    await request.reply.in_place(
        notice(request.fmt.say("Your table is ready in {thread}.", thread=f"<#{thread_id}>"))
    )


async def rematch(request: Request, press: Press) -> None:
    request.require_permissions()
    lobbies = request.services.lobbies
    await request.show_hand(
        await lobbies.rematch(request.interaction.id, request.location, request.person, request.table)
    )


async def play_on(request: Request, press: Press) -> None:
    request.require_permissions()
    lobbies, settled = request.services.lobbies, await request.game()
    await request.show_hand(
        await lobbies.play_on(request.interaction.id, request.location, request.person, settled)
    )
