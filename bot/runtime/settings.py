"""Settings from the environment and from `.env`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values

from bot.runtime.paths import expanded, names_a_folder, typed_path
from bot.runtime.setup_error import SetupError

GET_A_TOKEN = (
    "Open your application at https://discord.com/developers/applications, press Reset Token on its Bot page, "
    "and put the token in .env as DISCORD_TOKEN=..."
)
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_DATABASE = "crazy8.db"
_NAMES = (
    "DISCORD_TOKEN",
    "CRAZY8_DATABASE",
    "CRAZY8_BACKUP_DAYS",
    "CRAZY8_BACKUP_FOLDER",
    "CRAZY8_LOG_LEVEL",
    "CRAZY8_PRIVACY_URL",
    "CRAZY8_SUPPORT_URL",
)
BACKUP_DAYS = 7
MOST_BACKUP_DAYS = 365


@dataclass(frozen=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    log_level: str = "INFO"
    # Only tests turn this off, to save drawing and uploading a deck for each one.
    pictures: bool = True
    privacy_url: str | None = None
    support_url: str | None = None
    # None means a folder beside the database.
    backup_folder: Path | None = None
    backup_days: int = BACKUP_DAYS
    unknown_names: tuple[str, ...] = ()

    def misspellings(self) -> dict[str, str]:
        """Each name that is nearly a setting's, with that setting."""
        return {
            name: meant for name in self.unknown_names for meant in get_close_matches(name, _NAMES, 1, 0.8)
        }

    def require_token(self) -> str:
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. {GET_A_TOKEN}")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise SetupError(f"DISCORD_TOKEN holds a space or a character that no token has. {GET_A_TOKEN}")
        return self.token


def load_settings(env_file: Path = Path(".env"), environment: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file."""
    try:
        in_file = dotenv_values(env_file, encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text. Save it as UTF-8"
        raise SetupError(f"Cannot read {env_file}: {cause}.") from None
    values, variables = _tidied(in_file) | _tidied(environment), {**in_file, **environment}
    folder = values.get("CRAZY8_BACKUP_FOLDER")
    level = values.get("CRAZY8_LOG_LEVEL", "INFO").upper()
    if level not in _LOG_LEVELS:
        raise SetupError(f"CRAZY8_LOG_LEVEL is {level!r}. Use one of {', '.join(_LOG_LEVELS)}.")
    return Settings(
        database=_database(values.get("CRAZY8_DATABASE", _DATABASE), variables),
        token=re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")),
        log_level=level,
        privacy_url=_link(values, "CRAZY8_PRIVACY_URL"),
        support_url=_link(values, "CRAZY8_SUPPORT_URL"),
        backup_folder=typed_path(folder, variables) if folder else None,
        backup_days=_days(values.get("CRAZY8_BACKUP_DAYS", str(BACKUP_DAYS))),
        unknown_names=tuple(name for name in values if name.startswith("CRAZY") and name not in _NAMES),
    )


def _database(text: str, variables: Mapping[str, str | None]) -> Path:
    if text.lower() == ":memory:":
        raise SetupError("CRAZY8_DATABASE must be a file. To play with nothing kept, run: crazy8 demo")
    typed = expanded(text, variables)
    path = Path(typed, _DATABASE) if names_a_folder(typed) else Path(typed)
    # Version 0.1 took a variable's name as a folder's. Starting afresh elsewhere would look like lost data.
    if "$" in text and os.path.isfile(text) and not os.path.exists(path):  # noqa: PTH110, PTH113  These never raise.
        raise SetupError(
            f"CRAZY8_DATABASE means {path}, but your database is in {Path(text).absolute().parent}. "
            "Stop the bot, and move that folder's files to where the setting points."
        )
    return path


def _days(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text) or int(text) > MOST_BACKUP_DAYS:
        raise SetupError(f"CRAZY8_BACKUP_DAYS is {text!r}. Use a whole number from 0 to {MOST_BACKUP_DAYS}.")
    return int(text)


def _tidied(values: Mapping[str, str | None]) -> dict[str, str]:
    """Docker's --env-file and Windows' `set` keep quotes and spaces as part of a value."""
    tidy = {
        name.strip().upper(): (value or "").strip().strip("\"'“”‘’").strip() for name, value in values.items()
    }
    return {name: value for name, value in tidy.items() if value}


def _link(values: Mapping[str, str], name: str) -> str | None:
    link = values.get(name)
    if link is not None and not re.fullmatch(r"(?i)https?://[^\s<>]{1,200}", link):
        raise SetupError(f"{name} must be a web address of at most 200 characters that starts with https://.")
    return link
