"""The one public message of a table."""

import math
from collections.abc import Callable

import discord

from bot.model.game import Game
from bot.model.phases import Ending, Recalling
from bot.model.reports import TablePosted, Trouble
from bot.publish import error_codes
from bot.publish.burial import TOO_NEW_TO_BE_BURIED, Burial
from bot.publish.channel import Channel
from bot.publish.discord_time import time_of
from bot.publish.editors import TOKEN_LIFE, Editor, TokenEditor
from bot.publish.nameless import without_names
from bot.publish.reply import Reply
from bot.publish.synced_message import OutOfReachError, SyncedMessage
from bot.publish.urgency import is_hidden, table_may_wait
from bot.runtime.admission import LONG_WAIT, Admission
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.table import table_screen

# 13 seconds, which leaves time for the edit to arrive within 15.
SOLO_WAITS_SPACINGS = 11
# A token with less time than this is replaced while it can still delete its own message.
RENEW_TOKEN_WITH = 90
# After a restart there is no token. A few edits by bot token cost less than moving every table at once.
BOT_EDITS_BEFORE_REPOST = 8
# Up to fifty tables begin a round together with no token, and would pass the bot's limit.
TOURNAMENT_BOT_EDITS_SLOWER_BY = 2
# Discord rations edits of messages more than an hour old.
OLDEST_MESSAGE = 55 * 60
_NOT_THE_MESSAGES_FAULT = (*error_codes.TOKEN_DEAD, error_codes.THREAD_ARCHIVED, error_codes.THREAD_LOCKED)


