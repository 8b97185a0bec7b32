"""`crazy8 backup`."""

import argparse
import os
from datetime import UTC, datetime
from pathlib import Path

from bot.runtime.paths import beside, expanded, names_a_folder, real
from bot.runtime.settings import load_settings
from bot.runtime.setup_error import SetupError
from bot.store.backups import STAMP, Backups, write_copy
from bot.store.soundness import check_and_note

_TAKEN = ("-wal", "-shm", "-journal", ".lock", ".status", ".status.new", ".damaged", ".forgotten", ".backups")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", help="a new file, or a folder to put one in")
    parser.epilog = "The bot never deletes this copy. It also makes its own every day, which expire."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    database, typed = settings.database, expanded(arguments.path)
    copy = Path(typed)
    if names_a_folder(typed) or copy.is_dir():
        copy /= f"{database.stem}-{datetime.now(UTC):{STAMP}}.db"
    if os.path.lexists(copy):
        raise SetupError(f"{copy} already exists. Name a new file, so that nothing is overwritten.")
    if real(copy) in (beside(database, suffix) for suffix in _TAKEN):
        raise SetupError(f"The bot needs the name {copy} for itself. Choose another.")
    check_and_note(database)
    write_copy(database, copy, automatic=False)
    print(f"Copied {database} to {copy}")
    if (forgotten := Backups(settings).forgotten.path).exists():
        print(f"To restore it elsewhere, take the latest {forgotten} along, so that the forgotten stay so.")
    return 0
