"""Looking for a person in every byte of the database and its journal."""

from pathlib import Path

NAMES = ("Zebedee Quill", "Żółć Xanthippe", "Ozymandias the Forgettable")


def traces(club, person, names=NAMES):
    """Which of the files hold the person's id or one of their names, and in what form."""
    needles = [str(person.id).encode(), person.id.to_bytes(8), person.id.to_bytes(8, "little")]
    needles += [part.encode() for name in names for part in (name, name.split()[-1])]
    files = [Path(f"{club.database}{suffix}") for suffix in ("", "-wal", "-shm")]
    return [(file.name, needle) for file in files for needle in needles if needle in _read(file)]


def _read(file):
    return file.read_bytes() if file.exists() else b""
