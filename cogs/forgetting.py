"""A person's request to be forgotten."""

from bot.ui.custom_ids import Press
from bot.ui.notices import notice
from bot.ui.questions import forget_question
from cogs.request import Request


async def forget(request: Request, press: Press | None = None) -> None:
    forgetting = request.services.forgetting
    rated = await forgetting.rated_matches_of(request.person)
    if press is None or len(rated) > (press.number(0) if press.arguments else 0):
        await request.reply.in_place(forget_question(rated, request.fmt))
        return
    # Or the title of a season that they have just won would go to the runner-up.
    await request.services.records.award_titles()
    await forgetting.forget(request.person)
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
