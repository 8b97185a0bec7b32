"""The health check: the bot touches a file beside its database while its gateway connection is up."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

BEAT_EVERY = 2
STALE_AFTER = 20


def _pulse(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")


async def beat(database: Path, connected: Callable[[], bool]) -> None:
    try:
        while True:
            _report(database, connected=connected())
            await asyncio.sleep(BEAT_EVERY)
    finally:
        _report(database, connected=False)


def _report(database: Path, *, connected: bool) -> None:
    # A disk that cannot be written shows as unhealthy, which it is.
    with suppress(OSError):
        if connected:
            _pulse(database).touch()
        else:
            _pulse(database).unlink()


def is_healthy(database: Path) -> bool:
    try:
        return time.time() - _pulse(database).stat().st_mtime < STALE_AFTER
    except OSError:
        return False
