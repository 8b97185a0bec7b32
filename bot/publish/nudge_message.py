"""The one mention that tells a person it is their turn, since an edit notifies nobody."""

from collections.abc import Callable

import discord

from bot.model.game import Game
from bot.publish.channel import Channel
from bot.publish.editors import Editor
from bot.publish.synced_message import NOTHING, SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.table import nudge_screen

# The text names only the person on turn, so only they are pinged.
_PEOPLE_ONLY = discord.AllowedMentions(everyone=False, roles=False, users=True)


class NudgeMessage(SyncedMessage):
    def __init__(
        self,
        game: Game,
        channel: Channel,
        fmt: Formatter,
        background: Background,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(game.table.id, background, 0, on_idle)
        self.game = game
        self._channel = channel
        self._fmt = fmt
        nudge_id = game.table.nudge_id
        self.posted: Editor | None = None if nudge_id is None else channel.editor(nudge_id)

    def wanted(self) -> Screen | None:
        table, public = self.game.table, self.game.public
        user_id = table.seats[public.turn].user_id if public is not None and table.nudged else None
        return NOTHING if user_id is None else nudge_screen(table, user_id, self._fmt)

    async def write(self, screen: Screen) -> None:
        if self.posted is not None:
            await self._channel.delete(self.posted)
            self.posted = None
        if screen:
            self.posted = await self._channel.post(screen, _PEOPLE_ONLY)
        nudge_id = None if self.posted is None else self.posted.message_id
        if nudge_id != self.game.table.nudge_id:
            await self._channel.change(lambda game: game.with_table(nudge_id=nudge_id))
