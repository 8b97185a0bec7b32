"""A person at a table: whether they are there, and their part in its history."""

from enum import StrEnum

from msgspec import Struct

from bot.model.person import Person
from bot.model.rating import Skill


class Invited(Struct, frozen=True, tag=True):
    """Has been challenged, and has not answered."""


class Asking(Struct, frozen=True, tag=True):
    """Waits for the consent of a person who is playing alone."""

    until: float


class Joining(Struct, frozen=True, tag=True):
    """Sits down at the next deal."""


class Playing(Struct, frozen=True, tag=True, omit_defaults=True):
    # Nudged, and has pressed nothing since.
    silent: bool = False


class Expected(Struct, frozen=True, tag=True):
    """Came back to a parked rated match, but was not there when it could go on. Nobody plays for them."""


class Away(Struct, frozen=True, tag=True):
    """The AI plays their seat, which they can take back."""


class TimeSpent(Struct, frozen=True, tag=True):
    """Has used up a tournament's time bank, so the AI plays the rest of their round."""


class Exit(StrEnum):
    RESIGNED = "resigned"
    # Away for too long from a rated match.
    ABSENT = "absent"
    # The same where they are not rated, so they may still take the seat back.
    LEFT = "left"
    # By a moderator, from a rated match.
    PUT_OUT = "put out"
    # By the host of an unrated table. That is not the person's doing, so it costs them no loss.
    REMOVED = "removed"


class Out(Struct, frozen=True, tag=True):
    reason: Exit
    # Counts up at each table. People who go out together share a number.
    order: int
    deals_finished: int


Presence = Invited | Asking | Joining | Playing | Expected | Away | TimeSpent | Out
PLAYING = Playing()
_AWAITED = Playing | Expected
_PRESENT = _AWAITED | Joining
_WITHOUT_CARDS = Invited | Asking | Joining


class Reaction(StrEnum):
    CLAP = "clap"
    LAUGH = "laugh"
    GASP = "gasp"
    GLOAT = "gloat"


class Reacted(Struct, frozen=True):
    reaction: Reaction
    at: float
    deal: int
    turn: int


class Player(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # None once they have been forgotten.
    person: Person | None
    presence: Presence = PLAYING
    seen_at: float = 0
    # True until the person's first move ever.
    beginner: bool = False
    first_deal: int = 1
    # Deals that ended while they were out, if they have come back since.
    missed_deals: tuple[int, ...] = ()
    missed_turns: int = 0
    # The length of this deal's history when their time first ran out, until they next move.
    timed_out_after: int | None = None
    reacted: Reacted | None = None
    # Running play that they have been absent for. Coming back stops the count, and only a move clears it.
    seconds_away: float = 0
    # The deal and the turn in which they were last nudged.
    nudged_in: tuple[int, int] | None = None
    nudge_arrived: bool = False
    # Whether that slow turn's second mention has been given.
    reminded: bool = False
    # In a slow game, the length of this deal's history after the last turn that they played themselves.
    caught_up_to: int = 0
    # Of a tournament's time bank.
    seconds_spent: float = 0
    paused_in_deal: int | None = None
    hints_used: int = 0
    # The id of the position in which a hint was last given.
    hinted_at: str | None = None
    # Kept for a forgotten person until their rated match is settled, since the others are rated against it.
    last_skill: Skill | None = None

    @property
    def present(self) -> bool:
        """Whether the table goes on for their sake."""
        return isinstance(self.presence, _PRESENT)

    @property
    def plays(self) -> bool:
        """Whether the table waits for their moves."""
        return isinstance(self.presence, _AWAITED)

    @property
    def absent(self) -> bool:
        return isinstance(self.presence, Away) or (
            isinstance(self.presence, Playing) and self.presence.silent
        )

    @property
    def dealt_in(self) -> bool:
        return not isinstance(self.presence, _WITHOUT_CARDS)

    @property
    def exit(self) -> Exit | None:
        return self.presence.reason if isinstance(self.presence, Out) else None

    @property
    def holds_seat(self) -> bool:
        """Whether the seat is theirs, to play now or later."""
        invited = isinstance(self.presence, Invited)
        return self.person is not None and self.exit in (None, Exit.LEFT) and not invited

    def sat_through(self, deal: int) -> bool:
        if isinstance(self.presence, Out) and deal > self.presence.deals_finished:
            return False
        return self.dealt_in and deal >= self.first_deal and deal not in self.missed_deals
