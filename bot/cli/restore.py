"""`crazy8 restore`."""

import argparse
import asyncio
from contextlib import ExitStack
from pathlib import Path

from bot.cli.signals import until_stopped
from bot.cli.wording import made
from bot.runtime.paths import real, typed_path
from bot.runtime.settings import load_settings
from bot.runtime.setup_error import SetupError
from bot.service.restoring import UnfitBackupError, restore
from bot.store.backups import Backups
from bot.store.connections import DamageError, check_sqlite, exclusive_use, explained
from bot.store.soundness import NewerSchemaError, check_whole, schema_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "backup",
        nargs="?",
        help="a file, or a name from --list (default: the newest good one, if the database is damaged)",
    )
    which.add_argument("--list", action="store_true", help="only list the automatic backups")
    parser.epilog = "Stop the bot first. The database that is replaced is kept among the backups."


def run(arguments: argparse.Namespace) -> int:
    backups = Backups(load_settings())
    if arguments.list:
        print(_listing(backups))
        return 0
    check_sqlite()
    named = None if arguments.backup is None else _find(arguments.backup, backups)
    with ExitStack() as stack:
        with explained(backups.database):
            stack.enter_context(exclusive_use(backups.database))
        sound = _is_sound(backups.database)
        if named is not None:
            _restore(named, backups)
        elif sound:
            raise SetupError(
                f"{backups.database} is sound, so nothing was changed. To go back to a backup all the same, "
                f"name it: crazy8 restore NAME\n{_listing(backups)}"
            )
        else:
            _restore_newest(backups)
    return 0


def _listing(backups: Backups) -> str:
    lines = [f"  {backup.path.name}  ({made(backup)})" for backup in backups.listed()]
    heading = "Automatic backups" if lines else "There are no automatic backups"
    return "\n".join([f"{heading} in {backups.folder}", *lines])


def _find(text: str, backups: Backups) -> Path:
    path = typed_path(text)
    if not path.exists() and (backups.folder / path).is_file():
        path = backups.folder / path
    if not path.is_file():
        finding = "is a folder" if path.is_dir() else "is not a file" if path.exists() else "does not exist"
        raise SetupError(f"{path} {finding}. Name a backup's file.\n{_listing(backups)}")
    if real(path) == real(backups.database):
        raise SetupError(f"{path} is the database itself. Name a backup's file.\n{_listing(backups)}")
    return path


def _is_sound(database: Path) -> bool:
    """Another program's file is refused, since the copy of what is replaced expires."""
    if not database.exists():
        return False
    try:
        schema_of(database)
        check_whole(database)
    except (DamageError, NewerSchemaError):
        return False
    return True


def _restore_newest(backups: Backups) -> None:
    for backup in backups.restorable():
        try:
            return _restore(backup.path, backups)
        except UnfitBackupError as error:
            print(error)
    raise SetupError(
        f"There is no good backup in {backups.folder}, so nothing was changed. If you have one elsewhere, run: "
        "crazy8 restore FILE. To start afresh, move the database and that folder away."
    )


def _restore(source: Path, backups: Backups) -> None:
    restored = asyncio.run(until_stopped(restore(source, backups)))
    print(f"Restored {backups.database} from {source}")
    if backups.forgotten.exists:
        print(
            f"People who had asked to be forgotten since, and were forgotten again: {restored.forgotten_again}"
        )
    else:
        print(f"Nobody was forgotten again, because there is no list at {backups.forgotten.path}")
    if restored.replaced:
        print(f"What it replaced is in {restored.replaced}, and expires like a backup.")
    print("You can start the bot now.")
