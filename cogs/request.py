"""One interaction on its way through: who asked, what can serve them, and the one place errors are answered."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from msgspec import Struct

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Person, Place, Status
from bot.publish.error_codes import DISCORD_ERRORS, describe
from bot.publish.permissions import has_bot, missing_permissions
from bot.publish.publisher import Publisher
from bot.publish.reply import DEFER_AFTER, Reply
from bot.runtime.background import Background
from bot.runtime.settings import Settings
from bot.service.dailies import Dailies
from bot.service.hall import Hall
from bot.service.housekeeping import Housekeeping
from bot.service.records import Records
from bot.service.seating import WHY_NOT_LIVE
from bot.service.tables import Change, Tables
from bot.ui.components import Screen, lines
from bot.ui.custom_ids import NO_TABLE
from bot.ui.daily import summary_text
from bot.ui.hand import PLAIN, Overlay
from bot.ui.notices import notice
from bot.ui.refusals import apology, explain

log = logging.getLogger(__name__)


class Services(Struct, frozen=True):
    settings: Settings
    tables: Tables
    hall: Hall
    records: Records
    dailies: Dailies
    housekeeping: Housekeeping
    publisher: Publisher
    background: Background


class Request:
    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services = services
        self.tables, self.hall, self.publisher = services.tables, services.hall, services.publisher
        self.interaction = interaction
        self.reply = Reply(interaction)
        self.person = Person(interaction.user.id, interaction.user.display_name)
        self.channel_id = interaction.channel_id or 0
        self.fmt = self.publisher.formatter(interaction.locale)
        self.table_id = NO_TABLE
        self._named: Game | None = None
        # Whether a refusal is best answered with the person's hand as it is now.
        self.from_hand = False

    @property
    def place(self) -> Place:
        interaction = self.interaction
        spoken = str(interaction.guild_locale or interaction.locale)
        return Place(self.channel_id, interaction.guild_id, spoken, has_bot(interaction))

    @property
    def answers_are_private(self) -> bool:
        """Discord hides the answers of an app that a server has not added, from those it does not trust with one."""
        interaction = self.interaction
        return (
            interaction.guild_id is not None
            and not has_bot(interaction)
            and not interaction.permissions.use_external_apps
        )

    def require_permissions(self, *also: str) -> None:
        if missing := missing_permissions(self.interaction, *also):
            raise RefusedError(Refusal.MISSING_PERMISSIONS, permissions=missing)

    async def table(self, table_id: int) -> Game:
        """The table that a button names, which must be this channel's or the person's own."""
        game = await self.tables.get(table_id)
        owner = game.table.owner
        if not (game.table.place.channel_id == self.channel_id if owner is None else owner == self.person.id):
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        self.table_id, self._named = table_id, game
        return game

    @property
    def game(self) -> Game:
        """That table, as it stood when the button was pressed."""
        assert self._named is not None
        return self._named

    async def channel_table(self) -> Game:
        game = await self.hall.table_for(self.channel_id, self.person.id)
        self.table_id = game.table.id
        return game

    async def act(self, change: Change) -> Game:
        return await self.tables.act(self.table_id, self.person, change)

    async def show_hand(self, game: Game, overlay: Overlay = PLAIN) -> None:
        if game.table.day is not None and game.table.status is Status.FINISHED:
            summary = summary_text(await self.services.dailies.summary(game), self.fmt)
            overlay = Overlay(note=lines(summary, overlay.note))
        await self.publisher.show_hand(self.reply, game, overlay)

    async def show(self, screen: Screen, about: Game | None) -> None:
        if about is not None and about.table.live:
            await self.publisher.catch_up(self.reply, about)
        await self.reply.private(screen)

    async def tell(self, text: str) -> None:
        await self.reply.private(notice(text))


async def serve(
    services: Services, interaction: discord.Interaction, handler: Callable[[Request], Awaitable[object]]
) -> None:
    request = Request(services, interaction)
    deferral = services.background.later(DEFER_AFTER, request.reply.defer)
    try:
        with services.background.holding_shutdown():
            try:
                await handler(request)
            except RefusedError as error:
                await _refuse(request, error)
    except DISCORD_ERRORS as error:
        log.warning("Table %d: an answer did not reach Discord (%s)", request.table_id, describe(error))
    except Exception:
        log.exception("Table %d: an interaction failed", request.table_id)
        with suppress(*DISCORD_ERRORS):
            await request.tell(apology(request.fmt.say))
    finally:
        deferral.cancel()


async def _refuse(request: Request, error: RefusedError) -> None:
    why = explain(error, request.fmt.say)
    game = None
    if request.table_id != NO_TABLE:
        with suppress(RefusedError):
            game = await request.tables.get(request.table_id)
    if game is None:
        await request.tell(why)
    elif (
        request.from_hand
        and game.table.seat_of(request.person.id) is not None
        and error.reason is not Refusal.TABLE_ENDED
    ):
        await request.show_hand(game, Overlay(note=f"⚠️ {why}"))
    else:
        # A stopped table that refuses a button for being stopped is still showing that button.
        if game.table.live or error.reason in WHY_NOT_LIVE.values():
            await request.publisher.catch_up(request.reply, game)
        await request.tell(why)
