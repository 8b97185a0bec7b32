"""custom_ids: ``c8:<action>:<table>:<arguments>``. They hold nothing that a message's readers may not know."""

import re
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct

from bot.model.refusal import Refusal, RefusedError

Member = TypeVar("Member", bound=StrEnum)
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
    CALL = "call"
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
    MORE = "more"
    REACT = "react"
    DETAILS = "details"
    TIPS = "tips"
    PRACTICE = "practice"
    SETTINGS = "settings"
    LAST_CARD = "last"
    CATCH = "catch"
    SETS = "sets"
    DRAFT = "draft"
    NAME_SET = "nameset"
    SAVE_SET = "saveset"
    DELETE_SET = "deleteset"
    SHARE_STATS = "sharestats"
    SHARE_RANKING = "shareranking"
    SEASON = "season"
    SHARE_SEASON = "shareseason"
    ACCEPT = "accept"
    DECLINE = "decline"
    CHALLENGES = "challenges"
    GAMES = "games"
    GUESTS = "guests"
    INVITE = "invite"
    ENTER = "enter"
    WITHDRAW = "withdraw"
    BEGIN = "begin"
    MY_PLACE = "myplace"
    MY_TABLE = "mytable"
    TOURNAMENT_RULES = "tournamentrules"
    ORGANISE = "organise"
    EXPEL = "expel"
    CANCEL_TOURNAMENT = "canceltournament"
    MODERATE = "moderate"
    BAR = "bar"
    VOID = "void"
    ERASE = "erase"
    CONFINE = "confine"


class Press(Struct, frozen=True):
    """What a click asks for. A menu's picked value comes last among the arguments."""

    action: Action
    table_id: int
    arguments: tuple[str, ...]

    def text(self, place: int) -> str:
        if place >= len(self.arguments):
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        return self.arguments[place]

    def optional(self, place: int) -> str | None:
        return self.arguments[place] if place < len(self.arguments) else None

    @property
    def confirmed_stage(self) -> int | None:
        """A confirmation's button repeats the request, and adds the stage of the game whose cost it named."""
        return self.number(len(self.arguments) - 1) if self.arguments[-2:-1] == (YES,) else None

    def member(self, place: int, kind: type[Member]) -> Member:
        try:
            return kind(self.text(place))
        except ValueError:
            raise RefusedError(Refusal.UNKNOWN_BUTTON) from None

    def number(self, place: int) -> int:
        text = self.text(place)
        if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) > _LARGEST_ID:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        return int(text)


def custom_id(action: Action, table_id: int, *arguments: object) -> str:
    return ":".join(("c8", action, str(table_id), *map(str, arguments)))


# Hands that 0.1.0 sent may still be open.
_ACTIONS = {action.value: action for action in Action} | dict.fromkeys(("eight", "cancel"), Action.HAND)


def parse(text: str, picked: list[str]) -> Press:
    found = _SHAPE.fullmatch(text)
    if found is None or found[1] not in _ACTIONS or int(found[2]) > _LARGEST_ID:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    return Press(_ACTIONS[found[1]], int(found[2]), tuple(":".join([found[3], *picked]).split(":")[1:]))
