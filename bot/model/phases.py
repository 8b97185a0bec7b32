"""Where a table is in its life. Each phase holds the deadline that ends it, so no table can wait for ever."""

from enum import StrEnum

from msgspec import Struct

from bot.model.person import Person


class Timed(Struct, frozen=True, tag=True):
    ends_at: float
    # None once this turn's nudge has been given.
    nudge_at: float | None


class Countdown(Struct, frozen=True, tag=True):
    deals_at: float


class Untimed(Struct, frozen=True, tag=True, omit_defaults=True):
    """Nobody is waiting for anybody."""

    parks_at: float
    # Of a turn whose clock stopped because the others left. It goes on from here if one comes back.
    seconds_left: float | None = None


class Paused(Struct, frozen=True, tag=True):
    by: int
    until: float


class Lobby(Struct, frozen=True, tag=True):
    opened_at: float
    closes_at: float
    # Counts changes to the terms, so that Deal agrees to the ones that were on show.
    version: int = 0
    # Two of its people have had all the rated matches that a day allows them.
    rating_capped: bool = False


class InPlay(Struct, frozen=True, tag=True):
    clock: Timed | Untimed | Paused


class BetweenDeals(Struct, frozen=True, tag=True):
    clock: Countdown | Untimed | Paused
    ready: tuple[int, ...] = ()


class Parked(Struct, frozen=True, tag=True):
    expires_at: float


class Recalling(Struct, frozen=True, tag=True):
    """A parked rated match that someone has come back to, and that waits for the rest."""

    ends_at: float
    # Whether their mention is known to have arrived. Until then, nobody can be put out for not coming.
    called: bool = False


class Ending(StrEnum):
    NEVER_DEALT = "never dealt"
    PLAYED_OUT = "played out"
    LAST_ONE_IN = "last one in"
    # By a vote, a moderator, or the host of an unrated table.
    CALLED_OFF = "called off"
    ABANDONED = "abandoned"
    CHANNEL_GONE = "channel gone"


class RatingChange(Struct, frozen=True):
    seat: int
    before: int
    after: int


class Over(Struct, frozen=True, tag=True):
    ending: Ending
    deleted_at: float
    # Who called it off, unless that was a vote, or who declined its challenge.
    by: Person | None = None
    ratings: tuple[RatingChange, ...] = ()
    # Whether a moderator has taken them back.
    voided: bool = False


Phase = Lobby | InPlay | BetweenDeals | Parked | Recalling | Over
