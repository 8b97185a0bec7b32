"""The answer to one interaction: in time, once, and never a private screen on a public message."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeVar

import discord

from bot.model.refusal import Refusal, RefusedError
from bot.publish import error_codes
from bot.publish.delivery import View, deliver
from bot.publish.editors import NO_MENTIONS, TOKEN_LIFE, FollowUpEditor, OriginalEditor, TokenEditor
from bot.publish.permissions import posts_are_private
from bot.ui import custom_ids
from bot.ui.components import Form, Screen, content_of
from bot.ui.layout import modal_of

log = logging.getLogger(__name__)

# Discord allows three seconds, some of which the network takes.
DEFER_AFTER = 1.5
Result = TypeVar("Result")
_Callback = discord.InteractionCallbackResponse[Any] | None


class _Stage(Enum):
    WAITING = auto()
    # A command's private "thinking" message stands, and the answer must fill it in.
    THINKING = auto()
    ANSWERED = auto()


async def _twice(request: Callable[[], Awaitable[Result]]) -> Result:
    """discord.py repeats a request after a 5xx or a 429, but not after a dropped connection."""
    try:
        return await request()
    except error_codes.NETWORK_ERRORS:
        return await request()


def _table_of(message: discord.Message) -> int | None:
    """The table that a message's own buttons name, whatever a click on it claims."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    with suppress(RefusedError, IndexError):
        return custom_ids.parse(rows[0].children[0].custom_id or "", []).table_id
    return None


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        # `interaction.response` would tie the two in a cycle, which lies in memory until a full collection.
        self._response = discord.InteractionResponse(interaction)
        self._received_at = time.monotonic()
        self._stage = _Stage.WAITING
        self._one_at_a_time = asyncio.Lock()
        self._came_back_private = False
        self.on_sent: Callable[[int], None] = lambda message_id: None
        message = interaction.message
        self.clicked_id = None if message is None else message.id
        self.from_private = message is not None and message.flags.ephemeral
        self.clicked_table = None if message is None or self.from_private else _table_of(message)
        # A token is kept for minutes, and the clicked message is most of an interaction's weight.
        interaction.message = None

    @property
    def seconds_left(self) -> float:
        return self._received_at + TOKEN_LIFE - time.monotonic()

    @property
    def acknowledged(self) -> bool:
        return self._stage is not _Stage.WAITING

    @property
    def answered(self) -> bool:
        return self._stage is _Stage.ANSWERED

    @property
    def posts_are_private(self) -> bool:
        return self._came_back_private or posts_are_private(self.interaction)

    async def settled(self) -> None:
        """Wait for any message that is on its way."""
        async with self._one_at_a_time:
            pass

    async def defer(self) -> TokenEditor | None:
        """Acknowledge without an answer. A click's token can then edit the message it came from."""
        async with self._one_at_a_time:
            if self._stage is _Stage.WAITING:
                try:
                    await self._respond(lambda: self._response.defer(ephemeral=True))
                except error_codes.DISCORD_ERRORS as error:
                    log.warning("An interaction could not be acknowledged: %s", error_codes.describe(error))
                    return None
                self._stage = _Stage.THINKING if self.clicked_id is None else _Stage.ANSWERED
        return None if self.clicked_id is None else self._original(self.clicked_id)

    async def in_place(self, screen: Screen) -> TokenEditor:
        """Redraw the private message that was clicked. Anything else gets a new private message."""
        if self.clicked_id is None or not self.from_private:
            return await self.private(screen)
        clicked = self._original(self.clicked_id)

        def redraw(view: View, files: list[discord.File]) -> Awaitable[_Callback]:
            return self._response.edit_message(view=view, attachments=files, allowed_mentions=NO_MENTIONS)

        try:
            async with self._one_at_a_time:
                if self._stage is not _Stage.WAITING or not await self._respond(
                    lambda: deliver(screen, redraw)
                ):
                    await _twice(lambda: clicked.edit(screen))
        except discord.HTTPException as error:
            if error.code not in (error_codes.MESSAGE_GONE, error_codes.THREAD_ARCHIVED):
                raise
            return await self.private(screen)
        return clicked

    async def form(self, form: Form) -> None:
        """Discord takes a form only as the first answer."""
        async with self._one_at_a_time:
            if self._stage is not _Stage.WAITING:
                raise RefusedError(Refusal.FORM_TOO_LATE)
            await self._respond(lambda: self._response.send_modal(modal_of(form)))

    async def instead_of_clicked(self, screen: Screen) -> TokenEditor:
        """Send a new private message, and remove the private one that was clicked."""
        clicked = await self.defer()
        sent = await self.private(screen)
        if clicked is not None and self.from_private:
            with suppress(*error_codes.DISCORD_ERRORS):
                await clicked.delete()
        return sent

    async def private(self, screen: Screen) -> TokenEditor:
        async with self._one_at_a_time:
            if first := await self._answer_first(screen, NO_MENTIONS, ephemeral=True):
                return first
            if self._stage is _Stage.THINKING:
                return await self._fill_in(screen)
            # A second copy of a private message does less harm than none.
            return await _twice(lambda: self._follow_up(screen, NO_MENTIONS, ephemeral=True))

    async def public(self, screen: Screen, mentions: discord.AllowedMentions = NO_MENTIONS) -> TokenEditor:
        posted = await self._post(screen, mentions)
        if self._came_back_private:
            with suppress(*error_codes.DISCORD_ERRORS):
                await posted.delete()
            raise error_codes.CameBackPrivateError
        return posted

    async def _post(self, screen: Screen, mentions: discord.AllowedMentions) -> TokenEditor:
        async with self._one_at_a_time:
            if first := await self._answer_first(screen, mentions, ephemeral=False):
                return first
            if self._stage is not _Stage.THINKING:
                return await self._follow_up(screen, mentions, ephemeral=False)
            # The private placeholder cannot turn public, and would swallow a follow-up until it is filled in.
            placeholder = await self._fill_in(screen)
            posted = await self._follow_up(screen, mentions, ephemeral=False)
            with suppress(*error_codes.DISCORD_ERRORS):
                await placeholder.delete()
            return posted

    async def _fill_in(self, screen: Screen) -> TokenEditor:
        def fill(view: View, files: list[discord.File]) -> Awaitable[discord.InteractionMessage]:
            return self.interaction.edit_original_response(
                view=view, attachments=files, allowed_mentions=NO_MENTIONS
            )

        message = await _twice(lambda: deliver(screen, fill))
        self._stage = _Stage.ANSWERED
        return self._original(message.id)

    async def _answer_first(
        self, screen: Screen, mentions: discord.AllowedMentions, *, ephemeral: bool
    ) -> TokenEditor | None:
        """Send a message as the first answer. None means that something else came first."""
        if self._stage is not _Stage.WAITING:
            return None

        def send(view: View, files: list[discord.File]) -> Awaitable[_Callback]:
            return self._response.send_message(
                view=view, files=files, allowed_mentions=mentions, ephemeral=ephemeral, **content_of(screen)
            )

        callback = await self._respond(lambda: deliver(screen, send))
        if callback and callback.message_id:
            message_id, hidden = callback.message_id, not ephemeral and callback.is_ephemeral()
        else:
            # What arrived may be a deferral whose reply was lost. The original is then not this message,
            # and after a click on the table it is the table itself.
            original = await _twice(self.interaction.original_response)
            if original.flags.loading:
                self._stage = _Stage.THINKING
            if original.flags.loading or original.id == self.clicked_id:
                return None
            message_id, hidden = original.id, not ephemeral and original.flags.ephemeral
        self._came_back_private |= hidden
        self.on_sent(message_id)
        return self._original(message_id)

    async def _follow_up(
        self, screen: Screen, mentions: discord.AllowedMentions, *, ephemeral: bool
    ) -> TokenEditor:
        webhook = self.interaction.followup
        silent = not ephemeral and mentions is NO_MENTIONS
        sent = await deliver(
            screen,
            lambda view, files: webhook.send(
                view=view,
                files=files,
                allowed_mentions=mentions,
                ephemeral=ephemeral,
                silent=silent,
                wait=True,
                **content_of(screen),
            ),
        )
        self._came_back_private |= not ephemeral and sent.flags.ephemeral
        self.on_sent(sent.id)
        return FollowUpEditor(webhook, sent.id, self._received_at)

    async def _respond(self, respond: Callable[[], Awaitable[_Callback]]) -> _Callback:
        """None means that Discord already has a first answer, whose reply was lost."""
        callback = None
        try:
            callback = await _twice(respond)
        except discord.HTTPException as error:
            if error.code != error_codes.ALREADY_ACKNOWLEDGED:
                raise
        self._stage = _Stage.ANSWERED
        return callback

    def _original(self, message_id: int) -> OriginalEditor:
        return OriginalEditor(self.interaction, message_id, self._received_at)
