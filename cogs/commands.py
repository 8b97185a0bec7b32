"""The slash commands."""

from collections.abc import Awaitable, Callable, Mapping
from enum import StrEnum
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.i18n import mark
from bot.ui.options import LENGTHS
from bot.ui.terms import LEVELS, RULE_SETS
from cogs import account, hosting, playing, records
from cogs.request import Request, Services, serve
from engine.rules import MAX_SEATS, MIN_SEATS

Value = TypeVar("Value", bound=StrEnum)


def _choices(names: Mapping[Value, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value.value) for value, name in names.items()]


class Commands(commands.Cog):
    crazy8 = app_commands.Group(name="crazy8", description=mark("Play Crazy Eights"))

    def __init__(self, services: Services) -> None:
        self._services = services

    async def _at_the_table(
        self, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[None]]
    ) -> None:
        async def find_and_handle(request: Request) -> None:
            await request.channel_table()
            await handler(request)

        await serve(self._services, interaction, find_and_handle)

    @crazy8.command(description=mark("Open a table in this channel"))
    @app_commands.describe(
        rules=mark("Which published rules to play by"),
        seats=mark("How many seats. The AI takes the empty ones"),
        length=mark("A match to a target score, or one deal"),
        power_cards=mark("2 draws two, queen skips, ace reverses (Classic only)"),
        ai=mark("How well the AI plays"),
    )
    @app_commands.choices(rules=_choices(RULE_SETS), length=_choices(LENGTHS), ai=_choices(LEVELS))
    async def start(
        self,
        interaction: discord.Interaction,
        rules: str | None = None,
        seats: app_commands.Range[int, MIN_SEATS, MAX_SEATS] | None = None,
        length: str | None = None,
        power_cards: bool | None = None,
        ai: str | None = None,
    ) -> None:
        given = zip(hosting.START_OPTIONS, (rules, seats, length, power_cards, ai), strict=True)
        typed = {name: str(value) for name, value in given if value is not None}
        await serve(self._services, interaction, lambda request: hosting.start(request, typed))

    @crazy8.command(description=mark("Bring back a parked or paused table"))
    async def resume(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, hosting.resume)

    @crazy8.command(description=mark("Leave the table. The AI plays your seat until you come back"))
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, hosting.leave)

    @crazy8.command(
        description=mark("End the table. In a rated match you are placed last unless the others agree first")
    )
    async def end(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, hosting.end)

    @crazy8.command(description=mark("How to play, by this table's rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, hosting.rules)

    @crazy8.command(description=mark("See a player's record and rating"))
    @app_commands.describe(player=mark("Whose record. Leave it out for your own"))
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await serve(
            self._services, interaction, lambda request: records.stats(request, player or interaction.user)
        )

    @crazy8.command(description=mark("See this server's ranking"))
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, records.leaderboard)

    @crazy8.command(description=mark("Play today's deal against the expert, privately"))
    async def daily(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, records.daily)

    @crazy8.command(description=mark("Set this server's default options (Manage Server)"))
    async def settings(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, account.show_defaults)

    @crazy8.command(description=mark("Erase everything this bot has stored about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, account.ask_to_forget)

    @app_commands.command(description=mark("See privately which move to make, and why"))
    async def hint(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, playing.hint)

    @app_commands.command(description=mark("See the score, deal by deal"))
    async def score(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, playing.score)
