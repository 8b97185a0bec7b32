"""One interaction on its way through: who asked, where, about which table, and how to answer them."""

from collections.abc import Callable
from typing import Any, cast

import discord

from bot.model.game import Game
from bot.model.kinds import Daily
from bot.model.moderation import Act
from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.phases import Ending
from bot.model.refusal import Refusal, RefusedError
from bot.model.server import Server
from bot.model.table import Table
from bot.publish.permissions import MODERATING, has_bot, holds_here, missing_permissions
from bot.publish.reply import Reply
from bot.service.tables import Transition
from bot.ui.components import Screen, lines
from bot.ui.custom_ids import NO_TABLE
from bot.ui.daily import summary_text
from bot.ui.formatter import Formatter
from bot.ui.notices import notice
from cogs.services import Services


def data_of(interaction: discord.Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data)


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.tables, self.publisher = services.tables, services.publisher
        self.interaction = interaction
        self.reply = Reply(interaction)
        self.person = self.person_for(interaction.user)
        self.channel_id = interaction.channel_id or 0
        self.fmt = self.publisher.formatter(interaction.locale)
        self._table: Table | None = None
        self._server: Server | None = None
        # Whether a refusal is best answered with the person's hand as it is now.
        self.from_hand = False

    def person_for(self, user: discord.User | discord.Member) -> Person:
        return self.person_with(user.id, user.display_name)

    def picked_people(self) -> list[Person]:
        """Those chosen in a menu of members, other than bots."""
        resolved = data_of(self.interaction).get("resolved", {})
        nicks = {key: member.get("nick") for key, member in resolved.get("members", {}).items()}
        return [
            self.person_with(int(key), nicks.get(key) or user.get("global_name") or user["username"])
            for key, user in resolved.get("users", {}).items()
            if not user.get("bot")
        ]

    def person_with(self, user_id: int, name: str = "") -> Person:
        return self.services.stores.database.keyring.person(user_id, name)

    @property
    def location(self) -> Location:
        """Where the request was made, unless it reaches across to a table in another channel."""
        if self._table is not None and self._is_elsewhere(self._table):
            return self._table.location
        interaction = self.interaction
        spoken = str(interaction.guild_locale or interaction.locale)
        return Location(self.channel_id, interaction.guild_id, spoken, has_bot(interaction))

    @property
    def moderator(self) -> bool:
        # Permissions are those of this channel, and say nothing of a table's in another.
        return self.location.channel_id == self.channel_id and holds_here(self.interaction, MODERATING)

    @property
    def answers_are_private(self) -> bool:
        return self.reply.posts_are_private

    def require_permissions(self, *also: str) -> None:
        if missing := missing_permissions(self.interaction, *also):
            raise RefusedError(Refusal.MISSING_PERMISSIONS, permissions=missing)

    async def defaults(self) -> Options:
        return (await self.server()).defaults

    async def server(self) -> Server:
        if self._server is None:
            guild_id = self.interaction.guild_id
            self._server = Server() if guild_id is None else await self.services.stores.servers.load(guild_id)
        return self._server

    @property
    def manager(self) -> bool:
        return self.interaction.guild_id is not None and self.interaction.permissions.manage_guild

    async def managed_server(self) -> Server:
        self._require_manager()
        return await self.server()

    async def change_server(self, change: Callable[[Server], Server], act: Act | None = None) -> Server:
        guild_id, servers = self._require_manager(), self.services.stores.servers
        self._server = await servers.change(guild_id, change, has_bot=has_bot(self.interaction), act=act)
        return self._server

    def _require_manager(self) -> int:
        if self.interaction.guild_id is None or not self.manager:
            raise RefusedError(Refusal.NOT_MANAGER)
        return self.interaction.guild_id

    async def public_formatter(self) -> Formatter:
        return self.publisher.formatter((await self.defaults()).language or self.location.language)

    async def aim_at(self, table_id: int) -> Table:
        """The table that a button names, which must be this channel's, or the person's own in this server."""
        table = await self.tables.without_cards(table_id)
        mine, guild_id = table.seat_ever_of(self.person) is not None, self.interaction.guild_id
        in_reach = mine and guild_id is not None and guild_id == table.location.guild_id
        elsewhere = self._is_elsewhere(table)
        if (elsewhere and not in_reach) or (table.private and not mine):
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        if elsewhere:
            self.services.finder.note_visit(self.person, self.channel_id, table.id)
        self._table = table
        return table

    def _is_elsewhere(self, table: Table) -> bool:
        return table.location.channel_id != self.channel_id and not isinstance(table.kind, Daily)

    async def aim_at_table_in_front(self, *, public_only: bool = False) -> Table:
        self._table = await self.services.finder.in_front_of(
            self.person, self.channel_id, public_only=public_only
        )
        return self._table

    @property
    def table(self) -> Table:
        """The table aimed at, as it stood when the request arrived."""
        assert self._table is not None
        return self._table

    @property
    def table_id(self) -> int:
        return NO_TABLE if self._table is None else self._table.id

    async def game(self) -> Game:
        return await self.tables.get(self.table_id)

    async def act(self, transition: Transition) -> Game:
        """A change that also shows the person to be at the table."""
        return await self.tables.act(self.table_id, self.person, self.location, transition)

    async def change(self, transition: Transition) -> Game:
        return await self.tables.change(self.table_id, transition)

    async def show_hand(self, game: Game, note: str | None = None) -> None:
        if isinstance(game.table.kind, Daily) and game.table.ending is Ending.PLAYED_OUT:
            summary = await self.services.dailies.summary(game, self.interaction.guild_id)
            note = lines(summary_text(summary, self.fmt), note)
        await self.publisher.show_hand(self.reply, game, self.person, note)

    async def show(self, screen: Screen, *, in_place: bool = False) -> None:
        """Answer privately. The interaction also serves to update a live table that it is about."""
        if self.tables.in_memory(self.table_id):
            await self.publisher.catch_up(self.reply, await self.game())
        await (self.reply.in_place if in_place else self.reply.private)(screen)

    async def tell(self, text: str) -> None:
        await self.reply.private(notice(text))
