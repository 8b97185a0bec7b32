"""Requests that open, fill, set up and stop a table."""

import discord

from bot.model.game import Game
from bot.model.options import Options, changed, parse_choice, terms_of
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Place, Status
from bot.service import play, seating
from bot.ui.components import lines
from bot.ui.custom_ids import Press
from bot.ui.notices import MOST_CHOICES, busy_screen, notice, parked_choice, solo_offer
from bot.ui.options import options_screen
from bot.ui.rules import rules_screen
from bot.ui.table import stopped_screen
from cogs import playing
from cogs.request import Request
from engine.view import public_view

START_OPTIONS = ("rules", "seats", "length", "power_cards", "ai")
_NOT_TYPED = "-"


async def _options(request: Request, typed: dict[str, str]) -> Options:
    choices = {name: parse_choice(name, text)[name] for name, text in typed.items() if text != _NOT_TYPED}
    return changed(await request.hall.defaults(request.interaction.guild_id), **choices)


def _packed(typed: dict[str, str]) -> str:
    """What was typed after `/crazy8 start`, for a button that starts the table some other way."""
    return ",".join(typed.get(name, _NOT_TYPED) for name in START_OPTIONS)


def _unpacked(press: Press) -> dict[str, str]:
    return dict(zip(START_OPTIONS, press.text(0).split(","), strict=False))


async def start(request: Request, typed: dict[str, str]) -> None:
    options, hall = await _options(request, typed), request.hall
    request.require_permissions()
    if request.answers_are_private:
        await request.reply.private(solo_offer(_packed(typed), request.fmt))
        return
    game = await hall.live_in(request.channel_id) or await hall.open(
        request.interaction.id, request.place, request.person, options
    )
    if game.table.id == request.interaction.id:
        await request.publisher.show_table(request.reply, game)
        return
    threads = isinstance(request.interaction.channel, discord.TextChannel) and request.place.has_bot
    request.publisher.bring_down(request.reply, game)
    await request.reply.private(
        busy_screen(game.table, request.person.id, _packed(typed) if threads else None, request.fmt)
    )


async def start_solo(request: Request, press: Press) -> None:
    options = await _options(request, _unpacked(press))
    await request.show_hand(
        await request.hall.open(request.interaction.id, request.place, request.person, options, private=True)
    )


async def start_in_thread(request: Request, press: Press) -> None:
    options = await _options(request, _unpacked(press))
    channel, here, say = request.interaction.channel, request.place, request.fmt.say
    if not isinstance(channel, discord.TextChannel):
        raise RefusedError(Refusal.NO_THREAD_HERE)
    request.require_permissions("create_public_threads", "send_messages_in_threads")
    await request.hall.check_room(here)
    await request.hall.admit(request.person)
    name = request.publisher.formatter(here.language).say("Crazy Eights")
    try:
        thread = await channel.create_thread(name=name, type=discord.ChannelType.public_thread)
    except discord.HTTPException:
        raise RefusedError(Refusal.NO_THREAD_HERE) from None
    place = Place(thread.id, here.guild_id, here.language)
    await request.hall.open(request.interaction.id, place, request.person, options)
    await request.reply.in_place(notice(say("Your table is ready in {thread}.", thread=thread.mention)))


async def join(request: Request, press: Press) -> None:
    await request.show_hand(await request.hall.join(request.game, request.person))


async def deal(request: Request, press: Press) -> None:
    seen, user_id, tables = press.number(0), request.person.id, request.tables
    await request.show_hand(
        await request.act(lambda game: play.deal(game, user_id, seen, tables.now(), tables.chance))
    )


async def rematch(request: Request, press: Press) -> None:
    request.require_permissions()
    await request.show_hand(
        await request.hall.rematch(request.interaction.id, request.place, request.person, request.game.table)
    )


async def leave(request: Request, press: Press | None = None) -> None:
    game = await request.tables.change(request.table_id, lambda game: seating.leave(game, request.person.id))
    await request.show_hand(game)


async def end(request: Request) -> None:
    granted = request.interaction.permissions
    moderator = (
        granted.manage_messages or granted.manage_channels or granted.manage_guild or granted.moderate_members
    )
    game = await request.tables.change(
        request.table_id, lambda game: seating.end_by(game, request.person.id, moderator=moderator)
    )
    if game.table.status is Status.ENDED:
        await request.reply.private(stopped_screen(game.table, game.public, request.fmt))
    else:
        await request.tell(
            request.fmt.say(
                "Only the host or a moderator can end this table. "
                "You have agreed to end it unrated, until the next deal."
            )
        )


async def resume(request: Request) -> None:
    hall, user_id = request.hall, request.person.id
    live = await hall.live_in(request.channel_id, user_id)
    seated = live is not None and live.table.seat_of(user_id) is not None
    found = [live] if live and seated else await hall.parked_here(user_id, request.channel_id, MOST_CHOICES)
    if not found:
        return await _point_to_parked(request)
    if live and not seated:
        raise RefusedError(Refusal.CHANNEL_BUSY)
    if len(found) == 1:
        return await _unpark(request, found[0])
    await request.reply.private(
        parked_choice([(game.table, public_view(game.dealt)) for game in found], request.fmt)
    )


async def unpark_chosen(request: Request, press: Press) -> None:
    await _unpark(request, await request.table(press.number(0)))


async def _unpark(request: Request, game: Game) -> None:
    request.table_id = game.table.id
    await playing.resume(request)


async def _point_to_parked(request: Request) -> None:
    channels = await request.hall.channels_with_parked(request.person.id, request.interaction.guild_id)
    elsewhere = [f"<#{channel}>" for channel in channels if channel != request.channel_id][:MOST_CHOICES]
    if not elsewhere:
        raise RefusedError(Refusal.NOTHING_TO_RESUME)
    say = request.fmt.say
    await request.tell(
        say(
            "Your parked tables are in {channels}. Use `/crazy8 resume` there.",
            channels=say.listing(elsewhere),
        )
    )


async def rules(request: Request, press: Press | None = None) -> None:
    say, settings = request.fmt.say, request.services.settings
    game = request.game if press else await request.hall.live_in(request.channel_id, request.person.id)
    options = game.table.options if game else await request.hall.defaults(request.interaction.guild_id)
    footer = lines(
        None
        if game
        else say("`/crazy8 start` opens a table. `/hint` suggests a move, and `/score` keeps count."),
        settings.privacy_url and say("Privacy policy: {url}", url=f"<{settings.privacy_url}>"),
        settings.support_url and say("Report a problem: {url}", url=f"<{settings.support_url}>"),
    )
    terms = terms_of(options, len(game.table.seats) if game else 0)
    await request.show(rules_screen(options, terms, request.fmt, footer), game)


async def show_options(request: Request, press: Press) -> None:
    game = request.game
    seating.require_host(game.table, request.person.id)
    await request.show(options_screen(game.table, request.fmt), game)


async def choose_option(request: Request, press: Press) -> None:
    choice = parse_choice(press.text(0), press.text(1))
    await _show_again(
        request, await request.act(lambda game: seating.choose(game, request.person.id, choice))
    )


async def remove_player(request: Request, press: Press) -> None:
    user_id = press.number(0)
    await _show_again(
        request, await request.act(lambda game: seating.remove(game, request.person.id, user_id))
    )


async def close_table(request: Request, press: Press) -> None:
    closed = bool(press.number(0))
    await _show_again(
        request, await request.act(lambda game: seating.set_closed(game, request.person.id, closed=closed))
    )


async def _show_again(request: Request, game: Game) -> None:
    await request.reply.in_place(options_screen(game.table, request.fmt))
