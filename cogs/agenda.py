"""The request for the list of a person's tables."""

from bot.ui.agenda import agenda_screen
from bot.ui.custom_ids import Press
from cogs.request import Request


async def show(request: Request, press: Press | None = None) -> None:
    services, person = request.services, request.person
    agenda = await services.finder.agenda(person, request.location.scope, press.number(0) if press else 1)
    off = await services.challenges.are_off(person)
    await request.reply.in_place(agenda_screen(agenda, request.fmt, challenges_off=off))
