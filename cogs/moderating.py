"""Requests by moderators and managers. Each act is confirmed first, logged, and announced with who did it."""

from contextlib import suppress

import discord

from bot.model.moderation import Act, Deed
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.server import Server
from bot.model.typed_replace import replace
from bot.publish.discord_time import time_of
from bot.publish.error_codes import DISCORD_ERRORS
from bot.publish.permissions import MODERATING, holds_server_wide
from bot.ui import moderation as screens
from bot.ui.custom_ids import Press
from bot.ui.notices import notice
from cogs.ending import think_again
from cogs.request import Request
from cogs.waiting import telling_if_slow

ACTS_SHOWN = 10


def _server_id(request: Request, *, managing: bool = False) -> int:
    guild_id = request.interaction.guild_id
    if guild_id is None or not (
        request.manager if managing else holds_server_wide(request.interaction, MODERATING)
    ):
        raise RefusedError(Refusal.MANAGERS_ONLY if managing else Refusal.MODERATORS_ONLY)
    return guild_id


async def look_up(request: Request, user: discord.User | None) -> None:
    await _show(request, request.person_for(user) if user else None)


async def show(request: Request, press: Press) -> None:
    await _show(request, next(iter(request.picked_people()), None))


async def _show(request: Request, person: Person | None) -> None:
    services, scope = request.services, _server_id(request)
    if person is not None:
        screen = screens.dossier_screen(await services.moderating.dossier(scope, person), request.fmt)
    else:
        acts, server = await services.stores.moderation.latest_acts(scope, ACTS_SHOWN), await request.server()
        screen = screens.moderation_screen(acts, server.channels, request.fmt, manager=request.manager)
    await request.reply.in_place(screen)


async def _act(
    request: Request, deed: Deed, about: Person | None = None, channel_id: int | None = None
) -> Act:
    services, by = request.services, request.person
    act = Act(
        id=request.interaction.id,
        scope=request.location.scope,
        at=services.clock.now(),
        deed=deed,
        by=by,
        about=about,
        channel_id=channel_id,
    )
    await services.moderating.count(act, by)
    return act


async def _announce(request: Request, act: Act) -> None:
    """The log has it even if the channel cannot be told."""
    await request.reply.in_place(notice(screens.act_text(act, request.fmt)))
    if not request.answers_are_private:
        with suppress(*DISCORD_ERRORS):
            await request.reply.public(notice(screens.act_text(act, await request.public_formatter())))


async def _named(request: Request, scope: int, user_id: int) -> Person:
    return await request.services.stores.moderation.named(scope, request.person_with(user_id))


async def bar(request: Request, press: Press) -> None:
    moderating, scope, by = request.services.moderating, _server_id(request), request.person
    person, barring = await _named(request, scope, press.number(0)), bool(press.number(1))
    if person.key == by.key:
        raise RefusedError(Refusal.NOT_ON_YOURSELF)
    rivals = barring and await moderating.are_rivals(scope, by, person)
    if press.confirmed_stage != rivals:
        entry = barring and await moderating.costs_an_entry(scope, by, person)
        question = screens.bar_question(
            person, request.fmt, barring=barring, rivals=rivals, costs_entry=entry
        )
        return await request.show(question, in_place=True)
    act = await _act(request, Deed.BAR if barring else Deed.LIFT_BAR, person)
    if not await moderating.set_barred(act, by, person):
        return await think_again(request, press)
    return await _announce(request, act)


async def void(request: Request, press: Press) -> None:
    moderating, scope = request.services.moderating, _server_id(request)
    person = request.person_with(press.number(0))
    match = await moderating.voidable(scope, press.number(1), request.person)
    if await moderating.may_have_played(match, time_of(match.table_id), request.person):
        return await request.tell(
            request.fmt.say(
                "You have been forgotten, so I cannot tell whether you played in that match. Ask another moderator."
            )
        )
    if press.confirmed_stage is None:
        return await request.show(screens.void_question(person, match, request.fmt), in_place=True)
    # They may have been forgotten since the question, and must not be stored again.
    about = next((each for each, _ in match.changes if each.key == person.key), None)
    act = await _act(request, Deed.VOID, about)
    await moderating.void(act, match)
    return await _announce(request, act)


async def erase(request: Request, press: Press) -> None:
    _server_id(request, managing=True)
    if press.confirmed_stage is None:
        return await request.show(screens.erase_question(request.fmt), in_place=True)
    act = await _act(request, Deed.ERASE)
    async with telling_if_slow(
        request, request.fmt.say("Erasing the records. I will tell you when it is done.")
    ):
        await request.services.moderating.erase(act)
    return await _announce(request, act)


async def confine(request: Request, press: Press) -> None:
    _server_id(request, managing=True)
    channel_id, before, agreed = press.number(0), await request.server(), press.confirmed_stage
    allowed = channel_id not in before.channels if agreed is None else bool(agreed)

    def change(server: Server) -> Server:
        if channel_id == screens.EVERY_CHANNEL:
            return replace(server, channels=())
        return server.with_channel(channel_id, allowed=allowed)

    after = change(before).channels
    if agreed is None:
        return await request.show(screens.confine_question(channel_id, after, request.fmt), in_place=True)
    if {*after} == {*before.channels}:
        return await think_again(request, press)
    deed = Deed.ALLOW_EVERYWHERE if not after else Deed.ALLOW_CHANNEL if allowed else Deed.DROP_CHANNEL
    act = await _act(request, deed, channel_id=channel_id)
    await request.change_server(change, act)
    return await _announce(request, act)
