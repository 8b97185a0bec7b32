"""Which table a slash command is about."""

from contextlib import suppress

from bot.model.refusal import RefusedError
from bot.model.table import Table
from cogs.request import Request
from cogs.serving import Handler


async def aim_at_hand_or_table(request: Request) -> Table:
    """A question follows a hand from another channel. What ends or leaves a table never does."""
    visited = await request.services.finder.visited_from(request.person, request.channel_id)
    if visited is not None:
        with suppress(RefusedError):
            return await request.aim_at(visited)
    return await request.aim_at_table_in_front()


async def at_the_table(request: Request, handler: Handler) -> None:
    await request.aim_at_table_in_front()
    await handler(request)


async def at_the_hand(request: Request, handler: Handler) -> None:
    await aim_at_hand_or_table(request)
    await handler(request)
