"""The slash commands."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.i18n import mark
from bot.model.option import Option
from bot.model.options import OPTIONS, TYPED_OPTIONS
from cogs import account, ending, hosting, learning, opening, playing, records, resuming, rule_sets
from cogs.request import Request
from cogs.services import Services
from cogs.serving import serve

Callback = Callable[..., Any]


def _annotation(option: Option) -> object:
    numbers = [value for value in option.values if isinstance(value, int)]
    if len(numbers) < len(option.values):
        return str
    return bool if isinstance(numbers[0], bool) else app_commands.Range[int, min(numbers), max(numbers)]


def _taking_the_typed_options(callback: Callback) -> Callback:
    """discord.py reads a command's options from its signature, so this writes one from their declarations."""
    options = {name: OPTIONS[name] for name in TYPED_OPTIONS}
    *leading, _ = inspect.signature(callback).parameters.values()
    typed = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(option))
        for name, option in options.items()
    ]
    callback.__signature__ = inspect.Signature([*leading, *typed])  # type: ignore[attr-defined]
    choices = {
        name: [
            app_commands.Choice(name=meant.word, value=str(value)) for value, meant in option.values.items()
        ]
        for name, option in options.items()
        if _annotation(option) is str and name != "rules"
    }
    described = app_commands.describe(**{name: option.description or "" for name, option in options.items()})
    return described(app_commands.choices(**choices)(callback))


class Commands(commands.Cog):
    crazy8 = app_commands.Group(name="crazy8", description=mark("Play Crazy Eights"))

    def __init__(self, services: Services) -> None:
        self._services = services

    async def _at_the_table(
        self, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[None]]
    ) -> None:
        async def find_and_handle(request: Request) -> None:
            await request.aim_at_table_in_front()
            await handler(request)

        await serve(self._services, interaction, find_and_handle)

    @crazy8.command(description=mark("Open a table in this channel"))
    @_taking_the_typed_options
    async def start(self, interaction: discord.Interaction, **given: object) -> None:
        typed = {name: str(value) for name, value in given.items() if value is not None}
        await serve(self._services, interaction, lambda request: opening.start(request, typed))

    @start.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await rule_sets.suggest(Request(self._services, interaction), typed)

    @crazy8.command(description=mark("Bring back a parked or paused table"))
    async def resume(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, resuming.resume_here)

    @crazy8.command(description=mark("Leave the table. The AI plays your seat until you come back"))
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, hosting.leave)

    @crazy8.command(description=mark("End the table. In a rated match, resign or vote to stop"))
    async def end(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, ending.end)

    @crazy8.command(description=mark("How to play, by this table's rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, learning.rules)

    @crazy8.command(description=mark("New here? Learn the game in a minute"))
    async def help(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, learning.show_help)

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

    @crazy8.command(description=mark("Set this server's defaults and saved rule sets (Manage Server)"))
    async def settings(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, account.show_defaults)

    @crazy8.command(description=mark("Erase everything this bot has stored about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, account.forget)

    @app_commands.command(description=mark("See privately which move to make, and why"))
    async def hint(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, playing.hint)

    @app_commands.command(description=mark("See the score, deal by deal"))
    async def score(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, playing.score)
