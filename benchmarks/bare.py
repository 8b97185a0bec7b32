"""The floor: the fewest messages and commits that keep our promises, sent through discord.py with no game behind them.

Each click is one commit and the hand. The table is edited as late as it may be. With company, each turn
also edits the next player's hand, and no other.
"""

import asyncio
import gc
import os
from random import Random

import aiosqlite
import discord
import uvloop

from benchmarks.freshness import ALONE, WITH_COMPANY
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
# The custom_id of a click that ends no turn, and so changes only the hand.
MID_TURN = "mid-turn"
TIME_TO_EDIT = 0.2


class _Drawn(Layout):
    """Its payload is made once."""

    def __init__(self, screen):
        super().__init__(screen)
        self._payload = super().to_components()

    def to_components(self):
        return self._payload


class _Table:
    def __init__(self, opening, next_hand):
        self._opening, self._next_hand, self._edit = opening, next_hand, None

    async def turn_ended(self, hand, table):
        if self._next_hand:
            await self._next_hand.edit(view=hand)
        if self._edit is None or self._edit.done():
            self._edit = asyncio.create_task(self._catch_up(table))

    async def _catch_up(self, table):
        await asyncio.sleep((WITH_COMPANY if self._next_hand else ALONE) - TIME_TO_EDIT)
        await self._opening.edit_original_response(view=table)


def _screens():
    """A hand of five, drawn once."""
    ann = Person(1, 1, "Ann")
    game = lobby.new_lobby(1, Location(1, 1, "en"), Options(), Player(person=ann), 0)
    game, fmt = lobby.deal(game, ann, 0, 0, Random(1)), Formatter(language("en"), ART)
    return hand_screen(game.table, game.view_for(ann), fmt), table_screen(game.table, game.public, fmt)


async def _serve():
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree, tables, (hand, table) = discord.app_commands.CommandTree(client), {}, map(_Drawn, _screens())
    database = await aiosqlite.connect(os.environ["CRAZY8_DATABASE"], isolation_level=None)
    await database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves AS SELECT 0 AS made"
    )

    @tree.command(name="play", description="Open a table")
    async def start(interaction: discord.Interaction, company: bool):
        await interaction.response.send_message(view=table)
        next_hand = await interaction.followup.send(view=hand, ephemeral=True) if company else None
        tables[interaction.channel_id] = _Table(interaction, next_hand)
        await interaction.followup.send(view=hand, ephemeral=True)

    @client.event
    async def on_interaction(interaction):
        if interaction.type is discord.InteractionType.component:
            await database.execute_fetchall("UPDATE moves SET made = made + 1")
            await interaction.response.edit_message(view=hand)
            if interaction.data["custom_id"] != MID_TURN:
                await tables[interaction.channel_id].turn_ended(hand, table)

    await client.login(os.environ["DISCORD_TOKEN"])
    await tree.sync()
    # As in the real bot.
    gc.freeze()
    gc.set_threshold(20_000, 5, 20)
    await client.connect()


def main():
    uvloop.run(_serve())
