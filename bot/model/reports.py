"""What became of a table's public messages, as the publisher tells it."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto

from msgspec import Struct


class TablePosted(Struct, frozen=True):
    message_id: int


class NudgePosted(Struct, frozen=True):
    # None once the nudge has been deleted.
    message_id: int | None


class Trouble(Enum):
    CHANNEL_GONE = auto()
    THREAD_LOCKED = auto()
    NEVER_SHOWN = auto()


Report = TablePosted | NudgePosted | Trouble
# Called with a table's id.
Reporter = Callable[[int, Report], Awaitable[None]]
