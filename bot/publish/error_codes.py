"""What Discord's errors mean for a message."""

import aiohttp
import discord


class CameBackPrivateError(Exception):
    """Discord showed a public post only to the person whose token sent it."""


NETWORK_ERRORS = (OSError, aiohttp.ClientError, TimeoutError)
DISCORD_ERRORS = (discord.HTTPException, CameBackPrivateError, *NETWORK_ERRORS)

PLACE_GONE = (10003, 10004)
MESSAGE_GONE = 10008
TOKEN_DEAD = (10015, 10062, 50027)
ALREADY_ACKNOWLEDGED = 40060
MISSING_PERMISSIONS = 50013
NOT_PERMITTED = (50001, MISSING_PERMISSIONS)
DM_CLOSED = (50007, 50278)
TOO_OLD_TO_EDIT = 30046
THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
TOO_MANY_ACTIVE_THREADS = 160006
# By AutoMod, or by the filter for harmful links.
BLOCKED = (200000, 240000)
INVALID_MESSAGE = (50035, 50006, 40005)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def may_pass(error: BaseException) -> bool:
    """Whether the same request could succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or (error.status == 429 and error.code != TOO_OLD_TO_EDIT)
    return not isinstance(error, CameBackPrivateError)


def describe(error: BaseException) -> str:
    """For the log. A network error's own text can hold a URL, and so an interaction token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
