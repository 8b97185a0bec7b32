"""Each tournament's one public message: its sign-up, then its standings, then its winner."""

import asyncio
import math
import time
from collections.abc import Callable
from functools import partial

import discord

from bot.model.pace import MINUTE
from bot.model.reports import Announced, Reporter
from bot.model.tournament.state import Tournament
from bot.publish import error_codes
from bot.publish.burial import BRING_DOWN_EVERY
from bot.publish.channel import Channel
from bot.publish.editors import Editor, TokenEditor
from bot.publish.nameless import tournament_without_names
from bot.publish.publisher import STRAY_STAYS_FOR
from bot.publish.reply import Reply
from bot.publish.synced_message import OutOfReachError, SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.tournament import tournament_screen

AFTER_OUTAGE = 5 * MINUTE
_POST_ANEW = (error_codes.MESSAGE_GONE, error_codes.TOO_OLD_TO_EDIT)


class TournamentMessage(SyncedMessage):
    def __init__(
        self,
        tournament: Tournament,
        channel: Channel,
        fmt: Formatter,
        background: Background,
        spacing: float,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(tournament.id, background, spacing, on_idle)
        self.tournament = tournament
        self.channel = channel
        self._fmt = fmt
        self._editor: Editor | None = (
            None if tournament.message_id is None else channel.editor(tournament.message_id)
        )
        self._edition = tournament.posted
        self._nameless = False
        self.looked_for_at = -math.inf
        # Whether the next post may have been made before. Discord then keeps the first, with its older text.
        self._in_doubt = True
        self._after_outage: asyncio.TimerHandle | None = None

    @property
    def message_id(self) -> int | None:
        return None if self._editor is None else self._editor.message_id

    @property
    def done(self) -> bool:
        return self.tournament.closed and self._after_outage is None

    def wanted(self) -> Screen | None:
        return self._draw() if self.tournament.can_be_shown else None

    def _draw(self) -> Screen:
        return tournament_screen(
            tournament_without_names(self.tournament) if self._nameless else self.tournament, self._fmt
        )

    async def answer_with(self, reply: Reply) -> None:
        self._in_doubt = False
        with self.writing(screen := self._draw()):
            await self._moved_to(await reply.public(screen), self.tournament.edition)

    async def write(self, screen: Screen) -> None:
        if self._after_outage is not None:
            self._after_outage.cancel()
            self._after_outage = None
        try:
            await self._write(screen, self.tournament.edition)
        except error_codes.DISCORD_ERRORS as error:
            # No later change or press is sure to come, least of all after the final.
            if error_codes.may_pass(error):
                self._after_outage = self._background.later(AFTER_OUTAGE, self._try_again)
            if error_codes.code_of(error) not in error_codes.BLOCKED or self._nameless:
                raise
            self._nameless = True
            self.redraw()

    async def _try_again(self) -> None:
        self._after_outage = None
        self.refresh()

    async def _write(self, screen: Screen, edition: int) -> None:
        old, news = self._editor, self._edition != edition
        # A result that was deleted stays so.
        if old is not None and not news and (await self._edit(old, screen) or self.tournament.closed):
            return
        self.channel.ask_again()
        in_doubt, self._in_doubt = self._in_doubt, True
        posted = await self.channel.post(screen, once=f"{self.message_id or self._table_id:x}-next")
        self._in_doubt = False
        if posted is None and old is not None and news:
            # The bot can still edit its message where it may no longer post.
            self.channel.ask_again()
            posted = old if await self._edit(old, screen) else None
        elif posted is not None and in_doubt:
            self.redraw()
        if posted is None:
            raise OutOfReachError
        await self._moved_to(posted, edition)

    async def _edit(self, editor: Editor, screen: Screen) -> bool:
        """False if it has to be posted anew."""
        try:
            if isinstance(editor, TokenEditor) and editor.seconds_left > 0:
                await editor.edit(screen)
            elif not await self.channel.edit_by_bot(editor.message_id, screen):
                raise OutOfReachError
        except discord.HTTPException as error:
            if error.code not in (*_POST_ANEW, *error_codes.TOKEN_DEAD):
                raise
            return False
        self._in_doubt = False
        return True

    async def remove_stray(self, message_id: int) -> None:
        """A crash or a lost reply can leave a copy that only a press reveals."""
        if self.message_id not in (None, message_id) and not self.channel.posting:
            await self.channel.discard(self.channel.editor(message_id))

    async def _moved_to(self, posted: Editor, edition: int) -> None:
        old, self._editor, self._edition = self._editor, posted, edition
        # The old one goes first, since nothing remembers it afterwards.
        if old is not None and old.message_id != posted.message_id:
            await self.channel.discard(old)
        await self.channel.report(Announced(posted.message_id, edition))


class Announcer:
    def __init__(
        self,
        client: discord.Client,
        report: Reporter,
        formatter: Callable[[str], Formatter],
        background: Background,
        spacing: float,
    ) -> None:
        self._client = client
        self._report = report
        self._formatter = formatter
        self._background = background
        self._spacing = spacing
        self._messages: dict[int, TournamentMessage] = {}

    def changed(self, tournament: Tournament) -> None:
        message = self._message_of(tournament)
        message.tournament = tournament
        message.refresh()

    def look_for(self, tournament: Tournament) -> None:
        """Only a write shows that its message has been deleted."""
        message = self._message_of(tournament)
        if time.monotonic() - message.looked_for_at > BRING_DOWN_EVERY:
            message.looked_for_at = time.monotonic()
            message.redraw()

    def heard(self, reply: Reply, tournament: Tournament) -> None:
        """A press brings a token to post with, which a message that was out of reach can use."""
        if tournament.has_work:
            message = self._message_of(tournament)
            message.channel.heard(reply)
            message.refresh()
            in_public = (
                not reply.from_private and reply.interaction.channel_id == tournament.location.channel_id
            )
            if in_public and reply.clicked_id is not None and reply.clicked_id != message.message_id:
                self._background.later(STRAY_STAYS_FOR, partial(message.remove_stray, reply.clicked_id))

    async def show(self, reply: Reply, tournament: Tournament) -> bool:
        """Post a sign-up as the answer to its command, or failing that by itself. Tells whether it is on show."""
        message = self._message_of(tournament)
        message.channel.heard(reply)
        await message.answer_with(reply)
        if message.message_id is None:
            await message.flush()
        return message.message_id is not None

    def _message_of(self, tournament: Tournament) -> TournamentMessage:
        if tournament.id not in self._messages:
            channel = Channel(self._client, self._report, tournament.id, tournament.location)
            fmt, on_idle = self._formatter(tournament.language), partial(self._tidy, tournament.id)
            self._messages[tournament.id] = TournamentMessage(
                tournament, channel, fmt, self._background, self._spacing, on_idle
            )
        return self._messages[tournament.id]

    def _tidy(self, tournament_id: int) -> None:
        if (message := self._messages.get(tournament_id)) is not None and message.done:
            del self._messages[tournament_id]
