"""The one mention that tells people they are waited for, since an edit notifies nobody."""

from collections.abc import Callable

import discord

from bot.model.game import Game
from bot.model.phases import InPlay, Recalling
from bot.model.player import Away, Expected
from bot.model.reports import NudgePosted
from bot.publish import error_codes
from bot.publish.channel import Channel
from bot.publish.editors import Editor
from bot.publish.nameless import without_names
from bot.publish.synced_message import NOTHING, SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.nudge import nudge_screen, recall_screen

# The text names only those who are waited for, so only they are pinged.
_PEOPLE_ONLY = discord.AllowedMentions(everyone=False, roles=False, users=True)


def _nudged_turn(game: Game) -> tuple[int, int] | None:
    if game.match is None:
        return None
    deal, player = game.match.deal, game.table.seats[game.match.deal.turn]
    turn = game.match.deal_number, deal.turn_count
    return turn if player is not None and player.nudged_in == turn else None


def _went_on_without_them(before: Game, game: Game) -> bool:
    return before.table.parked and isinstance(game.table.player(game.dealt.deal.turn).presence, Expected)


def _answered(before: Game, game: Game) -> bool:
    """Any press counts, so that the nudge's going does not tell others of a draw."""
    if not isinstance(game.table.phase, InPlay):
        return False
    was, now = (each.table.seats[game.dealt.deal.turn] for each in (before, game))
    return was is not None and now is not None and was.seen_at != now.seen_at


class NudgeMessage(SyncedMessage):
    """It is posted only by the change that calls for it, so no restart or redraw can ping twice."""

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
        self._to_post: Screen | None = None

    def changed(self, before: Game, game: Game) -> None:
        self.game, table, turn = game, game.table, _nudged_turn(game)
        if (
            isinstance(table.phase, Recalling)
            and not table.phase.called
            and table.phase != before.table.phase
        ):
            self._to_post = recall_screen(table, table.phase, self._fmt)
        elif turn is not None and (turn != _nudged_turn(before) or _went_on_without_them(before, game)):
            self._to_post = nudge_screen(table, game.dealt.deal.turn, self._fmt)
        elif self._called_for and not (before.table.parked and table.live) and not _answered(before, game):
            return
        elif self.posted is not None or self._to_post:
            self._to_post = NOTHING
        else:
            return
        self.redraw()

    @property
    def _called_for(self) -> bool:
        table = self.game.table
        if isinstance(table.phase, Recalling):
            return any(isinstance(table.player(seat).presence, Away) for seat in table.still_in)
        return isinstance(table.phase, InPlay) and _nudged_turn(self.game) is not None

    def wanted(self) -> Screen | None:
        return self._to_post

    async def write(self, screen: Screen) -> None:
        if self.posted is not None:
            await self._channel.delete(self.posted)
            self.posted = None
        if screen:
            self.posted = await self._post(screen)
        if self._to_post is screen:
            self._to_post = None
        nudge_id = None if self.posted is None else self.posted.message_id
        if nudge_id != self.game.table.nudge_id:
            await self._channel.report(NudgePosted(nudge_id))

    async def _post(self, screen: Screen) -> Editor | None:
        try:
            return await self._channel.post(screen, _PEOPLE_ONLY)
        except discord.HTTPException as error:
            table = self.game.table
            if error.code not in error_codes.BLOCKED or not isinstance(table.phase, Recalling):
                raise
            return await self._channel.post(
                recall_screen(without_names(table), table.phase, self._fmt), _PEOPLE_ONLY
            )
