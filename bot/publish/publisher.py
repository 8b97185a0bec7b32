"""Knows every table's messages, and tells them when their table has changed."""

from collections.abc import Mapping
from functools import partial

import discord
from msgspec import Struct

from bot.i18n import language
from bot.model.game import Game
from bot.publish.channel import Channel
from bot.publish.editors import TOKEN_LIFE
from bot.publish.hand_message import HandMessage
from bot.publish.nudge_message import NudgeMessage
from bot.publish.reply import Reply
from bot.publish.table_message import TableMessage
from bot.runtime.background import Background
from bot.service.tables import Tables
from bot.ui.formatter import Formatter
from bot.ui.hand import PLAIN, Overlay

# Discord allows about five edits in five seconds to a channel, and five in two to a token.
TABLE_SPACING = 1.2
HANDS_SOONER_BY = 3
STRAY_STAYS_FOR = 5


class Board(Struct):
    """All that one table has on Discord."""

    channel: Channel
    table: TableMessage
    nudge: NudgeMessage
    hands: dict[int, HandMessage]

    @property
    def messages(self) -> tuple[TableMessage | NudgeMessage | HandMessage, ...]:
        return self.table, self.nudge, *self.hands.values()


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        background: Background,
        art: Mapping[str, discord.PartialEmoji],
        spacing: float,
    ) -> None:
        self._client = client
        self._tables = tables
        self._background = background
        self._art = art
        self._spacing = spacing
        self._boards: dict[int, Board] = {}

    def formatter(self, locale: object) -> Formatter:
        return Formatter(language(str(locale)), self._art)

    def changed(self, before: Game, game: Game) -> None:
        if not (game.table.live or before.table.live or game.table.id in self._boards):
            if before.table.status is not game.table.status and game.table.message_id is not None:
                self.repair(game)
            return
        board = self._board(game)
        for message in board.messages:
            message.game = game
            if (
                message is not board.nudge
                or game.table.nudged
                or board.nudge.posted is not None
                or not message.idle
            ):
                message.refresh()
        if game.match is not None and (
            before.match is None or before.match.deal_number != game.match.deal_number
        ):
            board.table.deal_started(first=before.match is None)

    def repair(self, game: Game) -> None:
        """Bring the public messages up to date, as after a restart."""
        board = self._board(game)
        board.table.refresh()
        if board.nudge.posted is not None:
            board.nudge.refresh()

    def bring_down(self, reply: Reply, game: Game) -> None:
        board = self._board(game)
        board.channel.heard(reply)
        board.table.bring_down()

    async def show_table(self, reply: Reply, game: Game) -> None:
        board = self._board(game)
        board.channel.heard(reply)
        await board.table.answer_with(reply)

    async def show_hand(self, reply: Reply, game: Game, overlay: Overlay = PLAIN) -> None:
        board = self._board(game)
        board.channel.heard(reply)
        user_id, fmt = reply.interaction.user.id, self.formatter(reply.interaction.locale)
        hand = board.hands.get(user_id)
        if hand is None:
            spacing, on_idle = self._spacing / HANDS_SOONER_BY, partial(self._tidy, game.table.id)
            hand = HandMessage(
                board.table.game, user_id, board.channel, fmt, self._background, spacing, on_idle
            )
            board.hands[user_id] = hand
        hand.fmt = fmt
        await self._catch_up(reply, board)
        await hand.answer_with(reply, overlay)

    async def catch_up(self, reply: Reply, game: Game) -> None:
        """Use an interaction to update its table, which may have been out of reach until now."""
        board = self._board(game)
        board.channel.heard(reply)
        await self._catch_up(reply, board)
        self._tidy(game.table.id)

    async def _catch_up(self, reply: Reply, board: Board) -> None:
        table, clicked_id = board.table, reply.clicked_id
        if clicked_id is None or reply.from_private:
            if table.game.table.live and not table.in_step:
                table.refresh()
            return
        if clicked_id == table.message_id:
            # A silent acknowledgement costs a second round trip but yields a token for the table.
            if table.token_seconds < TOKEN_LIFE / 2 and (token := await reply.defer()) is not None:
                table.adopt(token)
        elif reply.clicked_table == table.game.table.id and clicked_id != table.game.table.nudge_id:
            self._background.later(STRAY_STAYS_FOR, partial(self._remove_stray, board, clicked_id))
        table.refresh()

    async def _remove_stray(self, board: Board, message_id: int) -> None:
        """A crash or a lost reply can leave a copy of the table or a nudge that only a click reveals."""
        nudge = board.nudge.posted
        in_use = (board.table.message_id, nudge and nudge.message_id)
        # A post that is still on its way may be this very message.
        if message_id not in in_use and board.table.message_id and not board.channel.posting:
            await board.channel.discard(board.channel.editor(message_id))

    def _board(self, game: Game) -> Board:
        table = game.table
        board = self._boards.get(table.id)
        if board is None:
            channel, fmt = Channel(self._client, self._tables, table), self.formatter(table.place.language)
            on_idle = partial(self._tidy, table.id)
            board = self._boards[table.id] = Board(
                channel,
                TableMessage(game, channel, fmt, self._background, self._spacing, on_idle),
                NudgeMessage(game, channel, fmt, self._background, on_idle),
                {},
            )
        return board

    def _tidy(self, table_id: int) -> None:
        """Let go of a stopped table once its messages have caught up."""
        board = self._boards.get(table_id)
        if board and not board.table.game.table.live and all(message.idle for message in board.messages):
            del self._boards[table_id]
