"""`crazy8 doctor`."""

import argparse
import asyncio
import os
from pathlib import Path

import discord

from bot.cli.login import login_explained
from bot.publish.permissions import invite_link
from bot.runtime.settings import Settings, load_settings
from bot.runtime.setup_error import SetupError
from bot.store import upkeep


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing, opens no gateway connection, and is safe while the bot runs."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    print("ok       settings")
    healthy = True
    for name, check in (("database", _check_database), ("token", _check_token)):
        try:
            print(f"ok       {name}: {asyncio.run(check(settings))}")
        except SetupError as error:
            print(f"PROBLEM  {name}: {error}")
            healthy = False
    return 0 if healthy else 1


async def _check_database(settings: Settings) -> str:
    path = settings.database.absolute()
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises for a folder that may not be read
        return _check_new_database(path)
    counts = await upkeep.check(path)
    return f"{path} is sound; tables: {', '.join(f'{count} {status}' for status, count in counts.items()) or 'none'}"


def _check_new_database(path: Path) -> str:
    folder = next(parent for parent in path.parents if os.access(parent, os.F_OK))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise SetupError(f"Cannot create {path}: {folder} is not a writable folder. Change CRAZY8_DATABASE.")
    return f"{path} will be created at the first start"


async def _check_token(settings: Settings) -> str:
    token = settings.require_token()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with login_explained():
            await client.login(token)
        application = client.application
    assert application is not None
    if application.interactions_endpoint_url:
        raise SetupError(
            "The application has an Interactions Endpoint URL, so no click would reach this bot. "
            "Clear it on the application's General Information page."
        )
    return f"it belongs to {client.user}\n\nInvite the bot with {invite_link(application.id)}"
