"""The one mention that brings a tournament's players to their table."""

from collections.abc import Callable

from bot.model.kinds import InTournament
from bot.model.reports import CallPosted
from bot.model.table import Table
from bot.publish.channel import Channel
from bot.publish.editors import PEOPLE_ONLY
from bot.publish.synced_message import NOTHING, SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.nudge import call_screen


class CallMessage(SyncedMessage):
    """It follows the table's own message, and a restart posts it if it is not known to have arrived.

    It goes when the table ends, since the thread serves the next round.
    """

    def __init__(
        self,
        table: Table,
        channel: Channel,
        fmt: Formatter,
        background: Background,
        on_idle: Callable[[], None],
    ) -> None:
        super().__init__(table.id, background, 0, on_idle)
        self._table = table
        self._channel = channel
        self._fmt = fmt
        self.message_id = table.kind.call_id if isinstance(table.kind, InTournament) and table.live else None

    def changed(self, table: Table) -> None:
        self._table = table
        to_post = self.message_id is None and table.message_id is not None
        if to_post or (self.message_id is not None and not table.live):
            self.refresh()

    def wanted(self) -> Screen | None:
        table = self._table
        if self.message_id is not None and not table.live:
            return NOTHING
        late = [seat for seat in table.people if not table.player(seat).seen_at]
        if not isinstance(table.kind, InTournament) or self.message_id or not (table.live and late):
            return None
        return call_screen(table, table.kind, late, self._fmt)

    async def write(self, screen: Screen) -> None:
        if not screen and self.message_id is not None:
            await self._channel.delete(self._channel.editor(self.message_id))
            self.message_id = None
        elif posted := await self._channel.post(screen, PEOPLE_ONLY, once=f"{self._table.id:x}-call"):
            self.message_id = posted.message_id
            await self._channel.report(CallPosted(posted.message_id))
