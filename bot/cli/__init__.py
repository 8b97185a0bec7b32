"""The `crazy8` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from importlib import import_module

from bot.cli import signals
from bot.runtime.setup_error import SetupError

_SUBCOMMANDS = {
    "run": ("bot.cli.serve", "run the bot on Discord"),
    "demo": ("bot.cli.demo", "play in a browser, with no token and no Discord"),
    "doctor": ("bot.cli.doctor", "check the settings, the database, the token and the application"),
    "status": ("bot.cli.status", "show what the running bot is doing"),
    "health": ("bot.cli.health", "exit with 0 if the bot is connected and its database is sound"),
    "backup": ("bot.cli.backup", "copy the database, also while the bot runs"),
    "restore": ("bot.cli.restore", "put a backup in the database's place"),
    "arena": ("bot.cli.arena", "play computer players against each other"),
    "train": ("bot.cli.train", "learn the expert's weights by self-play"),
}


def main() -> None:
    signals.end_at_once()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A path or a bot's name may hold characters that the terminal lacks.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        sys.exit(_run())
    except SetupError as error:
        sys.exit(f"crazy8: {error}")
    except signals.Stopped as stopped:
        sys.exit(stopped.status)
    except OSError as error:
        # If it was the output that failed, Python would try it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(1 if isinstance(error, BrokenPipeError) else f"crazy8: {where}{error.strerror or error}.")


def _run() -> int:
    parser = argparse.ArgumentParser(prog="crazy8", description="Crazy Eights for Discord.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command")
    chosen = next((word for word in sys.argv[1:] if word in _SUBCOMMANDS), None)
    for name, (module, summary) in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        # Only the chosen one is imported, so that none pays for another's libraries.
        if name == chosen:
            command = import_module(module)
            command.add_arguments(subparser)
    arguments = parser.parse_args()
    if arguments.version:
        from importlib.metadata import version

        print(f"crazy8 {version('crazy8')}")
        return 0
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    signals.on_stop(signals.raise_stopped)
    try:
        return int(command.run(arguments))
    finally:
        signals.on_stop(lambda number: None)
