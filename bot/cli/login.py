"""What a failed login means for the operator."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import discord

from bot.publish.error_codes import DISCORD_ERRORS, describe
from bot.runtime.settings import GET_A_TOKEN
from bot.runtime.setup_error import SetupError

_AUTHENTICATION_FAILED = 4004


def _rejects_the_token(error: BaseException | None) -> bool:
    if isinstance(error, discord.GatewayNotFound):
        error = error.__cause__
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _AUTHENTICATION_FAILED
    if isinstance(error, discord.HTTPException):
        return error.status == HTTPStatus.UNAUTHORIZED
    return isinstance(error, discord.LoginFailure)


@contextmanager
def login_explained() -> Iterator[None]:
    try:
        yield
    except (
        *DISCORD_ERRORS,
        discord.LoginFailure,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        if _rejects_the_token(error):
            raise SetupError(f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}") from None
        raise SetupError(
            f"Cannot reach Discord ({describe(error)}). Check the network, then try again."
        ) from None
