"""Checking and copying the database. Both are safe while the bot runs."""

import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.runtime.setup_error import SetupError
from bot.store.database import beside_the_bot, schema_version


async def check(path: Path) -> dict[str, int]:
    """Count the tables of each status, or raise SetupError if the file is damaged or cannot be written."""
    async with beside_the_bot(path) as connection:
        verdict, *_ = await connection.execute_fetchall("PRAGMA integrity_check(1)")
        if verdict[0] != "ok":
            raise SetupError(f"{path} fails SQLite's integrity check. Restore a backup.")
        version = await schema_version(connection, path)
        await connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
        if not version:
            return {}
        rows = await connection.execute_fetchall("SELECT status, count(*) FROM tables GROUP BY status")
    return {row[0]: row[1] for row in rows}


async def back_up(path: Path, copy: Path) -> None:
    """Write one consistent moment of the database to a new file, which appears only once it is whole."""
    if copy.exists():
        raise SetupError(f"{copy} already exists. Name a new file, so that nothing is overwritten.")
    async with beside_the_bot(path) as connection:
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=copy.parent) as folder:
                draft = Path(folder, "draft.db")
                draft.touch(mode=0o600)
                await connection.execute("VACUUM INTO ?", (str(draft),))
                draft.rename(copy)
        except (OSError, sqlite3.OperationalError) as error:
            raise SetupError(f"Cannot write the backup {copy}: {error}.") from None
