"""Each tournament's one public message: its sign-up, then its standings, then its winner."""

from collections.abc import Callable
from functools import partial

import discord

from bot.model.reports import Announced, Reporter
from bot.model.tournament.state import Close, Closed, Tournament
from bot.publish import error_codes
from bot.publish.channel import Channel
from bot.publish.editors import Editor, TokenEditor
from bot.publish.nameless import tournament_without_names
from bot.publish.reply import Reply
from bot.publish.synced_message import OutOfReachError, SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.tournament import tournament_screen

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

    def wanted(self) -> Screen | None:
        phase = self.tournament.phase
        return None if isinstance(phase, Closed) and phase.reason is Close.CHANNEL_GONE else self._draw()

    def _draw(self) -> Screen:
        return tournament_screen(
            tournament_without_names(self.tournament) if self._nameless else self.tournament, self._fmt
        )

    async def answer_with(self, reply: Reply) -> None:
        with self.writing(screen := self._draw()):
            await self._moved_to(await reply.public(screen), self.tournament.edition)

    async def write(self, screen: Screen) -> None:
        edition = self.tournament.edition
        try:
            if (
                self._editor is not None
                and self._edition == edition
                and await self._edit(self._editor, screen)
            ):
                return
            self.channel.ask_again()
            posted = await self.channel.post(
                screen, once=f"{self._editor.message_id if self._editor else self._table_id:x}-{edition}"
            )
        except discord.HTTPException as error:
            if error.code not in error_codes.BLOCKED or self._nameless:
                raise
            self._nameless = True
            return self.redraw()
        if posted is None:
            raise OutOfReachError
        return await self._moved_to(posted, edition)

    async def _edit(self, editor: Editor, screen: Screen) -> bool:
        """False if it has to be posted anew."""
        try:
            if isinstance(editor, TokenEditor) and editor.seconds_left > 0:
                await editor.edit(screen)
            else:
                await self.channel.by_bot(lambda: self.channel.editor(editor.message_id).edit(screen))
        except discord.HTTPException as error:
            if error.code not in (*_POST_ANEW, *error_codes.TOKEN_DEAD):
                raise
            return False
        return True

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

    def heard(self, reply: Reply, tournament: Tournament) -> None:
        """A press brings a token to post with, which a message that was out of reach can use."""
        if tournament.has_work:
            message = self._message_of(tournament)
            message.channel.heard(reply)
            message.refresh()

    async def show(self, reply: Reply, tournament: Tournament) -> None:
        """Post a sign-up as the answer to its command."""
        message = self._message_of(tournament)
        message.channel.heard(reply)
        await message.answer_with(reply)

    def _message_of(self, tournament: Tournament) -> TournamentMessage:
        if tournament.id not in self._messages:
            channel = Channel(self._client, self._report, tournament.id, tournament.location)
            fmt, on_idle = self._formatter(tournament.language), partial(self._tidy, tournament.id)
            self._messages[tournament.id] = TournamentMessage(
                tournament, channel, fmt, self._background, self._spacing, on_idle
            )
        return self._messages[tournament.id]

    def _tidy(self, tournament_id: int) -> None:
        if (message := self._messages.get(tournament_id)) is not None and message.tournament.closed:
            del self._messages[tournament_id]
