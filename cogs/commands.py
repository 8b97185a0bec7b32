"""The slash commands."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.i18n import mark
from bot.model.option import Option
from bot.model.options import OPTIONS, TYPED_OPTIONS, Length
from bot.model.pace import HOUR
from bot.model.tournament.schedule import LONGEST_SIGN_UP, MOST_ROUNDS
from cogs import (
    agenda,
    challenging,
    daily,
    defaults,
    ending,
    forgetting,
    hosting,
    learning,
    moderating,
    opening,
    playing,
    records,
    resuming,
    rule_sets,
    tournaments,
)
from cogs.request import Request
from cogs.services import Services
from cogs.serving import serve

Callback = Callable[..., Any]


def _annotation(option: Option) -> object:
    numbers = [value for value in option.values if isinstance(value, int)]
    if len(numbers) < len(option.values):
        return str
    return bool if isinstance(numbers[0], bool) else app_commands.Range[int, min(numbers), max(numbers)]


def _taking(*names: str, without: object = "") -> Callable[[Callback], Callback]:
    """`without` is a value that the command does not offer."""
    return lambda callback: _with_options(callback, names, without)


def _typed(given: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in given.items() if value is not None}


def _with_options(callback: Callback, names: tuple[str, ...], without: object) -> Callback:
    """discord.py reads a command's options from its signature, so this writes one from their declarations."""
    options = {name: OPTIONS[name] for name in names}
    *leading, _ = inspect.signature(callback).parameters.values()
    typed = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(option))
        for name, option in options.items()
    ]
    callback.__signature__ = inspect.Signature([*leading, *typed])  # type: ignore[attr-defined]
    choices = {
        name: [
            app_commands.Choice(name=meant.word, value=str(value))
            for value, meant in option.values.items()
            if value != without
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
        # discord.py takes no entry for the Apps menu from a cog's body.
        self.apps_entry = app_commands.ContextMenu(name="Challenge", callback=self.challenge_from_menu)

    async def _at_the_table(
        self, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[None]]
    ) -> None:
        async def find_and_handle(request: Request) -> None:
            await request.aim_at_table_in_front()
            await handler(request)

        await serve(self._services, interaction, find_and_handle)

    @crazy8.command(description=mark("Open a table in this channel"))
    @_taking(*TYPED_OPTIONS)
    async def start(self, interaction: discord.Interaction, **given: object) -> None:
        await serve(self._services, interaction, lambda request: opening.start(request, _typed(given)))

    @crazy8.command(description=mark("Challenge someone to a duel, or me to play the expert"))
    @app_commands.describe(player=mark("Whom to challenge"))
    @_taking("rules", "length", "pace")
    async def challenge(
        self, interaction: discord.Interaction, player: discord.User, **given: object
    ) -> None:
        await serve(
            self._services, interaction, lambda request: challenging.challenge(request, player, _typed(given))
        )

    async def challenge_from_menu(self, interaction: discord.Interaction, player: discord.User) -> None:
        await serve(self._services, interaction, lambda request: challenging.challenge(request, player, {}))

    @crazy8.command(description=mark("Open a tournament's sign-up (Manage Events or Manage Server)"))
    @app_commands.describe(
        hours=mark("Start in this many hours. Leave it out to start at a press"),
        rounds=mark("Rounds before the final. Leave it out for 2 to 4, by how many join"),
    )
    @_taking("rules", "length", without=Length.MATCH)
    async def tournament(
        self,
        interaction: discord.Interaction,
        hours: app_commands.Range[int, 1, LONGEST_SIGN_UP // HOUR] | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        **given: object,
    ) -> None:
        await serve(
            self._services,
            interaction,
            lambda request: tournaments.open_sign_up(request, _typed(given), hours, rounds),
        )

    @crazy8.command(description=mark("List your tables here, those waiting for you first"))
    async def games(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, agenda.show)

    @crazy8.command(
        description=mark("Bar someone, void a match, choose channels or erase records (moderators)")
    )
    @app_commands.describe(player=mark("Whom to bar, or whose match to void"))
    async def moderate(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await serve(
            self._services,
            interaction,
            lambda request: moderating.show(request, None, request.person_for(player) if player else None),
        )

    @start.autocomplete("rules")
    @challenge.autocomplete("rules")
    @tournament.autocomplete("rules")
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
        await serve(self._services, interaction, daily.play)

    @crazy8.command(description=mark("Set this server's defaults and saved rule sets (Manage Server)"))
    async def settings(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, defaults.show)

    @crazy8.command(description=mark("Erase everything this bot has stored about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, forgetting.forget)

    @app_commands.command(description=mark("See privately which move to make, and why"))
    async def hint(self, interaction: discord.Interaction) -> None:
        await self._at_the_table(interaction, playing.hint)

    @app_commands.command(description=mark("See the score, deal by deal"))
    async def score(self, interaction: discord.Interaction) -> None:
        await serve(self._services, interaction, playing.score)
