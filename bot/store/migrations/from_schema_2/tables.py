"""An old table's flags as a kind, a phase and players."""

from collections.abc import Callable

from bot.model.daily import end_of
from bot.model.game import Game
from bot.model.kinds import Casual, Daily, Kind, Motion, Rated, Solo, Vote
from bot.model.pace import live_pace
from bot.model.person import Person
from bot.model.phases import (
    BetweenDeals,
    Ending,
    InPlay,
    Lobby,
    Over,
    Parked,
    Paused,
    Phase,
    RatingChange,
    Untimed,
)
from bot.model.player import PLAYING, Away, Exit, Out, Player
from bot.model.table import Table
from bot.model.transitions import stopping
from bot.model.typed_replace import replace
from bot.store.migrations.from_schema_2.old_format import OldSeat, OldTable
from bot.store.migrations.from_schema_2.progress import Progress

NOT_DEALT = Progress({}, (), (), deal_over=False)
# Schema 2 did not note who went out first. It placed a forfeit below a removal, and so do these.
_FORFEITED, _REMOVED = 1, 2


def new_table(old: OldTable, progress: Progress, key_of: Callable[[int], int], since: float) -> Table:
    """`since` is when the table took its status."""
    seats = tuple(_player(old, number, progress, key_of) for number in range(len(old.seats)))
    kind = _kind(old, seats)
    table = Table(
        id=old.id,
        location=old.place,
        options=old.options.converted(),
        kind=kind,
        phase=_phase(old, kind, seats, progress, since),
        seats=seats,
        changed_at=old.saved_at,
        barred=tuple(map(key_of, old.barred)),
        message_id=old.message_id,
        nudge_id=old.nudge_id,
    )
    if old.status in ("playing", "parked"):
        table = _without_those_out(table)
    # The past deals of a match that goes on are credited, and its moves graded, at its next change.
    return table if table.ending is None else replace(table, credited_deals=len(progress.gains))


def _without_those_out(table: Table) -> Table:
    now = table.changed_at
    if isinstance(table.kind, Rated) and len(table.still_in) < 2:
        # Its time is up, so it is settled as soon as the bot runs, by what settles every other match.
        return stopping.park(Game(table), now).with_phase(Parked(now)).table
    return stopping.after_departure(Game(table), now).table


def _player(old: OldTable, number: int, progress: Progress, key_of: Callable[[int], int]) -> Player | None:
    seat, finished = old.seats[number], len(progress.gains)
    if seat.presence == "ai":
        return None
    out = _out_of_result(old, seat, progress) if old.over else _out_of_match(old, seat, finished)
    nudged = old.nudged and progress.turn is not None and progress.turn[0] == number
    return Player(
        person=None if seat.user_id is None else Person(key_of(seat.user_id), seat.user_id, seat.name),
        presence=out or (Away() if seat.presence == "away" else PLAYING),
        seen_at=old.pressed_at,
        beginner=seat.newcomer,
        # When a late joiner sat down is not known, so only the deals to come are surely theirs.
        first_deal=finished + 1 if seat.late and not old.over else 1,
        missed_deals=_deals_after_removal(seat, [gains[number] for gains in progress.gains]),
        missed_turns=seat.missed_turns,
        nudged_in=progress.turn[1] if nudged and progress.turn else None,
        paused_in_deal=seat.paused_in_deal,
        hints_used=seat.hints_used,
        hinted_at=seat.hinted_at,
    )


def _deals_after_removal(seat: OldSeat, gains: list[int]) -> tuple[int, ...]:
    """Only the score at the time is known, so they keep the deals that it took to reach it."""
    if seat.score_when_removed is None:
        return ()
    return tuple(deal + 1 for deal in range(len(gains)) if sum(gains[:deal]) >= seat.score_when_removed)


def _out_of_match(old: OldTable, seat: OldSeat, finished: int) -> Out | None:
    if seat.forgotten:
        # Their rating has gone with them, so outlasting them must pay nobody.
        return Out(Exit.RESIGNED, _FORFEITED, 0)
    if seat.forfeited:
        return Out(Exit.RESIGNED, _FORFEITED, finished)
    if seat.presence == "removed":
        return Out(Exit.PUT_OUT if old.rated else Exit.REMOVED, _REMOVED, finished)
    return None


