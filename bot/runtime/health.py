"""The file beside the database through which a running bot tells `crazy8 health` and `status` how it is."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import MsgspecError, Struct, json

from bot.runtime.meters import Reading
from bot.runtime.paths import beside

BEAT_EVERY = 2
STALE_AFTER = 20


class Pulse(Struct, frozen=True, kw_only=True):
    connected: bool
    # Seconds until the next gateway login, while the bot is holding back.
    login_in: float | None
    # Discord's time, once it has been heard.
    now: float | None
    running_for: float
    servers: int
    reading: Reading
    backup_problem: str | None


def _file(database: Path) -> Path:
    return beside(database, ".status")


async def beat(database: Path, pulse: Callable[[], Pulse]) -> None:
    file, draft = _file(database), beside(database, ".status.new")
    try:
        while True:
            # A disk that cannot be written shows as unhealthy, which it is.
            with suppress(OSError):
                draft.write_bytes(json.encode(pulse()))
                draft.replace(file)
            await asyncio.sleep(BEAT_EVERY)
    finally:
        with suppress(OSError):
            file.unlink()


def read_pulse(database: Path) -> Pulse | None:
    """None if no bot is running. A date in the future is stale too: the host's clock has been set back."""
    file = _file(database)
    with suppress(FileNotFoundError, NotADirectoryError, MsgspecError):
        if abs(time.time() - file.stat().st_mtime) < STALE_AFTER and not _lock_is_free(database):
            return json.decode(file.read_bytes(), type=Pulse)
    return None


def _lock_is_free(database: Path) -> bool:
    """A killed bot leaves its last pulse, but not its lock. Looking must not create the lock's file."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError), beside(database, ".lock").open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return True
    return False
