"""Requests about a person or a server, and no one table."""

from bot.model.options import OPTIONS, Subject, chosen, parse_choice
from bot.model.refusal import Refusal, RefusedError
from bot.ui.custom_ids import Press
from bot.ui.notices import notice
from bot.ui.options import FIRST_PAGE, defaults_screen
from bot.ui.questions import forget_question
from cogs.request import Request


async def show_defaults(request: Request, press: Press | None = None) -> None:
    _managed_server(request)
    page = FIRST_PAGE if press is None else press.member(0, Subject)
    await request.reply.in_place(defaults_screen(await request.defaults(), page, request.fmt))


async def choose_default(request: Request, press: Press) -> None:
    guild_id, choice = _managed_server(request), parse_choice(press.text(0), press.text(1))
    options = await request.services.stores.servers.change_defaults(
        guild_id,
        lambda options: chosen(options, choice),
        has_bot=request.interaction.client.get_guild(guild_id) is not None,
    )
    await request.reply.in_place(defaults_screen(options, OPTIONS[choice.name].subject, request.fmt))


def _managed_server(request: Request) -> int:
    interaction = request.interaction
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise RefusedError(Refusal.NOT_MANAGER)
    return interaction.guild_id


async def forget(request: Request, press: Press | None = None) -> None:
    housekeeping = request.services.housekeeping
    rated = await housekeeping.rated_matches_of(request.person)
    if press is None or len(rated) > (press.number(0) if press.arguments else 0):
        await request.reply.in_place(forget_question(rated, request.fmt))
        return
    await housekeeping.forget(request.person)
    say, days = request.fmt.say, request.services.settings.backup_days
    done = say.plural(
        "Done. This bot no longer stores anything about you, except in backups that expire within {count} day.",
        "Done. This bot no longer stores anything about you, except in backups that expire within {count} days.",
        days,
    )
    await request.reply.in_place(
        notice(done if days else say("Done. This bot no longer stores anything about you."))
    )


async def keep(request: Request, press: Press) -> None:
    await request.reply.in_place(notice(request.fmt.say("Nothing was erased.")))
