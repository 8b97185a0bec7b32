"""The slash commands. Each is declared here, and handled in the module of its subject."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.ext import commands

from bot.i18n import mark
from bot.model.options import TYPED_OPTIONS, Length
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
from cogs.aiming import at_the_hand, at_the_table
from cogs.command_options import as_typed, taking
from cogs.request import Request
from cogs.services import Services
from cogs.serving import serve

Arguments = ParamSpec("Arguments")


class Commands(commands.Cog):
    crazy8 = app_commands.Group(name="crazy8", description=mark("Play Crazy Eights"))

    def __init__(self, services: Services) -> None:
        self._services = services
        # discord.py takes no entry for the Apps menu from a cog's body.
        self.apps_entry = app_commands.ContextMenu(name="Challenge", callback=self.challenge_from_menu)

    async def _serve(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Request, Arguments], Awaitable[None]],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> None:
        await serve(self._services, interaction, lambda request: handler(request, *arguments, **named))

    @crazy8.command(description=mark("Open a table in this channel"))
    @taking(*TYPED_OPTIONS)
    async def start(self, interaction: discord.Interaction, **given: object) -> None:
        await self._serve(interaction, opening.start, as_typed(given))

    @crazy8.command(description=mark("Challenge someone to a duel, or me to play the expert"))
    @app_commands.describe(player=mark("Whom to challenge"))
    @taking("rules", "length", "pace")
    async def challenge(
        self, interaction: discord.Interaction, player: discord.User, **given: object
    ) -> None:
        await self._serve(interaction, challenging.challenge, player, as_typed(given))

    async def challenge_from_menu(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._serve(interaction, challenging.challenge, player, {})

    @crazy8.command(description=mark("Open a tournament's sign-up (Manage Events or Manage Server)"))
    @app_commands.describe(
        hours=mark("Start in this many hours. Leave it out to start at a press"),
        rounds=mark("Rounds before the final. Leave it out for 2 to 4, by how many join"),
    )
    @taking("rules", "length", without=Length.MATCH)
    async def tournament(
        self,
        interaction: discord.Interaction,
        hours: app_commands.Range[int, 1, LONGEST_SIGN_UP // HOUR] | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
        **given: object,
    ) -> None:
        await self._serve(interaction, tournaments.open_sign_up, as_typed(given), hours, rounds)

    @crazy8.command(description=mark("List your tables here, those waiting for you first"))
    async def games(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, agenda.show)

    @crazy8.command(
        description=mark("Bar someone, void a match, choose channels or erase records (moderators)")
    )
    @app_commands.describe(player=mark("Whom to bar, or whose match to void"))
    async def moderate(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await self._serve(interaction, moderating.look_up, player)

    @start.autocomplete("rules")
    @challenge.autocomplete("rules")
    @tournament.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await rule_sets.suggest(Request(self._services, interaction), typed)

    @crazy8.command(description=mark("Bring back a parked or paused table"))
    async def resume(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, resuming.resume_here)

    @crazy8.command(description=mark("Leave the table. The AI plays your seat until you come back"))
    async def leave(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, at_the_table, hosting.leave)

    @crazy8.command(description=mark("End the table. In a rated match, resign or vote to stop"))
    async def end(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, at_the_table, ending.end)

    @crazy8.command(description=mark("How to play, by this table's rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, learning.rules)

    @crazy8.command(description=mark("New here? Learn the game in a minute"))
    async def help(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, learning.show_help)

    @crazy8.command(description=mark("See a player's record and rating"))
    @app_commands.describe(player=mark("Whose record. Leave it out for your own"))
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await self._serve(interaction, records.stats, player or interaction.user)

    @crazy8.command(description=mark("See this server's ranking"))
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, records.leaderboard)

    @crazy8.command(description=mark("Play today's deal against the expert, privately"))
    async def daily(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, daily.play)

    @crazy8.command(description=mark("Set this server's defaults and saved rule sets (Manage Server)"))
    async def settings(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, defaults.show)

    @crazy8.command(description=mark("Erase everything this bot has stored about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, forgetting.forget)

    @app_commands.command(description=mark("See privately which move to make, and why"))
    async def hint(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, at_the_hand, playing.hint)

    @app_commands.command(description=mark("See the score, deal by deal"))
    async def score(self, interaction: discord.Interaction) -> None:
        await self._serve(interaction, playing.score)
