"""Sending a screen with its pictures, or without them if Discord will not take them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.publish import error_codes
from bot.ui.components import Screen, picture_in, without_pictures
from bot.ui.layout import PICTURE_NAME, Layout

log = logging.getLogger(__name__)

Result = TypeVar("Result")
# discord.py's signatures allow no content beside a `Layout`, though one that is not V2 can have some.
View = Any
_NOTHING_WOULD_ARRIVE = (
    *error_codes.PLACE_GONE,
    *error_codes.TOKEN_DEAD,
    error_codes.MESSAGE_GONE,
    error_codes.ALREADY_ACKNOWLEDGED,
    *error_codes.DM_CLOSED,
)


async def deliver(screen: Screen, send: Callable[[View, list[discord.File]], Awaitable[Result]]) -> Result:
    files = []
    if (picture := picture_in(screen)) is not None:
        image = await asyncio.to_thread(picture.draw, *picture.arguments)
        files.append(discord.File(BytesIO(image), PICTURE_NAME))
    try:
        return await send(Layout(screen), files)
    except error_codes.DISCORD_ERRORS as error:
        code = error_codes.code_of(error)
        # An emoji that was deleted in the developer portal makes its whole message invalid.
        suspect = code not in _NOTHING_WOULD_ARRIVE if files else code in error_codes.INVALID_MESSAGE
        if not suspect or (plain := without_pictures(screen)) == screen:
            raise
        log.warning("A message was sent again without its pictures (%s)", error_codes.describe(error))
    return await send(Layout(plain), [])
