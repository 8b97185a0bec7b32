"""Requests that make or answer a challenge."""

from functools import partial

import discord

from bot.model.game import Game
from bot.model.options import Level, Speed
from bot.model.person import OWN_DM, Location
from bot.model.refusal import Refusal, RefusedError
from bot.model.reports import Trouble
from bot.model.transitions import challenging
from bot.model.typed_replace import replace
from bot.publish.threads import takes_threads
from bot.ui.buttons import switch_challenges
from bot.ui.components import row
from bot.ui.custom_ids import Press
from bot.ui.notices import notice
from bot.ui.refusals import explain
from cogs.opening import require_room_for_a_table, typed_options
from cogs.request import Request
from cogs.threads import open_in_thread
from engine.rules import MIN_SEATS


async def challenge(request: Request, user: discord.User | discord.Member, typed: dict[str, str]) -> None:
    services, interaction, here = request.services, request.interaction, request.location
    own_user = interaction.client.user
    rival = None if own_user is not None and user.id == own_user.id else request.person_for(user)
    # A typed id can name anyone on Discord.
    absent = here.scope == OWN_DM or (here.guild_id is not None and not isinstance(user, discord.Member))
    if rival is not None and (user.bot or rival.key == request.person.key or absent):
        raise RefusedError(Refusal.NOBODY_TO_CHALLENGE)
    options = replace(await typed_options(request, typed), seats=MIN_SEATS)
    options = options if rival else replace(options, ai=Level.EXPERT)
    await require_room_for_a_table(request)
    request.require_permissions()
    if request.answers_are_private:
        raise RefusedError(Refusal.CHALLENGE_UNSEEN)

    async def open_in(there: Location) -> Game:
        opening = partial(services.lobbies.challenge, interaction.id, there, request.person, options, rival)
        if rival is None:
            return await opening()
        async with services.challenges.counting(interaction.id, here.scope, request.person, rival) as count:
            return await opening(count)

    if rival is not None:
        # Before a thread is made for it.
        await services.challenges.require_allowed(here.scope, request.person, rival)
    if options.pace is Speed.LIVE:
        game = await services.lobbies.live_in(request.channel_id) or await open_in(here)
        if game.table.id == interaction.id:
            await _show_here(request, game)
            return
        if not takes_threads(interaction.channel) or not here.has_bot:
            raise RefusedError(Refusal.CHANNEL_BUSY)
    await open_in_thread(request, options, open_in)


async def _show_here(request: Request, game: Game) -> None:
    await request.publisher.show_table(request.reply, game)
    if game.match is not None:
        await request.show_hand(game)
    elif request.answers_are_private:
        # Discord may hide a post even where the permissions did not foretell it.
        await request.tables.take_report(game.table.id, Trouble.NEVER_SHOWN)
        raise RefusedError(Refusal.CHALLENGE_UNSEEN)


async def accept(request: Request, press: Press) -> None:
    services, table = request.services, request.table
    if table.seat_of(request.person) is None or table.challenged is not None:
        challenging.require_challenged(table, request.person)
    uncount = None if table.challenged is None else partial(services.challenges.uncount, table)
    try:
        game = await services.lobbies.accept(
            table, request.location, request.person, press.number(0), uncount
        )
    except RefusedError as error:
        if error.reason is not Refusal.CHALLENGE_CHANGED:
            raise
        return await request.show_hand(await request.game(), f"⚠️ {explain(error, request.fmt.say)}")
    return await request.show_hand(game)


async def decline(request: Request, press: Press) -> None:
    await request.show_hand(
        await request.change(lambda game, now: challenging.decline(game, request.person, now))
    )


async def switch(request: Request, press: Press) -> None:
    on, say = bool(press.number(0)), request.fmt.say
    await request.services.challenges.turn(request.person, on=on)
    told = (
        say("People can challenge you again.")
        if on
        else say("Nobody can challenge you now, in any server. `/crazy8 games` has the switch.")
    )
    await request.reply.in_place((*notice(told), row(switch_challenges(request.fmt, on=not on))))
