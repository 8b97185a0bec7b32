"""`crazy8 backup`."""

import argparse
import asyncio
from pathlib import Path

from bot.runtime.settings import load_settings
from bot.store import upkeep


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, help="the new file to write")


def run(arguments: argparse.Namespace) -> int:
    database, copy = load_settings().database, arguments.path.expanduser()
    asyncio.run(upkeep.back_up(database, copy))
    print(f"Copied {database} to {copy}")
    return 0
