"""Why a request changes nothing. The wording belongs to `bot.ui`."""

from enum import Enum, auto

from engine.moves import Illegal


class Refusal(Enum):
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    NO_TABLE = auto()
    NO_SCORE = auto()
    TABLE_GONE = auto()
    TABLE_DAMAGED = auto()
    TABLE_ENDED = auto()
    TABLE_PARKED = auto()
    MATCH_OVER = auto()
    CHANNEL_BUSY = auto()
    NOTHING_TO_RESUME = auto()
    NOT_SEATED = auto()
    TABLE_FULL = auto()
    TABLE_CLOSED = auto()
    REMOVED = auto()
    NOT_HOST = auto()
    NOT_HOST_OR_MODERATOR = auto()
    NOT_MANAGER = auto()
    HOST_DEALS = auto()
    OPTIONS_CHANGED = auto()
    OPTIONS_FIXED = auto()
    BICYCLE_HAS_NO_POWER_CARDS = auto()
    NOT_DEALT = auto()
    NOT_YOUR_TURN = auto()
    AI_HAS_SEAT = auto()
    STALE = auto()
    ALREADY_DEALT = auto()
    PAUSE_USED = auto()
    ALREADY_GONE = auto()
    MISSING_PERMISSIONS = auto()
    NO_THREAD_HERE = auto()
    TOO_MANY_LIVE = auto()
    TOO_MANY_PARKED = auto()
    SERVER_FULL = auto()
    NO_HINTS_LEFT = auto()
    NO_HINTS_IN_DAILY = auto()
    NOTHING_TO_REVIEW = auto()
    DAILY_PLAYED = auto()
    ALREADY_SHARED = auto()
    NO_LEADERBOARD_HERE = auto()
    DISK_FULL = auto()
    DATABASE_BUSY = auto()


class RefusedError(Exception):
    def __init__(self, reason: Refusal | Illegal, **details: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.details = details
