"""`crazy8 run`."""

import argparse
import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

import discord

from bot.app import CrazyEights
from bot.cli.login import login_explained
from bot.runtime import health
from bot.runtime.settings import Settings, load_settings

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment and from .env in the current folder."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    settings.require_token()
    # Libraries stay at INFO or quieter: their debug logs hold tokens and hands.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    _calm_the_collector()
    if sys.platform == "win32":
        asyncio.run(_serve(settings))
    else:
        import uvloop

        uvloop.run(_serve(settings))
    return 0


def _calm_the_collector() -> None:
    """A full collection stops every table while it visits them all, so make those smaller and rarer."""
    gc.freeze()
    gc.set_threshold(700, 10, 300)


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    # Windows has no signal handlers on the loop. Ctrl-C cancels this task there, to the same end.
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with CrazyEights(settings) as bot:
        # Before logging in, so that a bad path costs none of the day's logins.
        await bot.database.open()
        beating = asyncio.create_task(health.beat(settings.database, lambda: bot.connected))
        with login_explained():
            running = asyncio.create_task(bot.start(settings.token))
            await asyncio.wait(
                [running, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED
            )
            if running.done():
                running.result()
        log.info("Shutting down")
        beating.cancel()
        running.cancel()
