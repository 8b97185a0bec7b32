"""A table without its cards. These fields are the stored format, so renaming one needs a migration.

So does changing a default of a seat, because a seat is stored without them.
"""

from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.model.daily import SECONDS_A_DAY
from bot.model.options import Length, Options

ANYONE_DEALS_AFTER = 120
NUDGE_AFTER = 20
NEXT_DEAL_AFTER = 20
PAUSE_LENGTH = 300
IDLE_AFTER = 600
RATED_HINTS = 3
KEPT_DAYS = 30
KEPT_FOR = KEPT_DAYS * SECONDS_A_DAY


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PARKED = "parked"
    FINISHED = "finished"
    ENDED = "ended"


class Presence(StrEnum):
    # The seat was never a person's.
    AI = "ai"
    PLAYING = "playing"
    # The AI is playing the seat, which its person can take back.
    AWAY = "away"
    REMOVED = "removed"


class Person(Struct, frozen=True):
    id: int
    name: str


class Place(Struct, frozen=True):
    channel_id: int
    guild_id: int | None
    language: str
    # False where only a person has installed the app, so the bot token cannot reach the channel.
    has_bot: bool = True


class Seat(Struct, frozen=True, kw_only=True, omit_defaults=True):
    presence: Presence = Presence.AI
    user_id: int | None = None
    name: str = ""
    # True until the person's first move ever.
    newcomer: bool = False
    missed_turns: int = 0
    paused_in_deal: int | None = None
    ready: bool = False
    hints_used: int = 0
    # The stamp of the position in which a hint was last given.
    hinted_at: str | None = None
    # The rest is for the person's record and rating.
    late: bool = False
    turns: int = 0
    ai_turns: int = 0
    choices: int = 0
    good_choices: int = 0
    agrees_to_end: bool = False
    forfeited: bool = False
    score_when_removed: int | None = None
    # Before and after, once a rated match is settled.
    ratings: tuple[int, int] | None = None


class Table(Struct, frozen=True, kw_only=True):
    id: int
    place: Place
    options: Options
    host: int | None
    seats: tuple[Seat, ...]
    status: Status = Status.LOBBY
    # Counts changes to the options, so that Deal agrees to the ones that were on show.
    options_version: int = 0
    rated: bool = False
    # The only person who can see a private table. It has no public message.
    owner: int | None = None
    # Which daily deal this is, in days since the epoch, and whether its result has been posted.
    day: int | None = None
    shared: bool = False
    closed: bool = False
    barred: tuple[int, ...] = ()
    message_id: int | None = None
    nudge_id: int | None = None
    # Times are seconds since the epoch.
    opened_at: float
    pressed_at: float
    saved_at: float = 0
    nudged: bool = False
    next_deal_at: float | None = None
    paused_until: float | None = None
    # When the person on turn runs out of time, if their turn is timed.
    turn_ends_at: float | None = None

    @property
    def live(self) -> bool:
        return self.status is Status.PLAYING or self.status is Status.LOBBY

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is Presence.PLAYING]

    @property
    def would_be_rated(self) -> bool:
        """Whether a lobby's match is rated if it is dealt now."""
        wanted = self.options.rated and self.options.length is Length.MATCH
        return wanted and self.place.guild_id is not None and len(self.seats) > 1

    @property
    def open_seat(self) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.presence is Presence.AI), None)

    def seat_of(self, user_id: int) -> int | None:
        """The seat that this person plays or could take back."""
        for number, seat in enumerate(self.seats):
            if seat.user_id == user_id and seat.presence is not Presence.REMOVED:
                return number
        return None

    def with_seat(self, number: int, **changes: Any) -> "Table":
        seats = (*self.seats[:number], replace(self.seats[number], **changes), *self.seats[number + 1 :])
        return replace(self, seats=seats)
