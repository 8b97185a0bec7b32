"""What became of a table's or a tournament's public messages, as the publisher tells it."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto

from msgspec import Struct


class TablePosted(Struct, frozen=True):
    message_id: int


class NudgePosted(Struct, frozen=True):
    # None once the nudge has been deleted.
    message_id: int | None


class CallPosted(Struct, frozen=True):
    message_id: int


class Announced(Struct, frozen=True):
    """A tournament's message."""

    message_id: int
    edition: int


class Trouble(Enum):
    CHANNEL_GONE = auto()
    THREAD_LOCKED = auto()
    NEVER_SHOWN = auto()


Report = TablePosted | NudgePosted | CallPosted | Announced | Trouble
# Called with a table's id, or a tournament's.
Reporter = Callable[[int, Report], Awaitable[None]]
