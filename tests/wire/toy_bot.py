"""A bot with no game in it, for testing the stand-in."""

import asyncio
import os
from typing import Literal

import discord
from discord import app_commands, ui
from discord.ext import commands

COLOURS = {"Red": "r", "Rose": "o", "Blue": "b"}


def screen(text, *items):
    view = ui.LayoutView()
    view.add_item(ui.TextDisplay(text))
    for item in items:
        view.add_item(ui.ActionRow(item) if isinstance(item, ui.Button | ui.Select) else item)
    view.stop()
    return view


def counter(count):
    return screen(f"Count {count}", ui.Button(label=f"Add to {count}", custom_id=f"add:{count}"))


def form():
    modal = ui.Modal(title="Set the count", custom_id="form")
    modal.add_item(ui.Label(text="New count", component=ui.TextInput(custom_id="count", max_length=3)))
    modal.stop()
    return modal


async def _take_form(interaction):
    [label] = interaction.data["components"]
    if (typed := label["component"]["value"]).isdecimal():
        await interaction.response.edit_message(view=counter(int(typed)))
    else:
        await interaction.response.send_message("Not a number", ephemeral=True)


class ToyBot(commands.AutoShardedBot):
    """It answers /toy count, /toy paint, its buttons and its form. The rest waits in `inbox` for the test."""

    def __init__(self):
        super().__init__((), intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)
        self.inbox = asyncio.Queue()
        self._unanswered = []

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip discord.py's five seconds between logins."""

    async def setup_hook(self):
        toy = app_commands.Group(name="toy", description="Toys")

        @toy.command(description="Post a counter")
        async def count(interaction, start: app_commands.Range[int, 0, 9] = 0):
            await interaction.response.send_message(view=counter(start))

        @toy.command(description="Leave the answer to the test")
        async def ask(
            interaction,
            who: discord.User | None = None,
            mood: Literal["glad", "sad"] = "glad",
            about: str = "",
        ):
            self.inbox.put_nowait(interaction)

        @ask.autocomplete("about")
        async def leave_to_the_test(interaction, typed):
            self.inbox.put_nowait(interaction)
            # discord.py would answer with whatever this returned.
            self._unanswered.append(forever := asyncio.Future())
            await forever

        @toy.command(description="Suggest colours")
        async def paint(interaction, colour: app_commands.Range[str, 1, 20], coats: int):
            await interaction.response.send_message(f"{coats} of {colour}")

        @paint.autocomplete("colour")
        async def colours(interaction, typed):
            names = [name for name in COLOURS if name.lower().startswith(typed)]
            return [app_commands.Choice(name=name, value=COLOURS[name]) for name in names]

        @self.tree.context_menu(name="Poke")
        async def poke(interaction, who: discord.Member):
            await interaction.response.send_message(f"{who.display_name}, bot: {who.bot}")

        self.tree.add_command(toy)
        await self.tree.sync()

    async def on_interaction(self, interaction):
        action, _, count = interaction.data.get("custom_id", "").partition(":")
        if action == "add":
            await interaction.response.edit_message(view=counter(int(count) + 1))
        elif action == "set":
            await interaction.response.send_modal(form())
        elif action == "form":
            await _take_form(interaction)
        elif action:
            self.inbox.put_nowait(interaction)


def main():
    ToyBot().run(os.environ["DISCORD_TOKEN"])
