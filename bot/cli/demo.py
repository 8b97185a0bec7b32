"""`crazy8 demo`."""

import argparse
import asyncio
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.signals import Stopped, until_stopped
from bot.runtime.setup_error import SetupError

_LOOK_FOR_CHANGES_EVERY = 0.2


def _port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, help="the port on 127.0.0.1 (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise SetupError('The demo needs the "demo" extra. In a checkout, run: pip install ".[demo]"')
    with TemporaryDirectory(prefix="crazy8-demo-") as folder, suppress(Stopped):
        asyncio.run(until_stopped(_play(Path(folder, "demo.db"), arguments)))
    return 0


async def _play(database: Path, arguments: argparse.Namespace) -> None:
    from bot.demo.simulation import simulated

    async with (
        simulated(database, ("Player", "Friend", "Guest")) as world,
        world.preview(arguments.port) as preview,
    ):
        await world.people[0].slash(world.channel, "crazy8 start")
        await preview.refresh()
        print(f"Play at {preview.url}", flush=True)
        print('Press Deal. "Viewing as" switches player. Nothing is kept. Ctrl-C stops.', flush=True)
        if not arguments.no_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await world.follow(preview, _LOOK_FOR_CHANGES_EVERY)
