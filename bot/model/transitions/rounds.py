"""How a tournament goes from its sign-up, round by round, to its end."""

from collections.abc import Sequence
from random import Random

from bot.model.game import Game
from bot.model.kinds import InTournament
from bot.model.person import Person
from bot.model.phases import Ending
from bot.model.player import Exit, Out, Player
from bot.model.refusal import Refusal, RefusedError
from bot.model.settlement import settle
from bot.model.tournament import schedule
from bot.model.tournament.pairing import seat_round
from bot.model.tournament.points import Finish, finishes, points_for, ranking
from bot.model.tournament.state import (
    FEWEST_ENTRANTS,
    FINALISTS,
    Absence,
    Break,
    Close,
    Closed,
    Hitch,
    Round,
    Seating,
    SignUp,
    Tournament,
)
from bot.model.transitions import lobby
from bot.model.transitions.entering import require_unfinished
from bot.model.typed_replace import replace
from engine.rules import MIN_SEATS
from engine.view import public_view


def start(tournament: Tournament, now: float) -> Tournament:
    require_unfinished(tournament)
    if not isinstance(tournament.phase, SignUp):
        return tournament
    if len(tournament.entrants) < FEWEST_ENTRANTS:
        raise RefusedError(Refusal.TOO_FEW_ENTRANTS, limit=FEWEST_ENTRANTS)
    return replace(tournament, phase=Break(now), rounds=schedule.rounds_of(tournament))


def end_sign_up(tournament: Tournament, now: float) -> Tournament:
    if not isinstance(tournament.phase, SignUp):
        return tournament
    if not tournament.phase.starts_itself:
        return close(tournament, Close.LAPSED, now)
    enough = len(tournament.entrants) >= FEWEST_ENTRANTS
    return start(tournament, now) if enough else close(tournament, Close.TOO_FEW, now)


def close(tournament: Tournament, reason: Close, now: float, by: Person | None = None) -> Tournament:
    """With no winner."""
    phase = tournament.phase
    if isinstance(phase, Closed):
        return tournament
    tables = tuple(seating.table_id for seating in phase.seatings) if isinstance(phase, Round) else ()
    return replace(tournament, phase=Closed(reason, now, by, tables_to_end=tables))


def wound_up(tournament: Tournament) -> Tournament:
    phase = tournament.phase
    return (
        replace(tournament, phase=replace(phase, tables_to_end=()))
        if isinstance(phase, Closed)
        else tournament
    )


def with_thread(tournament: Tournament, made: int | Hitch) -> Tournament:
    if isinstance(made, Hitch):
        return replace(tournament, hitch=made)
    return replace(
        tournament, threads=(*tournament.threads, made), threads_made=tournament.threads_made + 1, hitch=None
    )


def seat(tournament: Tournament, first_id: int, now: float, chance: Random) -> Tournament:
    """It changes nothing while the round lacks a thread. Its tables' ids count up from `first_id`."""
    if not isinstance(tournament.phase, Break) or schedule.lacks_threads(tournament):
        return tournament
    ranked = [number for number in ranking(tournament) if tournament.entrants[number].absence is None]
    if len(ranked) < MIN_SEATS:
        # Nobody wins a title without having played.
        winners = tuple(number for number in ranked if tournament.entrants[number].met)
        return replace(tournament, phase=Closed(Close.TOO_FEW, now, None, winners, next(iter(winners), None)))
    final = schedule.final_is_next(tournament)
    tables = seat_round(
        ranked[:FINALISTS] if final else ranked, [each.met for each in tournament.entrants], chance
    )
    seatings = tuple(
        Seating(first_id + place, tournament.threads[place], tuple(table))
        for place, table in enumerate(tables)
    )
    return replace(tournament, phase=Round(seatings, final), hitch=None)


def table_for(tournament: Tournament, current: Round, seating: Seating, now: float, chance: Random) -> Game:
    people = [tournament.entrants[number].person for number in seating.entrants]
    seats = tuple(
        Player(person=each) if each else Player(person=None, presence=Out(Exit.RESIGNED, 1, 0))
        for each in people
    )
    number = None if current.final else tournament.rounds_played + 1
    kind = InTournament(tournament.id, number, schedule.bank(tournament.options))
    location = replace(tournament.location, channel_id=seating.thread_id)
    game = lobby.new_lobby(seating.table_id, location, tournament.options, seats[0], now)
    return lobby.deal_in_tournament(game, kind, seats, now, chance)


def opened(tournament: Tournament) -> Tournament:
    phase = tournament.phase
    return replace(tournament, phase=replace(phase, opened=True)) if isinstance(phase, Round) else tournament


def score(tournament: Tournament, games: Sequence[Game | None], now: float) -> Tournament:
    """The one step that adds a round's points also ends the round. At a table that is lost, all are level."""
    phase = tournament.phase
    if not isinstance(phase, Round):
        return tournament
    for seating, game in zip(phase.seatings, games, strict=True):
        table = [Finish()] * len(seating.entrants)
        if game is not None:
            table = finishes(settle(game.table, public_view(game.dealt)))
        if phase.final and game and game.table.ending is Ending.CHANNEL_GONE and not game.dealt.gains:
            # It is played again, or the leader could win by deleting the thread.
            return replace(tournament, phase=Break(now + schedule.BREAK))
        if phase.final:
            return _crowned(tournament, dict(zip(seating.entrants, table, strict=True)), now)
        tournament = _with_points(tournament, seating, table, game)
    return replace(tournament, rounds_played=tournament.rounds_played + 1, phase=Break(now + schedule.BREAK))


def _with_points(
    tournament: Tournament, seating: Seating, table: list[Finish], game: Game | None
) -> Tournament:
    # Nobody is dropped for missing a call that was never posted.
    called = game is not None and isinstance(game.table.kind, InTournament) and game.table.kind.call_id
    for number, finish, points in zip(seating.entrants, table, points_for(table), strict=True):
        entrant, others = tournament.entrants[number], (each for each in seating.entrants if each != number)
        absence = entrant.absence or (Absence.NO_SHOW if finish.out and called else None)
        entrant = replace(
            entrant, points=entrant.points + points, met=(*entrant.met, *others), absence=absence
        )
        tournament = tournament.with_entrant(number, entrant)
    return tournament


def _crowned(tournament: Tournament, final: dict[int, Finish], now: float) -> Tournament:
    order = sorted(
        (number for number in ranking(tournament) if number in final), key=lambda number: final[number].place
    )
    first = order[0]
    winner = None if final[first].out else first
    return replace(tournament, phase=Closed(Close.PLAYED_OUT, now, None, tuple(order), winner))
