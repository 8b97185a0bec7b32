"""What a failed login means for the operator."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.publish.error_codes import DISCORD_ERRORS, describe
from bot.runtime.settings import GET_A_TOKEN
from bot.runtime.setup_error import SetupError


@contextmanager
def login_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}") from None
    except (*DISCORD_ERRORS, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise SetupError(
            f"Cannot reach Discord ({describe(error)}). Check the network, then try again."
        ) from None
