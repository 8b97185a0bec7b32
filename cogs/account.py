"""Requests about a person or a server, and no one table."""

from bot.model.options import parse_choice
from bot.model.refusal import Refusal, RefusedError
from bot.ui.custom_ids import Press
from bot.ui.notices import forget_question, notice
from bot.ui.options import defaults_screen
from cogs.request import Request


async def show_defaults(request: Request) -> None:
    options = await request.hall.defaults(_managed_server(request))
    await request.reply.private(defaults_screen(options, request.fmt))


async def choose_default(request: Request, press: Press) -> None:
    options = await request.hall.set_defaults(
        _managed_server(request), parse_choice(press.text(0), press.text(1))
    )
    await request.reply.in_place(defaults_screen(options, request.fmt))


def _managed_server(request: Request) -> int:
    interaction = request.interaction
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise RefusedError(Refusal.NOT_MANAGER)
    return interaction.guild_id


async def ask_to_forget(request: Request) -> None:
    await request.reply.private(forget_question(request.fmt))


async def forget(request: Request, press: Press) -> None:
    await request.services.housekeeping.forget(request.person.id)
    await request.reply.in_place(
        notice(request.fmt.say("Done. This bot no longer stores anything about you."))
    )


async def keep(request: Request, press: Press) -> None:
    await request.reply.in_place(notice(request.fmt.say("Nothing was erased.")))
