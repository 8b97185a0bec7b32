"""Notes every move sent and every picture shown, for the audit to hold against the stored records."""

import re
from collections import defaultdict
from typing import NamedTuple

import orjson

from tests.wire.crowd import shows, table_id

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
# A label, or a code as in a custom_id or an emoji's name.
_CARD = re.compile(r"(?<![0-9A-Za-z])(?:10|[2-9AJQK])(?:[♣♦♥♠]|[CDHS](?![0-9A-Za-z]))")
_TOP = re.compile(rf"Top card ({_CARD.pattern})")
_POSITION_ID = re.compile(r'"c8:(?:move|call):\d+:([\d.]+)')
_MOVE = re.compile(r"c8:(?:move|call):(\d+):([\d.]+)(?::([^:]+))?")
_REFUSED = "⚠️"


class Sent(NamedTuple):
    user_id: int
    position_id: str
    move: str


class Picture(NamedTuple):
    # None for a public message.
    viewer_id: int | None
    position_id: str | None
    top: str | None
    deal_over: bool
    cards: frozenset


def picture_of(message):
    everything = message.content + orjson.dumps(message.components).decode()
    position_id, top = _POSITION_ID.search(everything), _TOP.search(everything)
    return Picture(
        message.viewer and message.viewer.id,
        position_id and position_id[1],
        top and top[1].translate(_SUIT_LETTERS),
        shows(message, "Next deal") or shows(message, "Rematch"),
        frozenset(" ".join(_CARD.findall(everything)).translate(_SUIT_LETTERS).split()),
    )


class Witness:
    def __init__(self, wire):
        self._wire = wire
        # Each by table id.
        self.sent = defaultdict(set)
        self.acknowledged = defaultdict(list)
        self.pictures = defaultdict(set)
        self._unanswered = {}
        wire.on_send.append(self._on_send)
        wire.on_write.append(self._on_write)

    def _on_send(self, interaction, data):
        if found := _MOVE.match(data.get("custom_id", "")):
            move = found[3] or data["values"][0].partition(":")[0]
            table, sent = int(found[1]), Sent(interaction.person.id, found[2], move)
            self.sent[table].add(sent)
            self._unanswered[interaction.id] = table, sent

    def _on_write(self, write):
        kind, message, interaction = write
        if kind == "delete":
            return
        self.pictures[table_id(message)].add(picture_of(message))
        if interaction and message.ephemeral and (move := self._unanswered.pop(interaction.id, None)):
            # A refusal is a new message or carries a warning. A retry after a fault may be a later picture.
            is_the_answer = not interaction.acknowledged or not self._wire.faults.struck
            if kind == "edit" and is_the_answer and _REFUSED not in message.text:
                self.acknowledged[move[0]].append(move[1])
