"""How the commands word times and backups."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from babel.dates import format_timedelta

from bot.store.backups import Backup


def duration(seconds: float) -> str:
    return format_timedelta(timedelta(seconds=seconds), threshold=2, locale="en")


def garbled(path: Path) -> str:
    return f"{path} is not a readable list of the forgotten. Put a good copy there, or a restore may bring them back."


def made(backup: Backup) -> str:
    if backup.made_at is None:
        return "since the last login"
    return f"{datetime.fromtimestamp(backup.made_at, UTC):%Y-%m-%d %H:%M} UTC"
