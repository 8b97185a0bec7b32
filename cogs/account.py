"""Requests about a person or a server, and no one table."""

from bot.model.choosing import chosen, page_of, parse_menu_choice
from bot.model.option import Subject
from bot.model.server import Server
from bot.model.typed_replace import replace
from bot.ui.custom_ids import Press
from bot.ui.notices import notice
from bot.ui.options import FIRST_PAGE, defaults_screen
from bot.ui.questions import forget_question
from cogs.request import Request


async def show_defaults(request: Request, press: Press | None = None) -> None:
    server = await request.managed_server()
    page = FIRST_PAGE if press is None else press.member(0, Subject)
    await request.reply.in_place(
        defaults_screen(server, page, request.fmt, press.optional(2) if press else None)
    )


async def choose_default(request: Request, press: Press) -> None:
    name, text = press.text(0), press.text(1)

    def choose(server: Server) -> Server:
        return replace(server, defaults=chosen(server.defaults, parse_menu_choice(name, text, server.sets)))

    server = await request.change_server(choose)
    await request.reply.in_place(defaults_screen(server, page_of(name), request.fmt))


async def forget(request: Request, press: Press | None = None) -> None:
    housekeeping = request.services.housekeeping
    rated = await housekeeping.rated_matches_of(request.person)
    if press is None or len(rated) > (press.number(0) if press.arguments else 0):
        await request.reply.in_place(forget_question(rated, request.fmt))
        return
    # Or the title of a season that they have just won would go to the runner-up.
    await request.services.records.award_titles()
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
