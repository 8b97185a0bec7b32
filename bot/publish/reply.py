"""The answer to one interaction: in time, once, and never a private screen on a public message."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any

import discord

from bot.publish.codes import ALREADY_ACKNOWLEDGED, DISCORD_ERRORS, NETWORK_ERRORS, code_of, describe
from bot.publish.handles import NO_MENTIONS, TOKEN_LIFE, FollowUp, Original, TokenHandle
from bot.ui.blocks import Screen
from bot.ui.layout import layout

log = logging.getLogger(__name__)

# Discord allows three seconds, some of which the network takes.
DEFER_AFTER = 1.5


class _Stage(Enum):
    WAITING = auto()
    # A command's private "thinking" message stands, and the answer must fill it in.
    THINKING = auto()
    ANSWERED = auto()


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._received_at = time.monotonic()
        self._stage = _Stage.WAITING
        self._one_at_a_time = asyncio.Lock()
        self.on_sent: Callable[[int], None] = lambda message_id: None
        message = interaction.message
        self.clicked_id = None if message is None else message.id
        self.from_private = message is not None and message.flags.ephemeral
        # A token is kept for minutes, and the clicked message is most of an interaction's weight.
        interaction.message = None

    @property
    def seconds_left(self) -> float:
        return self._received_at + TOKEN_LIFE - time.monotonic()

    async def settled(self) -> None:
        """Wait for any message that is on its way."""
        async with self._one_at_a_time:
            pass

    async def defer(self) -> TokenHandle | None:
        """Acknowledge without an answer. A click's token can then edit the message it came from."""
        async with self._one_at_a_time:
            if self._stage is _Stage.WAITING:
                try:
                    await self._respond(lambda: self.interaction.response.defer(ephemeral=True))
                except DISCORD_ERRORS as error:
                    log.warning("An interaction could not be acknowledged: %s", describe(error))
                    return None
                self._stage = _Stage.THINKING if self.clicked_id is None else _Stage.ANSWERED
        return None if self.clicked_id is None else self._original(self.clicked_id)

    async def in_place(self, screen: Screen) -> TokenHandle:
        """Redraw the private message that was clicked. Anything else gets a new private message."""
        if self.clicked_id is None or not self.from_private:
            return await self.private(screen)
        clicked = self._original(self.clicked_id)
        async with self._one_at_a_time:
            response = self.interaction.response
            if self._stage is not _Stage.WAITING:
                await clicked.edit(screen)
            else:
                await self._respond(
                    lambda: response.edit_message(view=layout(screen), allowed_mentions=NO_MENTIONS)
                )
        return clicked

    async def private(self, screen: Screen) -> TokenHandle:
        async with self._one_at_a_time:
            if self._stage is _Stage.THINKING:
                return await self._fill_in(screen)
            return await self._send(screen, NO_MENTIONS, ephemeral=True)

    async def public(self, screen: Screen, mentions: discord.AllowedMentions = NO_MENTIONS) -> TokenHandle:
        async with self._one_at_a_time:
            if self._stage is not _Stage.THINKING:
                return await self._send(screen, mentions, ephemeral=False)
            # The private placeholder cannot turn public, and would swallow a follow-up until it is filled in.
            placeholder = await self._fill_in(screen)
            posted = await self._send(screen, mentions, ephemeral=False)
            await placeholder.delete()
            return posted

    async def _fill_in(self, screen: Screen) -> TokenHandle:
        message = await self.interaction.edit_original_response(
            view=layout(screen), allowed_mentions=NO_MENTIONS
        )
        self._stage = _Stage.ANSWERED
        return self._original(message.id)

    async def _send(
        self, screen: Screen, mentions: discord.AllowedMentions, *, ephemeral: bool
    ) -> TokenHandle:
        interaction = self.interaction
        message: dict[str, Any] = {
            "view": layout(screen),
            "allowed_mentions": mentions,
            "ephemeral": ephemeral,
        }
        if self._stage is _Stage.WAITING:
            callback = await self._respond(lambda: interaction.response.send_message(**message))
            message_id = (callback and callback.message_id) or (await interaction.original_response()).id
            self.on_sent(message_id)
            return self._original(message_id)
        silent = not ephemeral and mentions is NO_MENTIONS
        sent = await interaction.followup.send(**message, silent=silent, wait=True)
        self.on_sent(sent.id)
        return FollowUp(interaction.followup, sent.id, self._received_at)

    async def _respond(
        self, respond: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> discord.InteractionCallbackResponse[Any] | None:
        callback = None
        try:
            try:
                callback = await respond()
            except NETWORK_ERRORS:
                callback = await respond()
        except discord.HTTPException as error:
            # This follows a retry whose first try did arrive.
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                raise
        self._stage = _Stage.ANSWERED
        return callback

    def _original(self, message_id: int) -> Original:
        return Original(self.interaction, message_id, self._received_at)
