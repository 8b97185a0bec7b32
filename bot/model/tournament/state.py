"""A tournament: who is in it, and how far it has come."""

from enum import StrEnum

from msgspec import Struct

from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.typed_replace import replace

FEWEST_ENTRANTS, MOST_ENTRANTS, FINALISTS = 4, 200, 4


class Absence(StrEnum):
    """Why an entrant is seated no more. After the first two they may join again."""

    LEFT = "left"
    NO_SHOW = "no show"
    REMOVED = "removed"


class Entrant(Struct, frozen=True, omit_defaults=True):
    # None once they have been forgotten.
    person: Person | None
    # Drawn as they join. It settles the ties that nothing else does.
    lot: int
    points: int = 0
    # Everyone they have sat with, once for each time. Here an entrant is their place in `entrants`.
    met: tuple[int, ...] = ()
    absence: Absence | None = None


class Seating(Struct, frozen=True):
    table_id: int
    thread_id: int
    entrants: tuple[int, ...]


class SignUp(Struct, frozen=True, tag=True):
    until: float
    # If not, it lapses then.
    starts_itself: bool


class Break(Struct, frozen=True, tag=True):
    """Before each round."""

    until: float


class Round(Struct, frozen=True, tag=True):
    # It is stored before any table is made, so a crash can make none twice.
    seatings: tuple[Seating, ...]
    final: bool
    opened: bool = False


class Close(StrEnum):
    PLAYED_OUT = "played out"
    CALLED_OFF = "called off"
    TOO_FEW = "too few"
    LAPSED = "lapsed"
    NO_THREADS = "no threads"
    CHANNEL_GONE = "channel gone"
    NEVER_SHOWN = "never shown"


class Closed(Struct, frozen=True, tag=True):
    reason: Close
    at: float
    by: Person | None = None
    # Best first.
    finalists: tuple[int, ...] = ()
    winner: int | None = None
    tables_to_end: tuple[int, ...] = ()


class Hitch(StrEnum):
    """Why a thread could not be made."""

    NOT_PERMITTED = "not permitted"
    NO_ROOM = "no room"
    FAILED = "failed"


class Tournament(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    location: Location
    options: Options
    phase: SignUp | Break | Round | Closed
    # Before the final. None leaves it to the number of entrants at the start.
    rounds: int | None = None
    rounds_played: int = 0
    entrants: tuple[Entrant, ...] = ()
    # The keys of those who may not come back.
    removed: tuple[int, ...] = ()
    # The keys of those who have removed someone since the start, and so may not enter.
    removers: tuple[int, ...] = ()
    # Who was last removed, and by whom.
    last_removal: tuple[Person, Person] | None = None
    threads: tuple[int, ...] = ()
    threads_made: int = 0
    hitch: Hitch | None = None
    message_id: int | None = None
    # The edition that this message was posted for.
    posted: int = -1

    @property
    def language(self) -> str:
        return self.options.language or self.location.language

    @property
    def closed(self) -> bool:
        return isinstance(self.phase, Closed)

    @property
    def edition(self) -> int:
        """Rises whenever the news is worth a new message."""
        return 0 if isinstance(self.phase, SignUp) else 1 + self.rounds_played + self.closed

    @property
    def can_be_shown(self) -> bool:
        phase = self.phase
        return not (isinstance(phase, Closed) and phase.reason in (Close.CHANNEL_GONE, Close.NEVER_SHOWN))

    @property
    def has_work(self) -> bool:
        phase = self.phase
        if not isinstance(phase, Closed):
            return True
        return bool(phase.tables_to_end) or (self.posted < self.edition and self.can_be_shown)

    @property
    def still_in(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.absence is None]

    @property
    def people(self) -> list[Person]:
        """Everyone whom it names."""
        by = self.phase.by if isinstance(self.phase, Closed) else None
        named = by, *(self.last_removal or ()), *(entrant.person for entrant in self.entrants)
        return [person for person in named if person is not None]

    def number_of(self, person: Person) -> int | None:
        keys = (entrant.person and entrant.person.key for entrant in self.entrants)
        return next((number for number, key in enumerate(keys) if key == person.key), None)

    def seating_of(self, person: Person) -> Seating | None:
        number, seatings = (
            self.number_of(person),
            self.phase.seatings if isinstance(self.phase, Round) else (),
        )
        return next((seating for seating in seatings if number in seating.entrants), None)

    def with_entrant(self, number: int, entrant: Entrant) -> "Tournament":
        return replace(self, entrants=(*self.entrants[:number], entrant, *self.entrants[number + 1 :]))
