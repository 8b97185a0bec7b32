"""What a game that has stopped means for each person at it: their place, record and rating."""

from collections.abc import Mapping

from msgspec.structs import replace
from openskill.models import PlackettLuce

from bot.model.career import Career, Result
from bot.model.game import Game
from bot.model.table import Presence, Seat, Status


def counts_now(before: Game, game: Game) -> bool:
    """Whether this change is the one that settles the game."""
    table = game.table
    if before.table.status is table.status or table.day is not None:
        return False
    return table.status is Status.FINISHED or (table.status is Status.ENDED and table.rated)


def people(game: Game) -> dict[int, int]:
    """The user id at each seat that gets a result. A latecomer who found most of it played gets none."""
    return {
        number: seat.user_id
        for number, seat in enumerate(game.table.seats)
        if seat.user_id is not None and not (seat.late and _ai_played_much(seat))
    }


def settled(game: Game, careers: Mapping[int, Career]) -> Game:
    """The game with its results, given the careers so far by seat."""
    table, users = game.table, people(game)
    standings = {number: _standing(game, number) for number in users}
    places = {
        number: 1 + sum(other > own for other in standings.values()) for number, own in standings.items()
    }
    after = {number: _counted(game, number, careers[number], places[number]) for number in users}
    rated = [number for number in users if table.rated and not table.seats[number].late]
    if len(rated) < 2:
        rated = []
    for number, career in zip(
        rated, _rated([after[n] for n in rated], [places[n] for n in rated]), strict=True
    ):
        game = game.with_seat(number, ratings=(round(after[number].rating), round(career.rating)))
        after[number] = career
    results = tuple(Result(users[number], places[number], number in rated, after[number]) for number in users)
    return replace(game, results=results)


def _ai_played_much(seat: Seat) -> bool:
    return seat.ai_turns * 4 > seat.turns


def _placed_last(seat: Seat) -> bool:
    return seat.forfeited or _ai_played_much(seat)


def _score(game: Game, number: int) -> int:
    """What the AI scores for a person after their removal is not theirs."""
    kept = game.table.seats[number].score_when_removed
    return game.dealt.scores[number] if kept is None else kept


def _standing(game: Game, number: int) -> int:
    return -1 if _placed_last(game.table.seats[number]) else _score(game, number)


def _counted(game: Game, number: int, career: Career, place: int) -> Career:
    table, match = game.table, game.dealt
    seat = table.seats[number]
    earned = not _placed_last(seat) and seat.presence is not Presence.REMOVED
    gains = [deal[number] for deal in match.gains if deal[number] and earned]
    # A match that was cut short has no winner of its own, so the best-placed person takes it.
    won = earned and (place == 1 if match.winners is None else number in match.winners)
    if match.terms.target is not None:
        streak = career.streak + 1 if won else 0
        career = replace(
            career,
            matches=career.matches + 1,
            matches_won=career.matches_won + won,
            streak=streak,
            best_streak=max(streak, career.best_streak),
        )
    against_ai = dict(career.against_ai)
    if table.open_seat is not None and match.winners:
        wins, losses = against_ai.get(table.options.ai, (0, 0))
        against_ai[table.options.ai] = wins + won, losses + (not won)
    return replace(
        career,
        name=seat.name,
        deals=career.deals + len(match.gains),
        deals_won=career.deals_won + len(gains),
        points=career.points + sum(gains),
        best_deal=max([career.best_deal, *gains]),
        against_ai=against_ai,
        choices=career.choices + seat.choices,
        good_choices=career.good_choices + seat.good_choices,
    )


def _rated(careers: list[Career], places: list[int]) -> list[Career]:
    if not careers:
        return []
    model = PlackettLuce()
    teams = [[model.rating(career.skill, career.uncertainty)] for career in careers]
    return [
        replace(career, skill=new.mu, uncertainty=new.sigma, rated_matches=career.rated_matches + 1)
        for career, (new,) in zip(
            careers, model.rate(teams, ranks=[float(place) for place in places]), strict=True
        )
    ]
