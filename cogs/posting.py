"""A public answer that the person asked for, and so must be told of if it fails."""

from bot.model.refusal import Refusal, RefusedError
from bot.publish.error_codes import DISCORD_ERRORS
from bot.ui.components import Screen
from cogs.request import Request


async def post(request: Request, screen: Screen) -> None:
    if request.answers_are_private:
        raise RefusedError(Refusal.NOT_POSTED)
    try:
        await request.reply.public(screen)
    except DISCORD_ERRORS:
        raise RefusedError(Refusal.NOT_POSTED) from None
