"""What `crazy8 doctor` makes of the application's settings in Discord's developer portal."""

from collections.abc import Iterator
from enum import StrEnum

import discord
from msgspec import Struct

from bot.publish.permissions import LEAST_PERMISSIONS

_DEFAULTS = "under Default Install Settings on the Installation page"


class Verdict(StrEnum):
    OK = "ok"
    # The bot works, but not as well as it could.
    WARNING = "warning"
    PROBLEM = "PROBLEM"


class Finding(Struct, frozen=True):
    verdict: Verdict
    subject: str
    text: str


def findings_about(application: discord.AppInfo) -> list[Finding]:
    found = [Finding(verdict, "application", text) for verdict, text in _faults(application)]
    people = "can" if application.user_integration_config else "cannot"
    return found or [Finding(Verdict.OK, "application", f"servers can install it, and people {people}")]


def _faults(application: discord.AppInfo) -> Iterator[tuple[Verdict, str]]:
    if application.interactions_endpoint_url:
        yield (
            Verdict.PROBLEM,
            "It has an Interactions Endpoint URL, so no click would reach this bot. "
            "Clear it on the General Information page.",
        )
    if application.bot_require_code_grant:
        yield (
            Verdict.PROBLEM,
            "The invite link cannot work. Turn off Requires OAuth2 Code Grant on the Bot page.",
        )
    in_servers = application.guild_integration_config
    if in_servers is None and application.user_integration_config is not None:
        yield Verdict.PROBLEM, "No server can add it. Tick Guild Install on the Installation page."
        return
    # With no defaults there is no Add App button, and the bot's own link asks for what it needs.
    defaults = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if defaults is None or application.custom_install_url:
        return
    if "bot" not in defaults.scopes:
        yield (
            Verdict.WARNING,
            "Its Add App button installs the commands without the bot, which then cannot post by itself or open "
            f"threads. Add the scope bot and the permissions {_missing(discord.Permissions.none())} {_DEFAULTS}.",
        )
    elif not defaults.permissions.administrator and (missing := _missing(defaults.permissions)):
        yield Verdict.WARNING, f"Its Add App button does not ask for {missing}. Add them {_DEFAULTS}."


def _missing(granted: discord.Permissions) -> str:
    """Those that the bot needs and these lack, as the portal names them."""
    names = (name for name, needed in LEAST_PERMISSIONS if needed and not getattr(granted, name))
    return ", ".join(
        name.replace("read_messages", "view_channels").replace("_", " ").title() for name in names
    )
