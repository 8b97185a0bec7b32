"""What sort of table it is. A host, like everyone else here, is a seat's number."""

from enum import StrEnum

from msgspec import Struct

RATED_HINTS = 3
# How often the same two people can move each other's rating in 24 hours.
RATED_A_DAY = 5


class Casual(Struct, frozen=True, tag=True, omit_defaults=True):
    """Unrated and open to newcomers. Every lobby is one, since only the deal makes a match rated."""

    host: int
    closed: bool = False
    # The keys of those who asked a person playing alone in this deal, and were not accepted.
    turned_away: tuple[int, ...] = ()


class Motion(StrEnum):
    CALL_OFF = "off"
    CONTINUE_LATER = "later"


class Vote(Struct, frozen=True):
    seat: int
    motion: Motion


class Rated(Struct, frozen=True, tag=True, omit_defaults=True):
    host: int
    # The seats of the people who are rated.
    entrants: tuple[int, ...]
    votes: tuple[Vote, ...] = ()
    # Until it is over, the keys of forgotten players, who may not come back as its moderators.
    forgotten: tuple[int, ...] = ()


class PlayedOn(Struct, frozen=True, tag=True):
    """The last person in a settled rated match goes on against the AI. Only its new deals count."""

    host: int
    settled_table: int


class Solo(Struct, frozen=True, tag=True):
    """Private to the person in the first seat, with no public message."""


class Daily(Struct, frozen=True, tag=True, omit_defaults=True):
    """Private too, and it follows its player from channel to channel until it is over."""

    # Since the epoch.
    day: int
    shared: bool = False
    # What the expert made from the person's seat, kept so that new weights do not change it.
    experts_score: int | None = None


class InTournament(Struct, frozen=True, tag=True, omit_defaults=True):
    """One table of a tournament's round. It has no host, no AI seat, and never parks."""

    tournament: int
    # From 1, and None for the final.
    round: int | None
    # Each player's seconds for the whole round.
    bank: int
    # The message that mentioned its players, once that has arrived.
    call_id: int | None = None


Kind = Casual | Rated | PlayedOn | Solo | Daily | InTournament
