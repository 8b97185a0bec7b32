"""The one mention that tells people they are waited for, since an edit notifies nobody."""

from collections.abc import Callable
from functools import partial

import discord

from bot.model.game import Game
from bot.model.phases import InPlay, Recalling
from bot.model.player import Expected
from bot.model.reports import NudgePosted
from bot.model.table import Table
from bot.publish import error_codes
from bot.publish.channel import Channel
from bot.publish.editors import PEOPLE_ONLY, Editor
from bot.publish.nameless import without_names
from bot.publish.synced_message import NOTHING, SyncedMessage
from bot.runtime.background import Background
from bot.ui.components import Screen
from bot.ui.formatter import Formatter
from bot.ui.nudge import challenge_screen, nudge_screen, recall_screen


def _nudged_turn(game: Game) -> tuple[int, int, bool] | None:
    """With whether it is the turn's reminder."""
    player = game.match and game.table.seats[game.match.deal.turn]
    return (*game.turn, player.reminded) if player and player.nudged_in == game.turn else None


def _went_on_without_them(before: Game, game: Game) -> bool:
    return before.table.parked and isinstance(game.table.player(game.dealt.deal.turn).presence, Expected)


def _answered(before: Game, game: Game) -> bool:
    """Any press counts, so that the nudge's going does not tell others of a draw."""
    if not isinstance(game.table.phase, InPlay) or game.table.slow:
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
        self._draw: Callable[[Table], Screen] = lambda table: NOTHING

    def changed(self, before: Game, game: Game) -> None:
        self.game, table, turn = game, game.table, _nudged_turn(game)
        if (
            isinstance(table.phase, Recalling)
            and not table.phase.called
            and table.phase != before.table.phase
        ):
            self._draw = partial(recall_screen, recall=table.phase, fmt=self._fmt)
        elif (
            table.challenged is not None
            and table.live
            and before.table.message_id is None
            and table.message_id
        ):
            self._draw = partial(challenge_screen, fmt=self._fmt)
        elif turn is not None and (turn != _nudged_turn(before) or _went_on_without_them(before, game)):
            self._draw = partial(nudge_screen, seat=game.dealt.deal.turn, fmt=self._fmt)
        elif self._called_for and not (before.table.parked and table.live) and not _answered(before, game):
            return
        elif self.posted is not None or self._to_post:
            self._draw = lambda table: NOTHING
        else:
            return
        self._to_post = self._draw(table)
        self.redraw()

    @property
    def _called_for(self) -> bool:
        table = self.game.table
        if isinstance(table.phase, Recalling):
            return bool(table.entrants_away)
        if table.challenged is not None:
            return table.live
        # It names a deadline, which a pause ends.
        if table.slow and table.pause is not None:
            return False
        return isinstance(table.phase, InPlay) and _nudged_turn(self.game) is not None

    def wanted(self) -> Screen | None:
        return self._to_post

    async def write(self, screen: Screen) -> None:
        if self.posted is not None:
            await self._channel.delete(self.posted)
            self.posted = None
        if screen and self._to_post is screen:
            self.posted = await self._post(screen)
        if self._to_post is screen:
            self._to_post = None
        nudge_id = None if self.posted is None else self.posted.message_id
        if nudge_id != self.game.table.nudge_id:
            await self._channel.report(NudgePosted(nudge_id))

    async def _post(self, screen: Screen) -> Editor | None:
        draw, table = self._draw, self.game.table
        try:
            return await self._channel.post(screen, PEOPLE_ONLY)
        except discord.HTTPException as error:
            nameless = draw(without_names(table)) or screen
            if error.code not in error_codes.BLOCKED or nameless == screen:
                raise
            return await self._channel.post(nameless, PEOPLE_ONLY)
