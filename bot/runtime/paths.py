"""Paths as people type them, and the files that the bot keeps beside its database."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from bot.runtime.setup_error import SetupError

_VARIABLE = re.compile(r"\$([A-Za-z_]\w*)|\$\{(\w+)\}" + (r"|%(\w+)%" if os.name == "nt" else ""))


def expanded(text: str, variables: Mapping[str, str | None] = os.environ) -> str:
    """With `~` and variables replaced. One that stands for nothing is refused, since it is surely a slip."""

    def value(found: re.Match[str]) -> str:
        if not (known := variables.get(found[found.lastindex or 0])):
            raise SetupError(f"The path {text} uses {found[0]}, which is not set.")
        return known

    if not text or "\0" in text:
        raise SetupError(f"{text!r} is not a path.")
    # The strings are kept, because a Path drops a trailing slash.
    path = os.path.expanduser(_VARIABLE.sub(value, text))  # noqa: PTH111
    if path.startswith("~"):
        raise SetupError(f"The path {text} starts in a home folder that does not exist. Did you mean ~/?")
    return path


def typed_path(text: str, variables: Mapping[str, str | None] = os.environ) -> Path:
    return Path(expanded(text, variables))


def names_a_folder(path: str) -> bool:
    return path.endswith(("/", os.sep))


def real(path: Path) -> Path:
    """Unlike Path.resolve, it does not raise for a loop of links."""
    return Path(os.path.realpath(path))


def beside(database: Path, suffix: str) -> Path:
    """Links are followed, as SQLite does, so every name for one database leads to the same files."""
    return Path(f"{real(database)}{suffix}")


def size_of(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None


def sync(path: Path) -> None:
    """Put a file or a folder's entries on disk. Never the open database: closing it drops SQLite's locks."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def put_in_place(draft: Path, path: Path) -> None:
    """Even after a power cut, the path holds the whole draft or what it held before."""
    sync(draft)
    draft.replace(path)
    sync(path.parent)
