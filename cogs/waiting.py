"""Keeping a person informed while their request takes long."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.publish.error_codes import DISCORD_ERRORS
from bot.ui.notices import notice
from cogs.request import Request

A_MOMENT = 2


@asynccontextmanager
async def telling_if_slow(request: Request, text: str) -> AsyncIterator[None]:
    """Show a private notice for as long as something takes more than a moment."""
    done = asyncio.Event()

    async def tell() -> None:
        with suppress(*DISCORD_ERRORS):
            # The click's token is to edit the clicked message later, so the notice must be a follow-up.
            await request.reply.defer()
            told = await request.reply.private(notice(text))
            await done.wait()
            await told.delete()

    timer = request.services.background.later(A_MOMENT, tell)
    try:
        yield
    finally:
        timer.cancel()
        done.set()
