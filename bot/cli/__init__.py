"""The `crazy8` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import sys
from importlib import import_module

from bot.runtime.setup_error import SetupError

_SUBCOMMANDS = {
    "run": ("bot.cli.serve", "run the bot on Discord"),
    "demo": ("bot.cli.demo", "play in a browser, with no token and no Discord"),
    "arena": ("bot.cli.arena", "play computer players against each other"),
    "train": ("bot.cli.train", "learn the expert's weights by self-play"),
    "doctor": ("bot.cli.doctor", "check the settings, the database and the token"),
    "backup": ("bot.cli.backup", "copy the database, also while the bot runs"),
    "health": ("bot.cli.health", "exit with 0 if the bot is connected to Discord"),
}
INTERRUPTED = 130


def main() -> None:
    parser = argparse.ArgumentParser(prog="crazy8", description="Crazy Eights for Discord.")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, (module, summary) in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen one is imported, so that none pays for another's libraries.
        if name in sys.argv[1:2]:
            command = import_module(module)
            command.add_arguments(subparser)
    arguments = parser.parse_args()
    try:
        sys.exit(command.run(arguments))
    except SetupError as error:
        sys.exit(f"crazy8: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
