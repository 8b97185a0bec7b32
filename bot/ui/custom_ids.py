"""custom_ids: ``c8:<action>:<table>:<arguments>``. They hold nothing that a message's readers may not know."""

import re
from enum import StrEnum

from msgspec import Struct

from bot.model.refusal import Refusal, RefusedError

NO_TABLE = 0
YES = "yes"
_LARGEST_ID = 2**63 - 1
_SHAPE = re.compile(r"c8:([a-z]+):([0-9]{1,19})((?::[^:]+)*)")


class Action(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    DEAL = "deal"
    RULES = "rules"
    HAND = "hand"
    MOVE = "move"
    EIGHT = "eight"
    CALL = "call"
    CANCEL = "cancel"
    HINT = "hint"
    NEXT_DEAL = "next"
    REMATCH = "rematch"
    PAUSE = "pause"
    RESUME = "resume"
    UNPARK = "unpark"
    OPTIONS = "options"
    CHOOSE = "choose"
    REMOVE = "remove"
    CLOSE = "close"
    THREAD = "thread"
    DEFAULT = "default"
    FORGET = "forget"
    REVIEW = "review"
    SHARE = "share"
    SOLO = "solo"
    PAGE = "page"
    KEEP = "keep"
    ADMIT = "admit"
    END = "end"
    RESIGN = "resign"
    VOTE = "vote"
    CALL_OFF = "calloff"
    PUT_OUT = "putout"
    PLAY_ON = "playon"
    NO = "no"


class Press(Struct, frozen=True):
    """What a click asks for. A menu's picked value comes last among the arguments."""

    action: Action
    table_id: int
    arguments: tuple[str, ...]

    def text(self, place: int) -> str:
        if place >= len(self.arguments):
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        return self.arguments[place]

    @property
    def confirmed_stage(self) -> int | None:
        """A confirmation's button repeats the request, and adds the stage of the game whose cost it named."""
        return self.number(len(self.arguments) - 1) if self.arguments[-2:-1] == (YES,) else None

    def number(self, place: int) -> int:
        text = self.text(place)
        if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) > _LARGEST_ID:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        return int(text)


def custom_id(action: Action, table_id: int, *arguments: object) -> str:
    return ":".join(("c8", action, str(table_id), *map(str, arguments)))


_ACTIONS = {action.value: action for action in Action}


def parse(text: str, picked: list[str]) -> Press:
    found = _SHAPE.fullmatch(text)
    if found is None or found[1] not in _ACTIONS or int(found[2]) > _LARGEST_ID:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return Press(_ACTIONS[found[1]], int(found[2]), tuple(":".join([found[3], *picked]).split(":")[1:]))
