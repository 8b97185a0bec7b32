"""The one mention that brings a tournament's players to their table."""

from collections.abc import Callable

from bot.model.kinds import InTournament
from bot.model.reports import CallPosted
from bot.model.table import Table
from bot.publish.channel import Channel
from bot.publish.editors import PEOPLE_ONLY
from bot.publish.synced_message import SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.nudge import call_screen


class CallMessage(SyncedMessage):
    """It follows the table's own message, and a restart posts it if it is not known to have arrived."""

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
        self.message_id = table.kind.call_id if isinstance(table.kind, InTournament) else None

    def changed(self, table: Table) -> None:
        self._table = table
        if self.message_id is None and table.message_id is not None:
            self.refresh()

    def wanted(self) -> Screen | None:
        table = self._table
        late = [seat for seat in table.people if not table.player(seat).seen_at]
        if not isinstance(table.kind, InTournament) or self.message_id or not (table.live and late):
            return None
        return call_screen(table, table.kind, late, self._fmt)

    async def write(self, screen: Screen) -> None:
        if posted := await self._channel.post(screen, PEOPLE_ONLY, once=f"{self._table.id:x}-call"):
            self.message_id = posted.message_id
            await self._channel.report(CallPosted(posted.message_id))
