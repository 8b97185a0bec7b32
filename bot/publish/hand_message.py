"""The newest private hand of one person at one table."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.model.game import Game
from bot.model.pace import MINUTE
from bot.model.person import Person
from bot.model.position_id import position_id
from bot.model.refusal import Refusal, RefusedError
from bot.publish import error_codes
from bot.publish.channel import Channel
from bot.publish.discord_time import time_of
from bot.publish.editors import TokenEditor
from bot.publish.reply import Reply
from bot.publish.synced_message import SyncedMessage
from bot.publish.urgency import hand_may_wait, is_hidden
from bot.runtime.background import Background
from bot.ui.components import Screen, lines
from bot.ui.formatter import Formatter
from bot.ui.hand import alerts, choices_on_offer, hand_screen
from bot.ui.no_cards import screen_without_cards
from bot.ui.refusals import explain
from engine.view import SeatView

# Discord rations edits of messages more than an hour old, and a click's token goes on editing for a quarter.
OLDEST_HAND = 45 * MINUTE
DISCARDED_IDS_KEPT = 8
# Nearly five seconds.
WAITING_HAND_WAITS_SPACINGS = 12
# A waiting hand is the first thing to be put off when the bot is busy.
A_LITTLE_LATE = 0.015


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
        # What an answer added. It lasts until the turn moves on.
        self._note: str | None = None
        self._noted_in: object = None
        self._on_offer: object = None
        self._alerted: set[object] = set()
        # The private message that More last opened.
        self._aside: TokenEditor | None = None
        # Shown in place of the hand from now on.
        self.last_words: Screen | None = None
        self._discarded: tuple[int, ...] = ()
        self._may_wait = False

    @property
    def seconds_left(self) -> float:
        """An ephemeral message can be reached by its token alone. My hand makes a new one."""
        return 0 if self._token is None else self._token.seconds_left

    @property
    def gives_way_when_late_by(self) -> float:
        return A_LITTLE_LATE if self._may_wait else math.inf

    def changed(self, before: Game, game: Game) -> None:
        self.game = game
        if is_hidden(before, game) and game.table.seat_ever_of(self.person) != game.dealt.deal.turn:
            return
        may_wait = hand_may_wait(before, game, self.person)
        self.refresh(self._spacing * WAITING_HAND_WAITS_SPACINGS if may_wait else 0)

    def refresh(self, within: float = 0) -> None:
        self._may_wait = within > 0 and (self._may_wait or self._due_at == math.inf)
        super().refresh(within)

    def wanted(self) -> Screen | None:
        if self.seconds_left <= 0:
            return None
        if self.last_words is not None:
            return self.last_words
        table, view = self.game.table, self.game.view_for(self.person)
        same_choices = view is not None and view.legal and choices_on_offer(table, view) == self._on_offer
        left_alone = same_choices and self._shown is not None and alerts(table) <= self._alerted
        return None if left_alone else self._draw(view)

    async def answer_with(self, reply: Reply, note: str | None) -> None:
        view = self.game.view_for(self.person)
        self._note, self._noted_in = note, note and self._situation(view)
        screen = self._draw(view)
        self._due_at = math.inf
        too_old = (
            reply.from_private
            and time_of(reply.interaction.id) - time_of(reply.clicked_id or 0) > OLDEST_HAND
        )
        with self.writing(screen):
            try:
                token = await (reply.instead_of_clicked if too_old else reply.in_place)(screen)
            except error_codes.DISCORD_ERRORS:
                # The click's token may be dead, but the hand's last one can still show what happened.
                self.refresh()
                raise
            if too_old and self._token is not None and self._token.message_id == reply.clicked_id:
                self._token = None
            self._adopt(token)
            if self._aside is not None and self._aside.message_id == token.message_id:
                self._aside = None
            self.keep_aside(None)

    def keep_aside(self, aside: TokenEditor | None) -> None:
        """What More shows is not kept up to date, so it goes when the person next asks for anything."""
        old, self._aside = self._aside, aside
        if old is not None:
            self._discard(old)

    def _discard(self, message: TokenEditor) -> None:
        """A click on it may be on its way, and must not make it the hand."""
        if message.seconds_left > 0:
            self._discarded = (*self._discarded, message.message_id)[-DISCARDED_IDS_KEPT:]
            self._background.start(partial(_remove, message))

    def _adopt(self, token: TokenEditor) -> None:
        """Of two hands the person is looking at the later click's. The other would go stale, so it is removed."""
        held = self._token
        if token.message_id in self._discarded:
            # It has just been redrawn, so its removal may have failed.
            self._background.start(partial(_remove, token))
            self.redraw()
        elif held is None:
            self._token = token
        else:
            older, self._token = (token, held) if token.issued_at < held.issued_at else (held, token)
            if held.message_id != token.message_id:
                self._discard(older)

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

    def _draw(self, view: SeatView | None) -> Screen:
        table = self.game.table.as_seen_by(self.person)
        if self._note and self._noted_in != self._situation(view):
            self._note = None
        note = self._note
        if (missing := self._channel.missing) and not table.private:
            trouble = explain(RefusedError(Refusal.MISSING_PERMISSIONS, permissions=missing), self.fmt.say)
            note = lines(note, f"⚠️ {trouble}")
        on_offer = choices_on_offer(table, view) if view and view.legal else None
        self._alerted = alerts(table) | (self._alerted if on_offer == self._on_offer else set())
        self._on_offer = on_offer
        if view is None:
            return screen_without_cards(table, self.game.public, self.person, self.fmt, note)
        return hand_screen(table, view, self.fmt, note)


async def _remove(message: TokenEditor) -> None:
    # Its buttons still work, so a failure is only untidy.
    with suppress(*error_codes.DISCORD_ERRORS):
        await message.delete()
