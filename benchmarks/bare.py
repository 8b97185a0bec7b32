"""The floor: our two messages and one commit for each click, sent through discord.py with no game behind them."""

import os
from random import Random

import aiosqlite
import discord
import uvloop

from bot.i18n import language
from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.player import Player
from bot.model.transitions import lobby
from bot.pictures.deck import KEYS
from bot.ui.formatter import Formatter
from bot.ui.hand import hand_screen
from bot.ui.layout import Layout
from bot.ui.table import table_screen

# The benchmark puts these in the stand-in, as if they had been uploaded. The names are of the usual length.
ART = {
    key: discord.PartialEmoji(name=f"c8_{key}_of_hearts_0000", id=10**18 + number)
    for number, key in enumerate(KEYS)
}


def _screens():
    """A hand of five, drawn once."""
    ann = Person(1, 1, "Ann")
    game = lobby.new_lobby(1, Location(1, 1, "en"), Options(), Player(person=ann), 0)
    game, fmt = lobby.deal(game, ann, 0, 0, Random(1)), Formatter(language("en"), ART)
    return hand_screen(game.table, game.view_for(ann), fmt), table_screen(game.table, game.public, fmt)


async def _serve():
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree, opened, (hand, table) = discord.app_commands.CommandTree(client), {}, _screens()
    database = await aiosqlite.connect(os.environ["CRAZY8_DATABASE"], isolation_level=None)
    await database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves AS SELECT 0 AS made"
    )

    @tree.command(name="play", description="Open a table")
    async def start(interaction: discord.Interaction):
        opened[interaction.channel_id] = interaction
        await interaction.response.send_message(view=Layout(table))
        await interaction.followup.send(view=Layout(hand), ephemeral=True)

    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            await database.execute_fetchall("UPDATE moves SET made = made + 1")
            await interaction.response.edit_message(view=Layout(hand))
            await opened[interaction.channel_id].edit_original_response(view=Layout(table))

    await client.login(os.environ["DISCORD_TOKEN"])
    await tree.sync()
    await client.connect()


def main():
    uvloop.run(_serve())
