"""The newest private hand of one person at one table."""

from collections.abc import Callable

import discord

from bot.model.game import Game
from bot.model.kinds import Daily
from bot.model.person import Person
from bot.model.position_id import position_id
from bot.model.refusal import Refusal, RefusedError
from bot.model.typed_replace import replace
from bot.publish import error_codes
from bot.publish.channel import Channel
from bot.publish.editors import TokenEditor
from bot.publish.reply import Reply
from bot.publish.synced_message import SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen, lines
from bot.ui.formatter import Formatter
from bot.ui.hand import PLAIN, Overlay, hand_screen
from bot.ui.no_cards import screen_without_cards
from bot.ui.refusals import explain
from engine.view import SeatView

# Discord rations edits of messages more than an hour old, and a click's token goes on editing for a quarter.
# In the units of an id, whose upper bits count milliseconds.
OLDEST_HAND = (45 * 60 * 1000) << 22


class HandMessage(SyncedMessage):
    def __init__(
        self,
        game: Game,
        person: Person,
        channel: Channel,
        fmt: Formatter,
        background: Background,
        spacing: float,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(game.table.id, background, spacing, on_idle)
        self.game = game
        self.fmt = fmt
        self.person = person
        self._channel = channel
        self._token: TokenEditor | None = None
        self._overlay = PLAIN
        self._overlaid_on: object = None

    @property
    def seconds_left(self) -> float:
        """An ephemeral message can be reached by its token alone. My hand makes a new one."""
        return 0 if self._token is None else self._token.seconds_left

    def wanted(self) -> Screen | None:
        if self.seconds_left <= 0:
            return None
        screen, overlay = self._draw(), self._overlay
        # An edit would close the suit menu, or shift the hint, under the person's finger.
        in_use = overlay.calling is not None or overlay.hinted is not None
        return None if in_use and self._shown is not None and self.game.table.live else screen

    async def answer_with(self, reply: Reply, overlay: Overlay) -> None:
        self._overlay, self._overlaid_on = overlay, self._situation(self.game.view_for(self.person))
        screen = self._draw()
        self._behind = False
        too_old = reply.from_private and reply.interaction.id - (reply.clicked_id or 0) > OLDEST_HAND
        with self.writing(screen):
            try:
                token = await (reply.instead_of_clicked if too_old else reply.in_place)(screen)
            except error_codes.DISCORD_ERRORS:
                # The click's token may be dead, but the hand's last one can still show what happened.
                self._behind = True
                raise
            # Of two answers at once, the person is looking at the later click's.
            if self._token is None or token.issued_at >= self._token.issued_at:
                self._token = token

    async def write(self, screen: Screen) -> None:
        if (token := self._token) is None:
            return
        try:
            await token.edit(screen)
        except discord.HTTPException as error:
            if error_codes.may_pass(error) or error.code in error_codes.INVALID_MESSAGE:
                raise
            self._token = None if self._token is token else self._token

    def _situation(self, view: SeatView | None) -> object:
        table = self.game.table
        return view and position_id(view), table.live, table.ending

    def _draw(self) -> Screen:
        table, view = self.game.table, self.game.view_for(self.person)
        if self._overlaid_on != self._situation(view):
            self._overlay = PLAIN
        if isinstance(table.kind, Daily) and table.player(0).person is not None:
            # Once it is over it keeps the name of the place where it ended, which is to show nowhere else.
            table = table.with_seat(0, replace(table.player(0), person=self.person))
        overlay = self._overlay
        if (missing := self._channel.missing) and not table.private:
            trouble = explain(RefusedError(Refusal.MISSING_PERMISSIONS, permissions=missing), self.fmt.say)
            overlay = replace(overlay, note=lines(overlay.note, f"⚠️ {trouble}"))
        if view is None:
            return screen_without_cards(table, self.game.public, self.person, self.fmt, overlay.note)
        return hand_screen(table, view, self.fmt, overlay)
