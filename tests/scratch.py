"""Folders in memory where the machine offers that, so that no commit waits for a disk."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_IN_MEMORY = Path("/dev/shm")


@contextmanager
def scratch_folder():
    with TemporaryDirectory(prefix="crazy8-", dir=_IN_MEMORY if _IN_MEMORY.is_dir() else None) as folder:
        yield Path(folder)
