"""Requests that open a table."""

import discord

from bot.model.choosing import chosen, for_rematch, parse_choice
from bot.model.options import TYPED_OPTIONS, Options, Speed
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Trouble
from bot.model.rule_sets import find_rule_set
from bot.publish.threads import takes_threads
from bot.ui.custom_ids import Press
from bot.ui.notices import busy_screen, solo_offer
from cogs.request import Request
from cogs.threads import Opener, open_in_thread

_NOT_TYPED = "-"


async def _options(request: Request, typed: dict[str, str]) -> Options:
    server = await request.server()
    choices = [parse_choice(name, text, server.sets) for name, text in typed.items() if text != _NOT_TYPED]
    return chosen(server.defaults, *choices)


def _packed(typed: dict[str, str]) -> str:
    """What was typed after `/crazy8 start`, for a button that starts the table some other way."""
    return ",".join(typed.get(name, _NOT_TYPED) for name in TYPED_OPTIONS)


def _unpacked(press: Press) -> dict[str, str]:
    return dict(zip(TYPED_OPTIONS, press.text(0).split(","), strict=False))


async def _with_rule_set_key(request: Request, typed: dict[str, str]) -> dict[str, str]:
    if "rules" not in typed:
        return typed
    found = find_rule_set(typed["rules"], (await request.server()).sets, request.fmt.say)
    return typed | {"rules": found if isinstance(found, str) else found.key}


async def typed_options(request: Request, typed: dict[str, str]) -> Options:
    return await _options(request, await _with_rule_set_key(request, typed))


async def require_room_for_a_table(request: Request) -> None:
    """By the server's choice of channels, and outside a tournament's threads."""
    channel, guild_id = request.interaction.channel, request.interaction.guild_id
    if guild_id is None:
        return
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    (await request.server()).require_open(request.channel_id, parent_id)
    tournament = parent_id and await request.services.tournaments.in_channel(parent_id)
    if tournament and request.channel_id in tournament.threads:
        raise RefusedError(Refusal.TOURNAMENT_THREAD)


async def start(request: Request, typed: dict[str, str]) -> None:
    typed = await _with_rule_set_key(request, typed)
    options, lobbies, interaction = (
        await _options(request, typed),
        request.services.lobbies,
        request.interaction,
    )
    await require_room_for_a_table(request)
    if options.pace is Speed.SLOW:
        await open_in_thread(request, options, _opener(request, options))
        return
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
    options = await _options(request, _unpacked(press))
    await require_room_for_a_table(request)
    await open_in_thread(request, options, _opener(request, options))


def _opener(request: Request, options: Options) -> Opener:
    return lambda there: request.services.lobbies.open(request.interaction.id, there, request.person, options)


async def _may_open_again(request: Request) -> bool:
    """Only a press in the table's own channel shows that they, and new tables, are still allowed there."""
    # A private table has no message to press it on, and nobody else sees it.
    if request.table.private:
        request.require_permissions()
        return True
    if (there := request.location.channel_id) != request.channel_id:
        await request.tell(request.fmt.say("Press it on the table in {channel}.", channel=f"<#{there}>"))
        return False
    request.require_permissions()
    await require_room_for_a_table(request)
    return True


async def rematch(request: Request, press: Press) -> None:
    if not await _may_open_again(request):
        return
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
    if not await _may_open_again(request):
        return
    lobbies, settled = request.services.lobbies, await request.game()
    await request.show_hand(
        await lobbies.play_on(request.interaction.id, request.location, request.person, settled)
    )
