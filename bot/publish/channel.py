"""A table's channel, written to by interaction token where possible and by bot token where not."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from secrets import token_hex
from typing import TypeVar

import discord

from bot.model.person import Location
from bot.model.reports import Report, Reporter, Trouble
from bot.publish import error_codes
from bot.publish.delivery import View, deliver
from bot.publish.editors import NO_MENTIONS, BotTokenEditor, Editor, TokenEditor
from bot.publish.permissions import has_bot, missing_permissions
from bot.publish.reply import Reply
from bot.ui.components import Screen, content_of

log = logging.getLogger(__name__)

POST_RETRY_AFTER = (1, 2)
DISCARD_RETRY_AFTER = (2, 8)
SENT_IDS_KEPT = 16
# A refusal that the permissions did not foretell outweighs them for this long.
REFUSAL_STANDS_FOR = 300
Result = TypeVar("Result")


class Channel:
    def __init__(self, client: discord.Client, report: Reporter, table_id: int, location: Location) -> None:
        self._client = client
        self._report = report
        self._table_id = table_id
        self._location = location
        self._poster: Reply | None = None
        # People, each with whether they clicked a private message, whose posts Discord hid unforeseen.
        self._hidden_posters: tuple[tuple[int, bool], ...] = ()
        self._has_bot = location.has_bot
        self._denied = False
        self._denied_until = 0.0
        # The bot can often delete its own messages where it has been refused a post or an edit.
        self._may_delete = False
        self._asked = False
        self._first_request = asyncio.Lock()
        self.posting = 0
        self.missing: tuple[str, ...] = ()
        self._sent_lately: list[int] = []
        self._last_posted: int | None = None

    def heard(self, reply: Reply) -> None:
        """A new interaction brings a token to post with, and says what the bot may do here."""
        interaction = reply.interaction
        if interaction.channel_id != self._location.channel_id:
            return
        self._has_bot = has_bot(interaction)
        hidden = self._hidden_posters and (interaction.user.id, reply.from_private) in self._hidden_posters
        if not hidden and (self._has_bot or not reply.posts_are_private):
            self._poster = reply
        del self._sent_lately[:-SENT_IDS_KEPT]
        reply.on_sent = self._sent_lately.append
        self.missing = missing_permissions(interaction)
        # The bot can still edit and delete its own messages where it may no longer send.
        self._denied = "view_channel" in self.missing or (
            self._denied and time.monotonic() < self._denied_until
        )

    def ask_again(self) -> None:
        """For a place where nobody may press anything, and so bring news of a permission that was granted."""
        self._denied, self.missing = False, ()

    @property
    def poster_seconds(self) -> float:
        return 0 if self._poster is None else self._poster.seconds_left

    @property
    def posts_by_token(self) -> bool:
        return self.poster_seconds > 0

    @property
    def takes_bot_token(self) -> bool:
        """Discord blocks a client that keeps making forbidden requests, so one refusal is enough."""
        return self._has_bot and not self._denied

    async def post(
        self, screen: Screen, mentions: discord.AllowedMentions = NO_MENTIONS, *, once: str | None = None
    ) -> Editor | None:
        """`once` names a post that a restart may repeat. Discord then keeps one, if it comes within minutes."""
        self.posting += 1
        try:
            posted = (
                (await self._post_by_bot(screen, mentions, once) if once else None)
                or await self._post_by_token(screen, mentions)
                or await self._post_by_bot(screen, mentions, token_hex(8))
            )
            self._last_posted = posted.message_id if posted else self._last_posted
            return posted
        finally:
            self.posting -= 1

    async def _post_by_token(self, screen: Screen, mentions: discord.AllowedMentions) -> Editor | None:
        if (poster := self._poster) is None or not self.posts_by_token:
            return None
        await poster.settled()
        try:
            # As a first answer the post would become the token's original, which a hand may be sent to.
            if poster.answered:
                return await poster.public(screen, mentions)
        except error_codes.CameBackPrivateError:
            self._hidden_posters += ((poster.interaction.user.id, poster.from_private),)
        except error_codes.DISCORD_ERRORS as error:
            if error_codes.code_of(error) in (*error_codes.BLOCKED, *error_codes.INVALID_MESSAGE):
                raise
            if error_codes.may_pass(error):
                await self._take_back(poster)
                if not self.takes_bot_token:
                    raise
        self._poster = None if self._poster is poster else self._poster
        return None

    async def _take_back(self, poster: Reply) -> None:
        """A follow-up has no nonce, and one that failed may have arrived. A token deletes only its own posts."""
        with suppress(*error_codes.DISCORD_ERRORS):
            newest = await self._newest_id()
            if newest > poster.interaction.id and newest not in self._sent_lately:
                await poster.interaction.followup.delete_message(newest)
                self._sent_lately.append(newest)

    async def _post_by_bot(
        self, screen: Screen, mentions: discord.AllowedMentions, nonce: str
    ) -> Editor | None:
        if self.missing:
            return None
        # Every try has the same nonce and the same picture, so Discord keeps one, and we know what it shows.
        waits, silent = list(POST_RETRY_AFTER), mentions is NO_MENTIONS

        def send(view: View, files: list[discord.File]) -> Awaitable[discord.Message]:
            return self._messageable().send(
                view=view,
                files=files,
                allowed_mentions=mentions,
                silent=silent,
                nonce=nonce,
                **content_of(screen),
            )

        while True:
            try:
                message = await self._by_bot(lambda: deliver(screen, send))
                break
            except error_codes.NETWORK_ERRORS:
                if not waits:
                    raise
                await asyncio.sleep(waits.pop(0))
        if message is None:
            return None
        del self._sent_lately[:-SENT_IDS_KEPT]
        self._sent_lately.append(message.id)
        return self.editor(message.id)

    async def edit_by_bot(self, message_id: int, screen: Screen) -> bool:
        """False if the channel is out of reach, or turns out to be."""
        if self.takes_bot_token:
            await self._by_bot(lambda: self.editor(message_id).edit(screen))
        return self.takes_bot_token

    async def delete(self, editor: Editor) -> None:
        if isinstance(editor, TokenEditor) and editor.seconds_left > 0:
            with suppress(*error_codes.DISCORD_ERRORS):
                await editor.delete()
                return
        with suppress(discord.NotFound):
            await self._by_bot(self.editor(editor.message_id).delete, deleting=True)

    async def discard(self, editor: Editor) -> None:
        """Remove an old copy of the table. Its buttons still work, so a failure is only untidy."""
        for wait in (*DISCARD_RETRY_AFTER, None):
            try:
                return await self.delete(editor)
            except error_codes.DISCORD_ERRORS as error:
                log.warning(
                    "Table %d: an old copy stays up (%s)", self._table_id, error_codes.describe(error)
                )
                if wait is None or not error_codes.may_pass(error):
                    return None
                await asyncio.sleep(wait)

    async def has_moved_on(self, message_id: int) -> bool:
        """Whether anyone else may have written since a message. A later post of ours, such as a nudge, hides that."""
        newest = await self._newest_id()
        if self._poster is not None:
            await self._poster.settled()
        return newest > message_id and (newest == self._last_posted or newest not in self._sent_lately)

    async def _newest_id(self) -> int:
        fetched = await self._by_bot(lambda: self._client.fetch_channel(self._location.channel_id))
        return getattr(fetched, "last_message_id", None) or 0

    def editor(self, message_id: int) -> BotTokenEditor:
        return BotTokenEditor(self._messageable(), message_id)

    def _messageable(self) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(
            self._location.channel_id, guild_id=self._location.guild_id
        )

    async def _by_bot(
        self, request: Callable[[], Awaitable[Result]], *, deleting: bool = False
    ) -> Result | None:
        """Make a bot-token request. None means that the channel is out of reach, which has been dealt with."""
        if not self._asked:
            # The place may have gone unnoticed, and one refusal is enough to learn that.
            async with self._first_request:
                if not self._asked:
                    try:
                        return await self._ask(request, deleting)
                    finally:
                        self._asked = True
        return await self._ask(request, deleting)

    async def _ask(self, request: Callable[[], Awaitable[Result]], deleting: bool) -> Result | None:
        if not (self.takes_bot_token or (deleting and self._may_delete)):
            return None
        try:
            return await request()
        except discord.HTTPException as error:
            if error.code not in (
                *error_codes.PLACE_GONE,
                *error_codes.NOT_PERMITTED,
                *error_codes.DM_CLOSED,
                error_codes.THREAD_LOCKED,
            ):
                raise
            log.warning(
                "Table %d: its channel is out of reach (%s)", self._table_id, error_codes.describe(error)
            )
            self._denied = True
            self._may_delete = not deleting and error.code == error_codes.MISSING_PERMISSIONS
            if error.code in error_codes.PLACE_GONE:
                await self.report(Trouble.CHANNEL_GONE)
            elif error.code == error_codes.THREAD_LOCKED:
                await self.report(Trouble.THREAD_LOCKED)
            elif not self.missing:
                self._denied_until = time.monotonic() + REFUSAL_STANDS_FOR
            return None

    async def report(self, report: Report) -> None:
        await self._report(self._table_id, report)
