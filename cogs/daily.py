"""Requests to play the daily deal, and to share how it went."""

from bot.model.daily import DailySummary
from bot.ui.custom_ids import Press
from bot.ui.daily import share_screen
from cogs.posting import post
from cogs.request import Request


async def play(request: Request) -> None:
    dailies = request.services.dailies
    await request.show_hand(await dailies.today(request.interaction.id, request.location, request.person))


async def share(request: Request, press: Press) -> None:
    async def post_summary(summary: DailySummary) -> None:
        await post(request, share_screen(request.person.name, summary, await request.public_formatter()))

    await request.services.dailies.share(request.table_id, request.person, post_summary)
