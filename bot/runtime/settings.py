"""Settings from the environment and from `.env`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.runtime.setup_error import SetupError

GET_A_TOKEN = (
    "Open your application at https://discord.com/developers/applications, press Reset Token on its Bot page, "
    "and put the token in .env as DISCORD_TOKEN=..."
)
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


@dataclass(frozen=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    log_level: str = "INFO"
    # Only tests turn this off, to save drawing and uploading a deck for each one.
    pictures: bool = True
    privacy_url: str | None = None
    support_url: str | None = None

    def require_token(self) -> str:
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. {GET_A_TOKEN}")
        if not re.fullmatch(r"[!-~]+", self.token):
            raise SetupError(f"DISCORD_TOKEN holds a space or a character that no token has. {GET_A_TOKEN}")
        return self.token


def load_settings(env_file: Path = Path(".env"), environment: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file."""
    try:
        values = _tidied(dotenv_values(env_file, encoding="utf-8-sig", interpolate=False)) | _tidied(
            environment
        )
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text. Save it as UTF-8"
        raise SetupError(f"Cannot read {env_file}: {cause}.") from None
    level = values.get("CRAZY8_LOG_LEVEL", "INFO").upper()
    if level not in _LOG_LEVELS:
        raise SetupError(f"CRAZY8_LOG_LEVEL is {level!r}. Use one of {', '.join(_LOG_LEVELS)}.")
    return Settings(
        database=Path(values.get("CRAZY8_DATABASE", "crazy8.db")).expanduser(),
        token=re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")),
        log_level=level,
        privacy_url=_link(values, "CRAZY8_PRIVACY_URL"),
        support_url=_link(values, "CRAZY8_SUPPORT_URL"),
    )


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
