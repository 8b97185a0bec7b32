"""Tells Discord about the slash commands, in every language, at every start."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n import ENGLISH, language
from bot.publish.error_codes import DISCORD_ERRORS, describe
from bot.runtime.background import Background

log = logging.getLogger(__name__)

PATIENCE = 5
# Commands keep their names everywhere, so that people can tell each other what to type.
_UNTRANSLATED = (Location.command_name, Location.group_name, Location.parameter_name)


class CatalogueTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        say = language(str(locale))
        return None if say.code == ENGLISH or context.location in _UNTRANSLATED else say(string.message)


async def sync_commands(tree: app_commands.CommandTree[discord.Client], background: Background) -> None:
    """Only Discord knows which commands it holds, and only new ones count towards its daily cap."""
    application = tree.client.application
    # A command may name only the kinds of install that the application allows.
    servers = bool(application and application.guild_integration_config)
    people = bool(application and application.user_integration_config)
    tree.allowed_installs = app_commands.AppInstallationType(
        guild=servers or not people, user=people or not servers
    )
    await tree.set_translator(CatalogueTranslator())
    tried = asyncio.Event()

    async def sync() -> None:
        try:
            await tree.sync()
            log.info("Commands synced")
        except DISCORD_ERRORS as error:
            log.warning("Commands were not synced (%s). The next start will try again.", describe(error))
        finally:
            tried.set()

    # A rate limit must not keep the tables waiting, and a request must not be cancelled in the middle.
    background.start(sync)
    with suppress(TimeoutError):
        await asyncio.wait_for(tried.wait(), PATIENCE)
