"""Requests about a server's default options."""

from bot.model.choosing import chosen, page_of, parse_menu_choice
from bot.model.option import Subject
from bot.model.server import Server
from bot.model.typed_replace import replace
from bot.ui.custom_ids import Press
from bot.ui.options import FIRST_PAGE, defaults_screen
from cogs.request import Request


async def show(request: Request, press: Press | None = None) -> None:
    server = await request.managed_server()
    page = FIRST_PAGE if press is None else press.member(0, Subject)
    await request.reply.in_place(
        defaults_screen(server, page, request.fmt, press.optional(2) if press else None)
    )


async def choose(request: Request, press: Press) -> None:
    name, text = press.text(0), press.text(1)

    def change(server: Server) -> Server:
        return replace(server, defaults=chosen(server.defaults, parse_menu_choice(name, text, server.sets)))

    server = await request.change_server(change)
    await request.reply.in_place(defaults_screen(server, page_of(name), request.fmt))
