"""Knows every table's messages, and tells them when their table has changed."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import discord
from msgspec import Struct

from bot.i18n import language
from bot.model.game import Game
from bot.model.person import Person
from bot.model.phases import Over, Recalling
from bot.model.reports import Reporter
from bot.publish.call_message import CallMessage
from bot.publish.channel import Channel
from bot.publish.hand_message import HandMessage
from bot.publish.nudge_message import NudgeMessage
from bot.publish.reply import Reply
from bot.publish.synced_message import SyncedMessage
from bot.publish.table_message import TableMessage
from bot.runtime.admission import Admission
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter

# Discord allows about five edits in five seconds to a channel, and five in two to a token.
TABLE_SPACING = 1.2
HANDS_SOONER_BY = 3
STRAY_STAYS_FOR = 5


class TableMessages(Struct):
    """All that one table has on Discord."""

    channel: Channel
    table: TableMessage
    nudge: NudgeMessage
    # By person's key.
    hands: dict[int, HandMessage]
    call: CallMessage | None
    release: asyncio.TimerHandle | None = None

    @property
    def all(self) -> tuple[SyncedMessage, ...]:
        return self.table, self.nudge, *self.hands.values(), *filter(None, [self.call])


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        report: Reporter,
        background: Background,
        admission: Admission,
        art: Mapping[str, discord.PartialEmoji],
        spacing: float,
    ) -> None:
        self._client = client
        self._report = report
        self._background = background
        self._admission = admission
        self._art = art
        self._spacing = spacing
        self._messages: dict[int, TableMessages] = {}

    def formatter(self, locale: object) -> Formatter:
        return Formatter(language(str(locale)), self._art)

    def changed(self, before: Game, game: Game) -> None:
        table = game.table
        # A table that is about to be deleted has had no news for a month.
        leaving = isinstance(table.phase, Over) and table.phase.deleted_at <= table.changed_at
        waited_for = table.live or isinstance(table.phase, Recalling)
        if not (waited_for or table.id in self._messages) and (leaving or table.message_id is None):
            return
        messages = self._messages_of(game)
        messages.table.changed(before, game)
        for hand in messages.hands.values():
            hand.changed(before, game)
        messages.nudge.changed(before, game)
        if messages.call is not None:
            messages.call.changed(table)

    def hand_is_live(self, table_id: int, person: Person) -> bool:
        hand = self._hand(table_id, person)
        return bool(hand and (hand.seconds_left > 0 or hand.being_written))

    def hand_is_current(self, table_id: int, person: Person) -> bool:
        hand = self._hand(table_id, person)
        return bool(hand and hand.seconds_left > 0 and hand.idle and hand.in_step)

    async def post_now(self, game: Game) -> bool:
        """Whether the table is on show, once the first try to post it is over."""
        message = self._messages_of(game).table
        if message.message_id is None:
            await message.flush()
        return message.message_id is not None

    async def flush(self, patience: float) -> None:
        """Before a shutdown, which loses every interaction token. The next start redraws what needs none."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience), asyncio.TaskGroup() as writes:
                for messages in self._messages.values():
                    by_token = [messages.table] if messages.table.token_seconds > 0 else []
                    for message in (*messages.hands.values(), *by_token):
                        if not message.idle:
                            writes.create_task(message.flush())

    def bring_down(self, reply: Reply, game: Game) -> None:
        messages = self._messages_of(game)
        messages.channel.heard(reply)
        messages.table.bring_down()

    async def show_table(self, reply: Reply, game: Game) -> None:
        messages = self._messages_of(game)
        messages.channel.heard(reply)
        await messages.table.answer_with(reply)

    async def show_hand(self, reply: Reply, game: Game, person: Person, note: str | None = None) -> None:
        messages = self._messages_of(game)
        messages.channel.heard(reply)
        fmt, hand = self.formatter(reply.interaction.locale), messages.hands.get(person.key)
        if hand is None:
            spacing, on_idle = self._spacing / HANDS_SOONER_BY, partial(self._tidy, game.table.id)
            hand = HandMessage(
                messages.table.game, person, messages.channel, fmt, self._background, spacing, on_idle
            )
            messages.hands[person.key] = hand
        hand.fmt, hand.person = fmt, person
        await self._catch_up(reply, messages)
        await hand.answer_with(reply, note)

    async def show_aside(self, reply: Reply, game: Game, person: Person, screen: Screen) -> None:
        await self.catch_up(reply, game)
        shown = await reply.private(screen)
        if hand := self._hand(game.table.id, person):
            hand.keep_aside(shown)

    def close_hand(self, table_id: int, person: Person, screen: Callable[[Formatter], Screen]) -> None:
        if hand := self._hand(table_id, person):
            hand.last_words = screen(hand.fmt)
            hand.refresh()

    def _hand(self, table_id: int, person: Person) -> HandMessage | None:
        messages = self._messages.get(table_id)
        return None if messages is None else messages.hands.get(person.key)

    async def catch_up(self, reply: Reply, game: Game) -> None:
        """Use an interaction to update its table, which may have been out of reach until now."""
        messages = self._messages_of(game)
        messages.channel.heard(reply)
        await self._catch_up(reply, messages)
        self._tidy(game.table.id)

    async def _catch_up(self, reply: Reply, messages: TableMessages) -> None:
        table, clicked_id = messages.table, reply.clicked_id
        if clicked_id is None or reply.from_private:
            if table.game.table.live and not table.in_step:
                table.refresh()
            return
        if clicked_id == table.message_id:
            # A silent acknowledgement costs a second round trip but yields a token for the table.
            if table.wants_token and (token := await reply.defer()) is not None:
                table.adopt(token)
        elif reply.clicked_table == table.game.table.id and clicked_id != table.game.table.nudge_id:
            self._background.later(STRAY_STAYS_FOR, partial(self._remove_stray, messages, clicked_id))
        table.refresh()

    async def _remove_stray(self, messages: TableMessages, message_id: int) -> None:
        """A crash or a lost reply can leave a copy of the table or a nudge that only a click reveals."""
        nudge = messages.nudge.posted
        in_use = (
            messages.table.message_id,
            nudge and nudge.message_id,
            messages.call and messages.call.message_id,
        )
        # A post that is still on its way may be this very message.
        if message_id not in in_use and messages.table.message_id and not messages.channel.posting:
            await messages.channel.discard(messages.channel.editor(message_id))

    def _messages_of(self, game: Game) -> TableMessages:
        table = game.table
        messages = self._messages.get(table.id)
        if messages is None:
            channel, fmt = (
                Channel(self._client, self._report, table.id, table.location),
                self.formatter(table.language),
            )
            on_idle = partial(self._tidy, table.id)
            messages = self._messages[table.id] = TableMessages(
                channel,
                TableMessage(game, channel, fmt, self._background, self._admission, self._spacing, on_idle),
                NudgeMessage(game, channel, fmt, self._background, on_idle),
                {},
                CallMessage(table, channel, fmt, self._background, on_idle) if table.in_tournament else None,
            )
        return messages

    def _tidy(self, table_id: int) -> None:
        """Let go of a stopped or slow table once its messages have caught up."""
        messages = self._messages.get(table_id)
        if (
            messages is None
            or (table := messages.table.game.table).brisk
            or not all(m.idle for m in messages.all)
        ):
            return
        if messages.release is not None:
            messages.release.cancel()
        # If somebody else joins it, resumes it, or plays a part in ending it, these hands must follow.
        may_change = table.live or (table.ending is None and len(table.people) > 1)
        if (
            may_change
            and (left := max((hand.seconds_left for hand in messages.hands.values()), default=0)) > 0
        ):
            messages.release = asyncio.get_running_loop().call_later(left + 1, self._tidy, table_id)
        else:
            del self._messages[table_id]
