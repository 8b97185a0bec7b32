"""`crazy8 run`."""

import argparse
import asyncio
import gc
import logging
import sys
import time

from bot.app import CrazyEights
from bot.cli import signals
from bot.cli.login import login_explained
from bot.cli.login_guard import LoginGuard
from bot.model.refusal import RefusedError
from bot.publish.voice import silence_voice_warnings
from bot.runtime import health
from bot.runtime.admission import MOST_WAITING
from bot.runtime.settings import Settings, load_settings
from bot.runtime.setup_error import SetupError
from bot.service.safekeeping import Safekeeping
from bot.store.backups import Backups
from bot.store.connections import check_sqlite
from bot.store.failures import explained

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment and from .env in the current folder."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    settings.require_token()
    check_sqlite()
    # Libraries stay at INFO or quieter: their debug logs hold tokens and hands.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(settings.log_level)
    silence_voice_warnings()
    _calm_the_collector()
    if sys.platform == "win32":
        asyncio.run(_serve(settings))
    else:
        import uvloop

        uvloop.run(_serve(settings))
    return 0


def _calm_the_collector() -> None:
    """A full collection stops every table while it visits them all, so make those smaller and rarer.

    Young collections are rarer too, so that most requests are gone before one visits them.
    """
    gc.freeze()
    gc.set_threshold(20_000, 5, 20)


class _HostedBot(CrazyEights):
    """The bot, with what it needs to be left alone on a server."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.backups = Backups(settings)
        self.safekeeping = Safekeeping(self.database, self.backups, self.services.clock)
        self._login_guard = LoginGuard(self.fetch_session_start_limits)
        self._shards_logged_in: set[int | None] = set()
        self._started_at = time.monotonic()

    async def connect(self, *, reconnect: bool = True) -> None:
        await self._forget_again()
        await self._login_guard.wait_for_turn()
        await super().connect(reconnect=reconnect)

    async def _forget_again(self) -> None:
        """A backup may have been copied into place by hand."""
        try:
            people = await self.services.forgetting.forget_again()
        except (RefusedError, OSError) as error:
            raise SetupError(
                f"Cannot apply {self.database.forgotten.path} to the database: {error}"
            ) from None
        if people:
            log.info("The database is from a backup. People forgotten again: %d", people)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self._shards_logged_in:
            await self._login_guard.wait_for_turn()
        await super().before_identify_hook(shard_id, initial=initial)
        self._shards_logged_in.add(shard_id)

    async def stop_listening(self) -> None:
        """Closing waits only for requests that have begun, so take no more, and let those in the queue begin."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        for _ in range(MOST_WAITING):
            await asyncio.sleep(0)

    def pulse(self) -> health.Pulse:
        clock = self.services.clock
        return health.Pulse(
            connected=self.connected,
            login_in=self._login_guard.login_in,
            now=clock.now() if clock.known else None,
            running_for=time.monotonic() - self._started_at,
            servers=len(self.guilds),
            reading=self.services.meters.read(),
            backup_problem=self.safekeeping.problem,
        )


async def _serve(settings: Settings) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    signals.on_stop(lambda number: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    async with _HostedBot(settings) as bot:
        # Before logging in, so that a bad path or a damaged file costs none of the day's logins.
        await bot.database.open(bot.backups)
        connection = asyncio.create_task(_stay_connected(bot, settings))
        chores = [
            asyncio.create_task(work)
            for work in (stop.wait(), bot.safekeeping.run(), health.beat(settings.database, bot.pulse))
        ]
        try:
            ended, _ = await asyncio.wait([connection, *chores], return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                task.result()
            log.info("Shutting down")
        finally:
            for task in (connection, *chores):
                task.cancel()
            # Not the connection: while it reconnects, discord.py takes no notice until it is closed.
            await asyncio.gather(*chores, bot.stop_listening(), return_exceptions=True)


async def _stay_connected(bot: _HostedBot, settings: Settings) -> None:
    with explained(settings.database), login_explained():
        await bot.start(settings.token)
