"""Putting a backup in the database's place. Nothing there is touched until its replacement is ready."""

import os
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from msgspec import Struct

from bot.model.refusal import RefusedError
from bot.runtime.admission import Admission
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.runtime.paths import beside, put_in_place, real
from bot.runtime.setup_error import SetupError
from bot.service.crediting import Crediting
from bot.service.downtime import Downtime
from bot.service.forgetting import Forgetting
from bot.service.tables import Tables
from bot.service.tournaments import Tournaments
from bot.service.uptime import Uptime
from bot.store.backups import Backups, copy_bytes, draft_in
from bot.store.database import Database
from bot.store.failures import DamageError
from bot.store.soundness import check_whole, damage_note, schema_of
from bot.store.stores import Stores


class UnfitBackupError(SetupError):
    pass


class Restored(Struct, frozen=True):
    forgotten_again: int
    replaced: Path | None


async def restore(source: Path, backups: Backups) -> Restored:
    """The caller has exclusive use of the database."""
    path = real(backups.database)
    with draft_in(path.parent, path) as draft:
        copy_bytes(source, draft)
        _check(draft, source)
        forgotten_again = await _bring_up_to_date(draft, backups)
        owner = _owner(path)
        new_folder = () if backups.folder.exists() else (backups.folder,)
        replaced = backups.keep_replaced() if path.exists() or beside(path, "-wal").exists() else None
        for made in (draft, *((replaced, beside(replaced, "-wal"), *new_folder) if replaced else ())):
            _hand_over(made, owner)
        # SQLite would apply the old file's journal to the new one.
        for leftover in (beside(path, "-wal"), beside(path, "-shm"), beside(path, "-journal")):
            leftover.unlink(missing_ok=True)
        put_in_place(draft, path)
    damage_note(path).unlink(missing_ok=True)
    return Restored(forgotten_again, replaced)


def hand_over_lock(database: Path) -> None:
    """Its file stays behind, whether or not the restore succeeds."""
    _hand_over(beside(database, ".lock"), _owner(real(database)))


def _owner(path: Path) -> os.stat_result:
    return (path if path.exists() else path.parent).stat()


def _check(draft: Path, source: Path) -> None:
    try:
        schema_of(draft)
        check_whole(draft)
    except DamageError as error:
        raise UnfitBackupError(f"Cannot restore {source}: {error.finding}.") from None
    except SetupError as error:
        finding = str(error).replace(str(draft), "it").partition(". ")[0]
        raise UnfitBackupError(f"Cannot restore {source}: {finding}.") from None


async def _bring_up_to_date(draft: Path, backups: Backups) -> int:
    """Migrate it, and forget everyone who has asked since it was made."""
    database, clock = Database(draft), Clock()
    await database.open()
    try:
        database.forgotten = backups.forgotten
        stores = Stores(database)
        crediting = Crediting(stores.careers, stores.quotas)
        uptime = Uptime(clock)
        await (downtime := Downtime(database, uptime, clock)).load()
        tables = Tables(stores.tables, crediting, uptime, downtime, Admission(), clock, SystemRandom())
        return await Forgetting(tables, Tournaments(stores, clock), stores, clock, Locks()).forget_again()
    except RefusedError:
        raise SetupError(
            "The backup could not be prepared, and nothing was changed. Is the disk full?"
        ) from None
    finally:
        await database.close()


def _hand_over(path: Path, owner: os.stat_result) -> None:
    """After `sudo crazy8 restore`, the bot's own user must still be able to open its files."""
    with suppress(FileNotFoundError):
        if os.name != "nt" and os.geteuid() == 0 == path.stat().st_uid:
            os.chown(path, owner.st_uid, owner.st_gid)