def _out_of_result(old: OldTable, seat: OldSeat, progress: Progress) -> Out | None:
    """Whatever makes the match settle to the places that it was given."""
    scored, finished = list(zip(old.seats, progress.scores, strict=False)), len(progress.gains)
    if seat.placed_last and (old.status == "finished" or old.rated):
        # They shared the last place, so no deal may tell them apart.
        level = len({score for other, score in scored if other.placed_last}) == 1
        return Out(Exit.RESIGNED if seat.forfeited else Exit.ABSENT, _FORFEITED, finished if level else 0)
    if seat.score_when_removed is None:
        return None
    # They were placed by the score that they left with.
    below = seat.ratings is not None and all(
        seat.score_when_removed < score
        for other, score in scored
        if other.ratings and other.presence != "removed" and not other.placed_last
    )
    return Out(Exit.PUT_OUT if below else Exit.REMOVED, _REMOVED, finished)


def _kind(old: OldTable, seats: tuple[Player | None, ...]) -> Kind:
    if old.day is not None:
        return Daily(old.day, old.shared)
    if old.owner is not None:
        return Solo()
    host = next((n for n, seat in enumerate(old.seats) if seat.user_id and seat.user_id == old.host), 0)
    if not (entrants := _entrants(old)):
        return Casual(host, old.closed)
    votes = tuple(
        Vote(number, Motion.CALL_OFF)
        for number in entrants
        if old.status == "playing" and old.seats[number].agrees_to_end and _plays(seats[number])
    )
    return Rated(host, entrants, votes)


def _entrants(old: OldTable) -> tuple[int, ...]:
    seats = list(enumerate(old.seats))
    if not old.over:
        return tuple(n for n, seat in seats if old.rated and seat.presence != "ai" and not seat.late)
    # Nobody was rated alone, so one rating means that the opponent has been forgotten since.
    alone = sum(seat.ratings is not None for seat in old.seats) == 1
    return tuple(n for n, seat in seats if seat.ratings or (alone and seat.forgotten))


def _plays(player: Player | None) -> bool:
    return player is not None and player.plays


def _phase(
    old: OldTable, kind: Kind, seats: tuple[Player | None, ...], progress: Progress, since: float
) -> Phase:
    pace = live_pace(old.options.turn_seconds)
    if old.over:
        return _over(old, kind, seats, progress, since + pace.kept)
    if old.status == "lobby":
        return Lobby(old.opened_at, old.pressed_at + pace.idle, old.options_version)
    if old.status == "parked":
        return Parked(since + pace.kept if old.day is None else end_of(old.day))
    # Every running clock starts afresh when the bot does, so only a pause is carried over.
    clock = _pause(old, seats) or Untimed(old.pressed_at + pace.idle)
    if not progress.deal_over:
        return InPlay(clock)
    return BetweenDeals(clock, tuple(n for n, seat in enumerate(old.seats) if seat.ready))


def _pause(old: OldTable, seats: tuple[Player | None, ...]) -> Paused | None:
    """Whose it was is not known, so it goes to someone who has paused as lately as anyone."""
    pausers = [
        (seat.paused_in_deal, number)
        for number, seat in enumerate(old.seats)
        if seat.paused_in_deal is not None and _plays(seats[number])
    ]
    return Paused(max(pausers)[1], old.paused_until) if pausers and old.paused_until else None


def _over(
    old: OldTable, kind: Kind, seats: tuple[Player | None, ...], progress: Progress, deleted_at: float
) -> Over:
    ratings = tuple(RatingChange(n, *seat.ratings) for n, seat in enumerate(old.seats) if seat.ratings)
    if old.status == "finished":
        return Over(Ending.PLAYED_OUT, deleted_at, ratings=ratings)
    if isinstance(kind, Rated):
        still_in = sum(not player.exit for n in kind.entrants if (player := seats[n]))
        # The second is the ending that lets the scores stand and blames nobody.
        return Over(Ending.LAST_ONE_IN if still_in < 2 else Ending.CHANNEL_GONE, deleted_at, ratings=ratings)
    if progress is NOT_DEALT:
        return Over(Ending.NEVER_DEALT, deleted_at)
    # Who ended it was not stored.
    return Over(Ending.CALLED_OFF, deleted_at, by=Person(key=0))
