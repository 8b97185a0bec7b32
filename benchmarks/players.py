"""The people at one table of a load, for each kind of bot. They note every click's delay and every turn."""

import math
import re
import time

from benchmarks.bare import MID_TURN
from benchmarks.freshness import ALONE, WITH_COMPANY, Turn, Watch
from tests.wire.crowd import Party
from tests.wire.interaction import FIRST_ANSWER_SECONDS

# What the real game takes. `cost` prints it beside the floor's.
CLICKS_A_TURN = 1.28
_TURN = re.compile(r"c8:(?:move|call):\d+:(\d+\.\d+)")


def turn_on(hand):
    """The deal and the turn that a hand's moves are for, or None if no deal is in play."""
    return next((found[1] for button in hand.buttons if (found := _TURN.match(button.custom_id))), None)


class Players(Party):
    """A turn can take two clicks, as with a draw and the card that it brings."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._watch, self._all_answered = Watch(), True
        self.has_played = False

    def saw(self, message):
        if not message.ephemeral:
            self._watch.saw_public(message, time.monotonic())
        super().saw(message)

    async def click(self):
        """Make one click, and tell whether it ended a turn."""
        while (sent := self.act()) is None:
            await self.step()
        before = sent.clicked and turn_on(sent.clicked)
        await self.answers(sent)
        ended = before is not None and before != turn_on(sent.clicked)
        self.crowd.counts["deals"] += ended and turn_on(sent.clicked) is None
        return self._noted(sent, ended)

    def _noted(self, sent, ended):
        self.crowd.latencies.append(math.inf if sent.latency is None else sent.latency)
        self._all_answered &= bool(sent.replies) and time.monotonic() - sent.sent <= FIRST_ANSWER_SECONDS
        turn = None
        if ended:
            turn = Turn(sent.sent, ALONE if len(self.people) == 1 else WITH_COMPANY, self._all_answered)
            self.crowd.turns.append(turn)
            self._all_answered = self.has_played = True
        if sent.private:
            self._watch.saw_answer(sent.private, sent.sent, turn)
        return ended


class BaselinePlayers(Players):
    """With no game, every click is a whole turn."""

    _hand = None

    def saw(self, message):
        if not message.ephemeral:
            self._watch.saw_public(message, time.monotonic())

    async def click(self):
        if self._hand is None:
            self._hand = await self.start().private_reply(timeout=60)
            return False
        custom_id = self._button()
        await self.answers(sent := self.people[0].click(self._hand, custom_id=custom_id))
        return self._noted(sent, ended=custom_id != MID_TURN)

    def start(self):
        return self.people[0].command(self.channel, "play")

    def _button(self):
        return self._hand.buttons[0].custom_id


class FloorPlayers(BaselinePlayers):
    """They need as many clicks for a turn as the real game does."""

    def start(self):
        return self.people[0].command(self.channel, "play", company=len(self.people) > 1)

    def _button(self):
        return super()._button() if self.chance.random() < 1 / CLICKS_A_TURN else MID_TURN
