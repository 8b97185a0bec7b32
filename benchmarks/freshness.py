"""Whether a turn was served as promised, judged from what the stand-in saw on the hand and on the public table."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from tests.wire.crowd import cards_in

# Seconds from a click until the public table must show it.
ALONE, WITH_COMPANY = 15, 2
_HEADING = re.compile(r"## (?:<.*?>\s)?(.*)(?:\n(Top card \S+)|(?s:.*)· (deal \d+))?")
_SEAT = re.compile(r"^\S+ \*\*(.+?)\*\*.* · (\d+)\scards?", re.MULTILINE)
_BASELINE_MOVE = re.compile(r"move \d+$")


class Position(NamedTuple):
    # Whose turn it is and the top card, or who won which deal.
    headline: tuple
    # Names with their numbers of cards, which tell two positions apart after a round of draws.
    counts: frozenset = frozenset()

    def shows(self, hand):
        return self.headline == hand.headline and self.counts >= hand.counts


def position_on(message):
    """None for a message that shows no position, such as a nudge or a refusal."""
    text = message.text
    if not (found := _HEADING.match(text)):
        return (move := _BASELINE_MOVE.search(text)) and Position((move[0],))
    heading, top_card, deal = found.groups()
    if top_card is None:
        return Position((heading, deal))
    if (viewer := message.viewer) is None:
        return Position((heading, top_card), frozenset((name, int(n)) for name, n in _SEAT.findall(text)))
    heading = heading.replace("Your", f"{viewer.name}'s")
    return Position((heading, top_card), frozenset({(viewer.name, len(cards_in(message)))}))


@dataclass(slots=True)
class Turn:
    clicked_at: float
    promised: float
    # Whether each of its clicks brought the hand within Discord's three seconds.
    answered: bool
    shown_at: float = math.inf

    @property
    def counts(self):
        return self.answered and self.shown_at - self.clicked_at <= self.promised

    def is_open(self, now):
        """Whether the table has yet to show it, and still may in time."""
        return now < min(self.shown_at, self.clicked_at + self.promised)


class Watch:
    """One channel. A turn is shown once the table has the position that it led to, or a later one."""

    def __init__(self):
        # The positions that clicks have led to, oldest first, each with the turn that it ended or None.
        self._unshown = []
        self._table, self._written_at = None, -math.inf

    def saw_answer(self, hand, clicked_at, turn):
        self._unshown.append((position_on(hand), turn))
        # The table's edit can overtake the answer.
        if self._written_at >= clicked_at:
            self._catch_up()

    def saw_public(self, message, now):
        if table := position_on(message):
            self._table, self._written_at = table, now
            self._catch_up()

    def _catch_up(self):
        matches = (n for n, (hand, _) in enumerate(self._unshown, 1) if hand and self._table.shows(hand))
        shown = next(matches, 0)
        for _, turn in self._unshown[:shown]:
            if turn:
                turn.shown_at = self._written_at
        del self._unshown[:shown]