class TableMessage(SyncedMessage):
    def __init__(
        self,
        game: Game,
        channel: Channel,
        fmt: Formatter,
        background: Background,
        admission: Admission,
        spacing: float,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(game.table.id, background, spacing, on_idle)
        self.game = game
        self.message_id = game.table.message_id
        # Whether the table has changed phase since this object was made.
        self._has_news = False
        self._channel = channel
        self._fmt = fmt
        self._admission = admission
        self._token: TokenEditor | None = None
        # Whether this message has refused a token that was still good.
        self._refuses_tokens = False
        self._bot_edits = 0
        self._burial = Burial()
        self._nameless = False
        self._only_for_a_reaction = False

    def wanted(self) -> Screen | None:
        return (
            None
            if self.game.table.private or (self.message_id is None and not self._worth_posting)
            else self._draw()
        )

    @property
    def _worth_posting(self) -> bool:
        """A table that has stopped with no news is not posted again when its message has gone."""
        table = self.game.table
        news = table.ending in (Ending.PLAYED_OUT, Ending.LAST_ONE_IN) or isinstance(table.phase, Recalling)
        return table.live or (news and self._has_news)

    def _draw(self) -> Screen:
        table = without_names(self.game.table) if self._nameless else self.game.table
        return table_screen(table, self.game.public, self._fmt)

    @property
    def gives_way_when_late_by(self) -> float:
        # During play the hands repeat the table. Nothing else shows a lobby, or that there is a table at all.
        if self.message_id is None or not self.game.table.live or self.game.match is None:
            return math.inf
        return -math.inf if self._admission.swamped else LONG_WAIT

    @property
    def token_seconds(self) -> float:
        return 0 if self._token is None else self._token.seconds_left

    @property
    def wants_token(self) -> bool:
        return self.token_seconds < TOKEN_LIFE / 2 and not self._refuses_tokens

    def adopt(self, token: TokenEditor) -> None:
        if token.message_id == self.message_id:
            self._token = token
            self._bot_edits = 0

    def changed(self, before: Game, game: Game) -> None:
        self.game = game
        self._has_news |= type(before.table.phase) is not type(game.table.phase)
        self._burial.changed(before, game)
        if game.only_reacted_since(before):
            self._show_reaction()
        elif not is_hidden(before, game):
            # An old message can be removed only while its token lasts.
            may_wait = table_may_wait(before, game) and not 0 < self.token_seconds < RENEW_TOKEN_WITH
            self.refresh(self._spacing * SOLO_WAITS_SPACINGS if may_wait else 0)

    def refresh(self, within: float = 0) -> None:
        self._only_for_a_reaction = False
        super().refresh(within)

    def _show_reaction(self) -> None:
        """It is worth an edit by interaction token, and no post or bot-token request."""
        if self.token_seconds > 0:
            nothing_else = self.idle or self._only_for_a_reaction
            self.refresh()
            self._only_for_a_reaction = nothing_else

    def bring_down(self) -> None:
        if self._burial.ask_for_a_check():
            self.redraw()

    async def answer_with(self, reply: Reply) -> None:
        """Post a new table as the answer to the command that opened it."""
        with self.writing(screen := self._draw()):
            try:
                posted = await reply.public(screen)
            except discord.HTTPException as error:
                self._drop_names(error)
                posted = await reply.public(self._draw())
            await self._moved_to(posted)

    async def write(self, screen: Screen) -> None:
        if self._only_for_a_reaction:
            if self._token is None or self.token_seconds <= 0:
                raise OutOfReachError
            return await self._token.edit(screen)
        try:
            if self.message_id is None or await self._should_move(self.message_id):
                await self._post(screen)
            else:
                await self._edit(self.message_id, screen)
        except discord.HTTPException as error:
            self._drop_names(error)

    def _drop_names(self, error: discord.HTTPException) -> None:
        if error.code not in error_codes.BLOCKED or self._nameless:
            raise error
        self._nameless = True
        self.redraw()

    async def _should_move(self, message_id: int) -> bool:
        table = self.game.table
        if not table.live:
            # Its players are not watching, and only a new message marks the thread as unread.
            return (
                table.slow
                and self._worth_posting
                and time_of(message_id) < table.changed_at - TOO_NEW_TO_BE_BURIED
            )
        if await self._burial.calls_for_a_move(self._channel, message_id):
            return True
        # One edit in hours is within any ration.
        if not table.slow and table.changed_at - time_of(message_id) > OLDEST_MESSAGE:
            return True
        if not self._channel.posts_by_token or self._channel.missing:
            return False
        if self._token is not None:
            return self.token_seconds < RENEW_TOKEN_WITH <= self._channel.poster_seconds
        return self._bot_edits >= BOT_EDITS_BEFORE_REPOST or not self._channel.takes_bot_token

    async def _edit(self, message_id: int, screen: Screen, *, may_post: bool = True) -> None:
        if (token := self._token) is not None and token.seconds_left > 0:
            try:
                await token.edit(screen)
                return
            except discord.HTTPException as error:
                if error_codes.may_pass(error) or error.code in (
                    *error_codes.BLOCKED,
                    *error_codes.INVALID_MESSAGE,
                ):
                    raise
                self._token = None if self._token is token else self._token
                self._refuses_tokens = error.code not in _NOT_THE_MESSAGES_FAULT
        self._bot_edits += 1
        if self.game.table.in_tournament:
            self.hold_back(self._spacing * TOURNAMENT_BOT_EDITS_SLOWER_BY)
        try:
            if await self._channel.edit_by_bot(message_id, screen):
                return
            if not may_post or not self._channel.posts_by_token or self._channel.missing:
                raise OutOfReachError
            await self._post(screen)
        except discord.HTTPException as error:
            if error.code not in (
                error_codes.MESSAGE_GONE,
                error_codes.THREAD_ARCHIVED,
                error_codes.TOO_OLD_TO_EDIT,
            ):
                raise
            if error.code == error_codes.MESSAGE_GONE:
                self.message_id = self._token = None
            if may_post and self._worth_posting:
                await self._post(screen)

    async def _post(self, screen: Screen) -> None:
        first_of_round = self.game.table.in_tournament and self.game.table.message_id is None
        posted = await self._channel.post(screen, once=f"{self._table_id:x}" if first_of_round else None)
        if posted is not None:
            await self._moved_to(posted)
        elif self.message_id is not None:
            await self._edit(self.message_id, screen, may_post=False)
        elif self.game.match is None:
            await self._channel.report(Trouble.NEVER_SHOWN)
        else:
            raise OutOfReachError

    async def _moved_to(self, posted: Editor) -> None:
        old = self._token or (self.message_id and self._channel.editor(self.message_id))
        self.message_id = posted.message_id
        self._token = posted if isinstance(posted, TokenEditor) else None
        self._refuses_tokens, self._bot_edits = False, 0
        await self._channel.report(TablePosted(posted.message_id))
        if old:
            self._background.start(lambda: self._channel.discard(old))
