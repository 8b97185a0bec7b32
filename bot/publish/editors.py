"""The ways to edit or delete one message. Those that use an interaction token cost no bot-token request."""

import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from typing import Any

import discord

from bot.publish.delivery import deliver
from bot.ui.components import Screen

NO_MENTIONS = discord.AllowedMentions.none()
# The text names only those who are waited for, so only they are pinged.
PEOPLE_ONLY = discord.AllowedMentions(everyone=False, roles=False, users=True)
# Discord allows 15 minutes.
TOKEN_LIFE = 14.5 * 60


class Editor(ABC):
    message_id: int

    async def edit(self, screen: Screen) -> None:
        await deliver(
            screen, lambda view, files: self._edit(view=view, attachments=files, allowed_mentions=NO_MENTIONS)
        )

    @abstractmethod
    def _edit(self, **fields: Any) -> Awaitable[object]: ...

    @abstractmethod
    async def delete(self) -> None: ...


class TokenEditor(Editor):
    def __init__(self, message_id: int, issued_at: float) -> None:
        self.message_id = message_id
        self.issued_at = issued_at

    @property
    def seconds_left(self) -> float:
        return self.issued_at + TOKEN_LIFE - time.monotonic()


class OriginalEditor(TokenEditor):
    """An interaction's first answer, or the message whose button it came from."""

    def __init__(self, interaction: discord.Interaction, message_id: int, issued_at: float) -> None:
        super().__init__(message_id, issued_at)
        self._interaction = interaction

    def _edit(self, **fields: Any) -> Awaitable[object]:
        return self._interaction.edit_original_response(**fields)

    async def delete(self) -> None:
        await self._interaction.delete_original_response()


class FollowUpEditor(TokenEditor):
    def __init__(self, webhook: discord.Webhook, message_id: int, issued_at: float) -> None:
        super().__init__(message_id, issued_at)
        self._webhook = webhook

    def _edit(self, **fields: Any) -> Awaitable[object]:
        return self._webhook.edit_message(self.message_id, **fields)

    async def delete(self) -> None:
        await self._webhook.delete_message(self.message_id)


class BotTokenEditor(Editor):
    """By the bot token, which outlives every interaction and restart but counts against the global limit."""

    def __init__(self, channel: discord.PartialMessageable, message_id: int) -> None:
        self.message_id = message_id
        self._message = channel.get_partial_message(message_id)

    def _edit(self, **fields: Any) -> Awaitable[object]:
        return self._message.edit(**fields)

    async def delete(self) -> None:
        await self._message.delete()
