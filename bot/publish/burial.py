"""When a table should move to the bottom of its channel, since talk may have buried it.

Without a message intent only a bot-token request tells, so a table has to earn its checks.
"""

import math
import time
from contextlib import suppress

from bot.model.game import Game
from bot.model.phases import Lobby
from bot.publish.channel import Channel
from bot.publish.error_codes import DISCORD_ERRORS

TURNS_A_CHECK = 100
TOO_NEW_TO_BE_BURIED = 30
# Anyone can ask for this.
BRING_DOWN_EVERY = 30


class Burial:
    def __init__(self) -> None:
        self._turns_to_a_check = 0
        self._check_wanted = self._move_wanted = self._found_buried = False
        self._brought_down_at = -math.inf

    def changed(self, before: Game, game: Game) -> None:
        if game.match is None:
            return
        if isinstance(phase := before.table.phase, Lobby):
            self._move_wanted = game.table.changed_at - phase.opened_at >= TOO_NEW_TO_BE_BURIED
        elif before.dealt.deal_number == game.match.deal_number:
            self._turns_to_a_check -= before.turn != game.turn
        # A person alone plays from their hand.
        elif game.table.present > 1:
            self._check_wanted |= self._turns_to_a_check <= 0
            # Between checks, a channel that was talking is taken to be talking still.
            self._move_wanted = self._found_buried

    def ask_for_a_check(self) -> bool:
        """Whether one is granted."""
        if time.monotonic() - self._brought_down_at <= BRING_DOWN_EVERY:
            return False
        self._brought_down_at, self._check_wanted = time.monotonic(), True
        return True

    async def calls_for_a_move(self, channel: Channel, message_id: int) -> bool:
        """A move by interaction token is free, so a likely burial needs no check."""
        move_wanted, self._move_wanted = self._move_wanted, False
        if not self._check_wanted:
            return move_wanted and channel.posts_by_token
        self._check_wanted, self._found_buried, self._turns_to_a_check = False, False, TURNS_A_CHECK
        with suppress(*DISCORD_ERRORS):
            self._found_buried = await channel.has_moved_on(message_id)
        return self._found_buried
