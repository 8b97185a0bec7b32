"""The baseline: a textbook discord.py bot with no game in it.

For each click it dispatches a DynamicItem, commits once, answers with ten buttons and edits one channel message.
"""

import logging
import os

import aiosqlite
import discord
from discord.ext import commands


class Card(discord.ui.DynamicItem[discord.ui.Button], template=r"card:(?P<table>\d+):(?P<place>\d+)"):
    def __init__(self, table_id, place):
        super().__init__(discord.ui.Button(label=f"Card {place}", custom_id=f"card:{table_id}:{place}"))
        self.table_id = table_id

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(int(match["table"]), int(match["place"]))

    async def callback(self, interaction):
        database = interaction.client.database
        [(moves,)] = await database.execute_fetchall(
            "UPDATE tables SET moves = moves + 1 WHERE id = ? RETURNING moves", (self.table_id,)
        )
        await database.commit()
        await interaction.response.edit_message(content=f"Your hand, move {moves}", view=hand(self.table_id))
        await interaction.channel.get_partial_message(self.table_id).edit(content=f"Table, move {moves}")


def hand(table_id):
    view = discord.ui.View(timeout=None)
    for place in range(10):
        view.add_item(Card(table_id, place))
    return view


class Textbook(commands.Bot):
    async def setup_hook(self):
        self.database = await aiosqlite.connect(os.environ["CRAZY8_DATABASE"])
        await self.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE tables (id INTEGER PRIMARY KEY, moves INTEGER NOT NULL)"
        )
        self.add_dynamic_items(Card)

        @self.tree.command(description="Open a table")
        async def play(interaction: discord.Interaction):
            table_id = (await interaction.response.send_message("Table")).message_id
            await self.database.execute("INSERT INTO tables VALUES (?, 0)", (table_id,))
            await self.database.commit()
            await interaction.followup.send("Your hand", view=hand(table_id), ephemeral=True)

        await self.tree.sync()


def main():
    bot = Textbook((), intents=discord.Intents(guilds=True))
    bot.run(os.environ["DISCORD_TOKEN"], log_level=logging.ERROR)
