"""`crazy8 demo`."""

import argparse
import asyncio
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.arguments import whole_number
from bot.cli.signals import Stopped, until_stopped
from bot.runtime.setup_error import SetupError

_WELCOME = """\

Play at {url}

  Alone         Press Deal, and the AI takes the empty seats.
  With others   Open the address in another tab, set "Viewing as" to Friend, and press Join.
  Game night    Robin, Sasha and Toni play by themselves. They accept a /crazy8 challenge or an
                invitation, and join any /crazy8 tournament. "Skip" above the chat moves the clock on.
  Commands      Type / in the message box. /crazy8 help explains the game.

Nothing leaves this computer, and nothing is kept. Ctrl-C stops."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=whole_number(0, 65535, "a port"), help="the port on 127.0.0.1 (default: any free one)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise SetupError('The demo needs the "demo" extra. In a checkout, run: pip install ".[demo]"')
    with TemporaryDirectory(prefix="crazy8-demo-") as folder, suppress(Stopped):
        asyncio.run(until_stopped(_play(Path(folder, "demo.db"), arguments)))
    return 0


async def _play(database: Path, arguments: argparse.Namespace) -> None:
    print("Starting the bot in a simulated Discord...", flush=True)
    from bot.demo.extras import Extras
    from bot.demo.simulation import simulated

    async with (
        simulated(database, ("Player", "Friend", "Guest")) as world,
        world.preview(arguments.port) as preview,
    ):
        await (extras := Extras(world)).start_a_match()
        await world.people[0].slash(world.channel, "crazy8 start")
        print(_WELCOME.format(url=preview.url), flush=True)
        if not arguments.no_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.keep_time(extras.act)
