"""What a match's history comes to. Every screen, record and rating reads this one answer."""

from msgspec import Struct

from bot.model.kinds import Casual, PlayedOn, Solo
from bot.model.phases import Ending, Over
from bot.model.player import Exit, Out
from bot.model.rating import AHEAD, BEHIND, LEVEL
from bot.model.table import Table
from engine.scoring import merit
from engine.view import PublicView


class Standing(Struct, frozen=True):
    seat: int
    score: int
    # From 1, and shared by equal results. None for a seat that has no part in the result.
    place: int | None
    # Why the seat's person is placed below those who stayed.
    out: Out | None
    # The scored deals that are that person's, by number.
    deals: tuple[int, ...]
    # Whether the match goes into their record.
    counts: bool
    won: bool
    # The seats that their rating is compared with, each with how they finished against it.
    duels: tuple[tuple[int, float], ...]


class Settlement(Struct, frozen=True):
    # Every seat, best first.
    standings: tuple[Standing, ...]
    # Whether the scores decided it. If not, only those who went out, or ended it from behind, have a result.
    decided: bool

    @property
    def winners(self) -> list[int]:
        return [standing.seat for standing in self.standings if standing.won]


def settle(table: Table, public: PublicView) -> Settlement:
    """For a match that is not over, this is how it stands, and only its deals count."""
    seats, ending = range(len(table.seats)), table.ending
    played_out = ending is Ending.PLAYED_OUT
    cut_short = ending is not None and not played_out
    scores_stand = table.contested and ending is not Ending.CALLED_OFF and bool(public.gains)
    decided = played_out or (cut_short and scores_stand)
    outs = {seat: out for seat in seats if (out := _out(table, seat)) is not None}
    keys = _ranking_keys(table, public)
    # The AI has a place only in a match that reaches its end.
    field = table.entrants if cut_short and not table.in_tournament else seats
    places = {
        seat: 1 + sum(keys[other] < keys[seat] for other in field)
        for seat in field
        if not cut_short or decided or seat in outs
    }
    if (ender := who_ended(table)) is not None and is_behind(table, public, ender):
        places[ender] = 1 + sum(key < keys[ender] for key in keys)
    first = [seat for seat, place in places.items() if place == 1 and decided and seat not in outs]
    if public.terms.single_deal:
        winners = [seat for seat in first if seat in (public.winners or ())]
    else:
        winners = first if len(first) == 1 else []

    def duels(seat: int) -> tuple[tuple[int, float], ...]:
        return tuple(
            (other, AHEAD if keys[seat] < keys[other] else LEVEL if keys[seat] == keys[other] else BEHIND)
            for other in table.entrants
            if other != seat and (keys[other] < keys[seat] or _pays(outs.get(other), decided=decided))
        )

    def standing(seat: int) -> Standing:
        player = table.seats[seat]
        theirs = player is not None and player.dealt_in and player.exit is not Exit.REMOVED
        counts = theirs and ending is not None and seat in places and not isinstance(table.kind, PlayedOn)
        return Standing(
            seat,
            public.scores[seat],
            places.get(seat),
            outs.get(seat),
            tuple(deal for deal in range(1, len(public.gains) + 1) if player and player.sat_through(deal)),
            counts,
            seat in winners,
            duels(seat) if counts and seat in table.entrants else (),
        )

    order = sorted(seats, key=lambda seat: (seat not in field, keys[seat]))
    return Settlement(tuple(map(standing, order)), decided)


def who_ended(table: Table) -> int | None:
    by = table.phase.by if isinstance(table.phase, Over) else None
    return None if by is None else table.seat_ever_of(by)


def is_behind(table: Table, public: PublicView, seat: int) -> bool:
    """Whether ending an unrated match now would spare this seat a loss, and so counts as one."""
    if not isinstance(table.kind, Casual | Solo) or not table.player(seat).dealt_in:
        return False
    keys = _ranking_keys(table, public)
    return min(keys) < keys[seat]


def _ranking_keys(table: Table, public: PublicView) -> list[tuple[int, int, int, int]]:
    """By seat, and the lower is ahead: whether it is out, how early, its score, and what breaks a tie."""
    rules = public.terms.rules

    def behind_by(seat: int) -> tuple[int, int, int, int]:
        if (out := _out(table, seat)) is not None:
            score = sum(gains[seat] for gains in public.gains[: out.deals_finished])
            return 1, -out.order, -merit(rules, score), 0
        if rules.countdown:
            return 0, 0, -public.scores[seat], 0 if public.winners is None else public.hand_sizes[seat]
        # A blocked single deal can be won for no points.
        return 0, 0, -merit(rules, public.scores[seat]), seat not in (public.winners or ())

    return [behind_by(seat) for seat in range(len(table.seats))]


def _out(table: Table, seat: int) -> Out | None:
    """A removed person's seat stays in the race as the AI's, so that removing them lifts nobody."""
    player = table.seats[seat]
    presence = player and player.presence
    return presence if isinstance(presence, Out) and presence.reason is not Exit.REMOVED else None


def _pays(beaten: Out | None, *, decided: bool) -> bool:
    """Outlasting someone earns nothing unless a deal was finished first, or a second account could feed one."""
    return decided and (beaten is None or beaten.deals_finished > 0)
