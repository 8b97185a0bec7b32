"""A table without its cards."""

from msgspec import Struct

from bot.model.kinds import Casual, Daily, InTournament, Kind, PlayedOn, Rated, Solo, Vote
from bot.model.options import Options, Speed, can_be_rated, pace_of, terms_of
from bot.model.pace import Pace
from bot.model.person import Location, Person
from bot.model.phases import (
    BetweenDeals,
    Ending,
    InPlay,
    Lobby,
    Over,
    Parked,
    Paused,
    Phase,
    Recalling,
    Timed,
    Untimed,
)
from bot.model.player import Away, Exit, Invited, Player
from bot.model.refusal import Refusal
from bot.model.typed_replace import replace
from engine.rules import Terms

# As many as one of Discord's menus can pick.
MOST_GUESTS = 25
# Made once, since a turn asks many times and making a union costs more than testing for it.
_CLOCKED = InPlay | BetweenDeals
_LIVE = _CLOCKED | Lobby


class Watch(Struct, frozen=True):
    """An AI seat has noticed an uncalled last card, and will catch it unless somebody is quicker."""

    seat: int
    by: int
    at: float


class Table(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int
    location: Location
    options: Options
    kind: Kind
    phase: Phase
    # None is a seat that has always been the AI's. A seat never passes from one person to another.
    seats: tuple[Player | None, ...]
    # In Discord's time, in seconds since the epoch, like every time here.
    changed_at: float
    # The keys of those who may have no part in it.
    barred: tuple[int, ...] = ()
    # Who alone may join, if it is invitation-only.
    guests: tuple[Person, ...] | None = None
    rematch_of: int | None = None
    # How many finished deals are already in people's records.
    credited_deals: int = 0
    watches: tuple[Watch, ...] = ()
    message_id: int | None = None
    nudge_id: int | None = None
    # Of a slow game: when a person last moved, and how much downtime its times already allow for.
    moved_at: float = 0
    downtime: float = 0

    def __post_init__(self) -> None:
        if isinstance(self.phase, Lobby) and not isinstance(self.kind, Casual):
            raise ValueError("only a casual table has a lobby")
        if isinstance(self.phase, Recalling) and not isinstance(self.kind, Rated):
            raise ValueError("only a rated match recalls its players")

    @property
    def pace(self) -> Pace:
        return pace_of(self.options)

    @property
    def terms(self) -> Terms:
        return terms_of(self.options, len(self.seats))

    @property
    def slow(self) -> bool:
        return self.options.pace is Speed.SLOW

    @property
    def brisk(self) -> bool:
        """Whether people are playing it right now, so that it is worth keeping in memory."""
        return self.live and not self.slow

    @property
    def in_tournament(self) -> bool:
        return isinstance(self.kind, InTournament)

    @property
    def contested(self) -> bool:
        """Whether something is at stake, so that help from the AI is limited."""
        return isinstance(self.kind, Rated | InTournament)

    @property
    def challenged(self) -> int | None:
        """The seat that is reserved for someone who has not accepted."""
        return next((seat for seat, player in self.players if isinstance(player.presence, Invited)), None)

    @property
    def language(self) -> str:
        """Of its public messages."""
        return self.options.language or self.location.language

    @property
    def live(self) -> bool:
        return isinstance(self.phase, _LIVE)

    @property
    def parked(self) -> bool:
        return isinstance(self.phase, Parked | Recalling)

    @property
    def ending(self) -> Ending | None:
        return self.phase.ending if isinstance(self.phase, Over) else None

    @property
    def pause(self) -> Paused | None:
        phase = self.phase
        return phase.clock if isinstance(phase, _CLOCKED) and isinstance(phase.clock, Paused) else None

    @property
    def timed(self) -> bool:
        return isinstance(self.phase, InPlay) and isinstance(self.phase.clock, Timed)

    @property
    def private(self) -> bool:
        return isinstance(self.kind, Solo | Daily)

    @property
    def host(self) -> int | None:
        if isinstance(self.kind, Casual | Rated | PlayedOn):
            return self.kind.host
        return 0 if isinstance(self.kind, Solo) else None

    @property
    def entrants(self) -> tuple[int, ...]:
        return self.kind.entrants if isinstance(self.kind, Rated) else ()

    @property
    def still_in(self) -> list[int]:
        """The entrants of a rated match who are not out."""
        return [seat for seat in self.entrants if self.player(seat).exit is None]

    @property
    def entrants_away(self) -> list[int]:
        return [seat for seat in self.entrants if isinstance(self.player(seat).presence, Away)]

    @property
    def votes(self) -> tuple[Vote, ...]:
        return self.kind.votes if isinstance(self.kind, Rated) else ()

    @property
    def last_one_in(self) -> int | None:
        """The seat that may play on after the others have gone out."""
        return next(iter(self.still_in), None) if self.ending is Ending.LAST_ONE_IN else None

    @property
    def wants_rating(self) -> bool:
        """Whether a lobby's options, place and people make its match a rated one."""
        chosen = self.options.rated and can_be_rated(self.options)
        return chosen and self.location.guild_id is not None and len(self.seats) > 1

    @property
    def players(self) -> list[tuple[int, Player]]:
        return [(seat, player) for seat, player in enumerate(self.seats) if player is not None]

    @property
    def people(self) -> dict[int, Person]:
        """By seat, everyone who is not forgotten."""
        return {seat: player.person for seat, player in self.players if player.person is not None}

    @property
    def present(self) -> int:
        return sum([player is not None and player.present for player in self.seats])

    def idle_clock(self, now: float) -> Untimed:
        return Untimed(now + self.pace.idle)

    def player(self, seat: int) -> Player:
        player = self.seats[seat]
        assert player is not None
        return player

    def seat_ever_of(self, person: Person) -> int | None:
        for seat, player in enumerate(self.seats):
            if player is not None and player.person is not None and player.person.key == person.key:
                return seat
        return None

    def seat_of(self, person: Person) -> int | None:
        """The seat that this person plays, waits for or could take back."""
        seat = self.seat_ever_of(person)
        return seat if seat is not None and self.player(seat).holds_seat else None

    def invites(self, person: Person) -> bool:
        return self.guests is None or any(guest.key == person.key for guest in self.guests)

    def bank_left(self, seat: int) -> float | None:
        if not isinstance(self.kind, InTournament):
            return None
        return max(0, self.kind.bank - self.player(seat).seconds_spent)

    def why_barred(self, person: Person) -> Refusal:
        seat = self.seat_ever_of(person)
        return (
            Refusal.PUT_OUT
            if seat is not None and self.player(seat).exit is Exit.PUT_OUT
            else Refusal.REMOVED
        )

    def as_seen_by(self, person: Person) -> "Table":
        """A finished daily deal keeps the name of the place where it ended, which is to show nowhere else."""
        if not isinstance(self.kind, Daily) or self.seat_ever_of(person) is None:
            return self
        return self.with_seat(0, replace(self.player(0), person=person))

    def with_seat(self, seat: int, player: Player | None) -> "Table":
        return replace(self, seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))
