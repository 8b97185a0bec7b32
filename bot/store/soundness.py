"""Noticing that a database is damaged, emptied or half copied. All of it is safe while the bot runs."""

from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from bot.runtime.paths import beside, size_of
from bot.runtime.setup_error import SetupError
from bot.store.backups import Backups
from bot.store.connections import connect, refuse_other_than_a_file
from bot.store.failures import DamageError, explained
from bot.store.migrations import SCHEMA_VERSION

# Marks the file as ours, so that a mistyped path cannot add tables to another program's database.
APPLICATION_ID = int.from_bytes(b"CRZ8")
# Up to this size, reading every page delays a start by too little to notice.
CHECKED_AT_A_GLANCE = 8_000_000


class NewerSchemaError(SetupError):
    pass


def is_new(path: Path, backups: Backups | None) -> bool:
    """Whether it has yet to be created."""
    refuse_if_lost(path, backups)
    with explained(path):
        return size_of(path) is None


def refuse_if_lost(path: Path, backups: Backups | None) -> None:
    """Starting afresh where there was a database would let its backups expire."""
    with explained(path):
        if size_of(path) is not None:
            return
        journal, has_backups = beside(path, "-wal"), backups and backups.listed()
        if has_backups or size_of(journal):
            leftover = "the folder of backups" if has_backups else journal
            afresh = f"To start afresh instead, move {leftover} away. "
            raise DamageError(path, "it was here before, and is missing now", afresh)


def glance(path: Path) -> int:
    """Check as much as takes no time, unless an earlier check failed, and tell the file's schema."""
    version = schema_of(path)
    if path.stat().st_size <= CHECKED_AT_A_GLANCE or damage_note(path).exists():
        check_whole(path)
    return version


def schema_of(path: Path) -> int:
    with explained(path):
        refuse_other_than_a_file(path)
        size = size_of(path)
        if size is None:
            raise SetupError(f"There is no database at {path}. Check CRAZY8_DATABASE.")
        empty = DamageError(path, "it is empty", "If it never held games, delete it. ")
        # Before connecting, because SQLite deletes the journal of an empty file.
        if size == 0:
            raise empty
        with closing(connect(path)) as connection:
            [(owner, version, page_size, used)] = connection.execute(
                "SELECT *, EXISTS (SELECT 1 FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version, pragma_page_size"
            )
            # SQLite notices missing pages, but not half of one. A journal may hold the rest.
            cut = size % page_size and not size_of(beside(path, "-wal"))
    if not used:
        raise empty
    if owner != APPLICATION_ID:
        raise SetupError(f"{path} is another program's database. Set CRAZY8_DATABASE to a different file.")
    if cut:
        raise DamageError(path, "it is damaged or cut short")
    if version > SCHEMA_VERSION:
        raise NewerSchemaError(
            f"{path} was written by a newer version of crazy8 (schema {version}; this one knows "
            f"{SCHEMA_VERSION}). Upgrade crazy8, or put back a backup made by this version with crazy8 restore."
        )
    return int(version)


def check_whole(path: Path, give_up: Event | None = None) -> None:
    """Read every page, and compare every index with its table."""
    with explained(path), closing(connect(path, give_up)) as connection:
        connection.text_factory = bytes
        if connection.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
            raise DamageError(path, "it is damaged")


def check_and_note(path: Path, give_up: Event | None = None) -> None:
    """A failure leaves a note, from which `health` and the next start know to read a large file too."""
    try:
        schema_of(path)
        check_whole(path, give_up)
    except DamageError as error:
        with suppress(OSError):
            damage_note(path).write_text(f"{error.finding}\n", encoding="utf-8")
        raise
    with suppress(OSError):
        damage_note(path).unlink()


def damage_note(path: Path) -> Path:
    return beside(path, ".damaged")


def refuse_if_noted(path: Path) -> None:
    """For a report that has only seconds, and so takes the word of whatever read the whole file."""
    if damage_note(path).exists():
        raise DamageError(path, "a check found it damaged")


def check_writable(path: Path, version: int) -> None:
    with explained(path), closing(connect(path)) as connection:
        connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")


def count_tables(path: Path) -> dict[str, int]:
    with explained(path), closing(connect(path)) as connection:
        return dict(connection.execute("SELECT status, count(*) FROM tables GROUP BY status"))
