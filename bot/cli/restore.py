"""`crazy8 restore`."""

import argparse
import asyncio
from contextlib import ExitStack
from pathlib import Path

from bot.cli.signals import until_stopped
from bot.cli.wording import garbled, made
from bot.runtime.paths import real, typed_path
from bot.runtime.settings import load_settings
from bot.runtime.setup_error import SetupError
from bot.service.restoring import UnfitBackupError, hand_over_lock, restore
from bot.store.backups import REPLACED, Backup, Backups
from bot.store.connections import check_sqlite, exclusive_use
from bot.store.failures import DamageError, explained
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
        hand_over_lock(backups.database)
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
    listed = sorted(backups.listed(), key=lambda backup: backup.reason.startswith(REPLACED))
    lines = [f"  {backup.path.name}  ({_about(backup)})" for backup in listed]
    heading = "Automatic backups" if lines else "There are no automatic backups"
    return "\n".join([f"{heading} in {backups.folder}", *lines])


def _about(backup: Backup) -> str:
    warning = "; what a restore replaced, so it may be damaged" if backup.reason.startswith(REPLACED) else ""
    return f"{made(backup)}{warning}"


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
    if backups.database.exists() or backups.folder.exists():
        otherwise = "To start afresh, move the database and that folder away."
    else:
        otherwise = "There is no database here either. Is this the bot's folder?"
    raise SetupError(
        f"There is no good backup in {backups.folder}, so nothing was changed. If you have one elsewhere, run: "
        f"crazy8 restore FILE. {otherwise}"
    )


def _restore(source: Path, backups: Backups) -> None:
    restored = asyncio.run(until_stopped(restore(source, backups)))
    print(f"Restored {backups.database} from {source}")
    if backups.forgotten.exists:
        print(
            f"People who had asked to be forgotten since, and were forgotten again: {restored.forgotten_again}"
        )
    if restored.replaced:
        fate = (
            "expires like a backup"
            if backups.days
            else "is deleted at the next start, because CRAZY8_BACKUP_DAYS is 0"
        )
        print(f"What it replaced is in {restored.replaced}, and {fate}.")
    print("\n".join(_warnings(source, backups)) or "You can start the bot now.")


def _warnings(source: Path, backups: Backups) -> list[str]:
    forgotten = backups.forgotten
    # The folder of backups has its own list, if anyone has ever asked.
    if forgotten.exists or real(source).parent == real(backups.folder):
        return [f"Warning: {garbled(path)}" for path in forgotten.garbled()]
    return [
        "Warning: there is no list of the forgotten here. If this backup is from another machine or folder, "
        f"copy the file there whose name ends in .forgotten to {forgotten.path} before you start the bot, or "
        "their data comes back. If there is no such file, nobody has asked, and you can start."
    ]
