"""A bot with no game in it, for testing the stand-in."""

import asyncio
import os
from typing import Literal

import discord
from discord import app_commands, ui
from discord.ext import commands


def screen(text, *items):
    view = ui.LayoutView()
    view.add_item(ui.TextDisplay(text))
    for item in items:
        view.add_item(ui.ActionRow(item) if isinstance(item, ui.Button | ui.Select) else item)
    view.stop()
    return view


def counter(count):
    return screen(f"Count {count}", ui.Button(label=f"Add to {count}", custom_id=f"add:{count}"))


class ToyBot(commands.AutoShardedBot):
    """It answers /toy count and the counter's button. Other interactions wait in `inbox` for the test."""

    def __init__(self):
        super().__init__((), intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)
        self.inbox = asyncio.Queue()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip discord.py's five seconds between logins."""

    async def setup_hook(self):
        toy = app_commands.Group(name="toy", description="Toys")

        @toy.command(description="Post a counter")
        async def count(interaction, start: app_commands.Range[int, 0, 9] = 0):
            await interaction.response.send_message(view=counter(start))

        @toy.command(description="Leave the answer to the test")
        async def ask(interaction, who: discord.User | None = None, mood: Literal["glad", "sad"] = "glad"):
            self.inbox.put_nowait(interaction)

        self.tree.add_command(toy)
        await self.tree.sync()

    async def on_interaction(self, interaction):
        action, _, count = interaction.data.get("custom_id", "").partition(":")
        if action == "add":
            await interaction.response.edit_message(view=counter(int(count) + 1))
        elif action:
            self.inbox.put_nowait(interaction)


def main():
    ToyBot().run(os.environ["DISCORD_TOKEN"])
