"""Tells Discord about the slash commands, in every language, when they have changed."""

import hashlib
import json
import logging

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n import ENGLISH, language
from bot.publish.error_codes import DISCORD_ERRORS, describe
from bot.store.metadata import MetadataStore

log = logging.getLogger(__name__)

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


async def sync_commands(tree: app_commands.CommandTree[discord.Client], metadata: MetadataStore) -> None:
    application = tree.client.application
    # A command may name only the kinds of install that the application allows.
    servers_only = (
        application and application.guild_integration_config and not application.user_integration_config
    )
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=not servers_only)
    translator = CatalogueTranslator()
    await tree.set_translator(translator)
    payload = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    described = json.dumps([tree.client.application_id, payload], sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    if digest == await metadata.get("commands"):
        return
    try:
        await tree.sync()
    except DISCORD_ERRORS as error:
        log.warning("Commands were not synced (%s). The next start will try again.", describe(error))
    else:
        await metadata.set("commands", digest)
        log.info("Commands synced")
