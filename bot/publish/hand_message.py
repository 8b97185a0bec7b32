"""The newest private hand of one person at one table."""

from collections.abc import Callable

import discord
from msgspec.structs import replace

from bot.model.game import Game
from bot.model.refusal import Refusal, RefusedError
from bot.model.stamp import stamp
from bot.model.table import Status
from bot.publish import error_codes
from bot.publish.channel import Channel
from bot.publish.editors import TokenEditor
from bot.publish.reply import Reply
from bot.publish.synced_message import SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen, lines
from bot.ui.formatter import Formatter
from bot.ui.hand import PLAIN, Overlay, hand_screen
from bot.ui.notices import notice
from bot.ui.refusals import explain
from engine.view import SeatView


def _stamp(view: SeatView | None) -> str | None:
    return None if view is None else stamp(view)


class HandMessage(SyncedMessage):
    def __init__(
        self,
        game: Game,
        user_id: int,
        channel: Channel,
        fmt: Formatter,
        background: Background,
        spacing: float,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(game.table.id, background, spacing, on_idle)
        self.game = game
        self.fmt = fmt
        self._user_id = user_id
        self._channel = channel
        self._token: TokenEditor | None = None
        self._overlay = PLAIN
        self._overlaid_on: str | None = None

    def wanted(self) -> Screen | None:
        # An ephemeral message can be reached by its token alone. My hand makes a new one.
        if self._token is None or self._token.seconds_left <= 0:
            return None
        screen, overlay = self._draw(), self._overlay
        # An edit would close the suit menu, or shift the hint, under the person's finger.
        in_use = overlay.calling is not None or overlay.hinted is not None
        return None if in_use and self._shown is not None and self.game.table.live else screen

    async def answer_with(self, reply: Reply, overlay: Overlay) -> None:
        self._overlay, self._overlaid_on = overlay, _stamp(self.game.view_for(self._user_id))
        screen = self._draw()
        self._behind = False
        with self.writing(screen):
            try:
                token = await reply.in_place(screen)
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

    def _draw(self) -> Screen:
        table, say = self.game.table, self.fmt.say
        if table.seat_of(self._user_id) is None and table.status is not Status.ENDED:
            removed = self._user_id in table.barred
            return notice(
                explain(RefusedError(Refusal.REMOVED), say) if removed else say("You have left this table.")
            )
        view = self.game.view_for(self._user_id)
        if self._overlaid_on != _stamp(view):
            self._overlay = PLAIN
        overlay = self._overlay
        if (missing := self._channel.missing) and table.owner is None:
            trouble = explain(RefusedError(Refusal.MISSING_PERMISSIONS, permissions=missing), say)
            overlay = replace(overlay, note=lines(overlay.note, f"⚠️ {trouble}"))
        return hand_screen(table, view, self.fmt, overlay)
