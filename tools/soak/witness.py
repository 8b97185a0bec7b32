"""Notes every move sent and every picture shown, for the audit to hold against the stored records."""

import re
from collections import defaultdict
from typing import NamedTuple

import orjson

from tests.wire.crowd import is_more, shows, table_id
from tools.soak.game_night import is_last_result

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
# A label, or a code as in a custom_id.
_CARD = re.compile(
    r"(?<![0-9A-Za-z])(?:(?:10|[2-9AJQK])[♣♦♥♠]|(?:(?:10|[2-9AJQK])[CDHS]|JK|Joker)(?![0-9A-Za-z]))"
)
# Which cards of the pack do something, such as "`J♣, J♠` +5". It is the same whoever holds them.
_LEGEND = re.compile(r"`(?:(?:10|[2-9AJQK]|[JQ][♣♦♥♠]\ufe0e?|Joker),? ?)+`\N{NO-BREAK SPACE}")
_CARD_EMOJI = re.compile(r"c8_(10|[2-9]|[ajqk])[a-z]*_of_([cdhs])")
_HAND_SIZE = re.compile(r"^\S+ \*\*.* · (\d+) cards?\b", re.MULTILINE)
_DETAILS = re.compile(r"c8:details:(\d+):(\d+)")
_TOP = re.compile(rf"Top card ({_CARD.pattern})")
_POSITION_ID = re.compile(r'"c8:(?:move|call):\d+:([\d.]+)')
_MOVE = re.compile(r"c8:(?:move|call):(\d+):([\d.]+)(?::([^:]+))?")
_SHOUT = re.compile(r"c8:(?:last|catch):(\d+):(\d+):([\d.]+)")
_REFUSED = "⚠️"


class Sent(NamedTuple):
    user_id: int
    position_id: str
    move: str


class Shout(NamedTuple):
    """A call, if it is about the sender's own seat, and otherwise a catch."""

    user_id: int
    about: int
    last_card_id: str


class Picture(NamedTuple):
    # None for a public message.
    viewer_id: int | None
    position_id: str | None
    top: str | None
    deal_over: bool
    cards: frozenset
    # Only behind More, which has no top card to tell its position by.
    hand_sizes: tuple | None
    # The number of the deal, if this is the answer to Details.
    details_of: int | None


def hand_sizes_on(message):
    return tuple(map(int, _HAND_SIZE.findall(message.text)))


def _code(written):
    return written.translate(_SUIT_LETTERS).replace("Joker", "JK")


def picture_of(message, details_of=None):
    everything = _LEGEND.sub("", message.content + orjson.dumps(message.components).decode())
    if "Table options" in message.text:
        # The name of the rule about the queen of spades is also her code.
        everything = re.sub(r'[:"]QS"', "", everything)
    position_id, top = _POSITION_ID.search(everything), _TOP.search(everything)
    written = _code(" ".join(_CARD.findall(everything))).split()
    pictured = [(rank + suit).upper() for rank, suit in _CARD_EMOJI.findall(everything)]
    pictured += ["JK"] * ("c8_joker" in everything)
    return Picture(
        message.viewer and message.viewer.id,
        position_id and position_id[1],
        top and _code(top[1]),
        shows(message, "Next deal") or shows(message, "Rematch") or is_last_result(message),
        frozenset(written + pictured),
        hand_sizes_on(message) if is_more(message) else None,
        details_of,
    )


class Witness:
    def __init__(self, wire):
        self._wire = wire
        # Each by table id.
        self.sent = defaultdict(set)
        self.acknowledged = defaultdict(list)
        self.pictures = defaultdict(set)
        self._unanswered = {}
        # Details has no button that names its table, so only the click tells.
        self._details_asked = {}
        wire.on_send.append(self._on_send)
        wire.on_write.append(self._on_write)

    @property
    def moves_acknowledged(self):
        return sum(map(len, self.acknowledged.values()))

    def _note(self, interaction, table, sent):
        self.sent[table].add(sent)
        self._unanswered[interaction.id] = table, sent

    def _on_send(self, interaction, data):
        if found := _MOVE.match(data.get("custom_id", "")):
            move = found[3] or data["values"][0].partition(":")[0]
            self._note(interaction, int(found[1]), Sent(interaction.person.id, found[2], move))
        elif found := _SHOUT.match(data.get("custom_id", "")):
            self._note(interaction, int(found[1]), Shout(interaction.person.id, int(found[2]), found[3]))
        elif found := _DETAILS.match(data.get("custom_id", "")):
            self._details_asked[interaction.id] = int(found[1]), int(found[2])

    def _on_write(self, write):
        kind, message, interaction = write
        if kind == "delete":
            return
        asked = interaction and not message.buttons and self._details_asked.get(interaction.id)
        table, deal = asked or (table_id(message), None)
        self.pictures[table].add(picture_of(message, deal))
        if interaction and message.ephemeral and (move := self._unanswered.pop(interaction.id, None)):
            # A refusal is a new message or carries a warning. A retry after a fault may be a later picture.
            is_the_answer = not interaction.acknowledged or not self._wire.faults.struck
            if kind == "edit" and is_the_answer and _REFUSED not in message.text:
                self.acknowledged[move[0]].append(move[1])
