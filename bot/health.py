"""The health check: the bot touches a file beside its database while its gateway connection is up."""

import time
from contextlib import suppress
from pathlib import Path

BEAT_EVERY = 15
STALE_AFTER = 3 * BEAT_EVERY


def _pulse(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")


def report(database: Path, *, connected: bool) -> None:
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
