"""The largest tournaments, slow games, guest lists and moderators' records."""

from msgspec.structs import replace

from bot.model.kinds import InTournament
from bot.model.moderation import Act, Deed, RatedMatch
from bot.model.options import Speed
from bot.model.person import Person
from bot.model.phases import Ending
from bot.model.player import TimeSpent
from bot.model.server import MOST_CHANNELS
from bot.model.table import MOST_GUESTS
from bot.model.tournament import schedule
from bot.model.tournament.state import (
    FINALISTS,
    MOST_ENTRANTS,
    Absence,
    Break,
    Close,
    Closed,
    Entrant,
    Hitch,
    Round,
    Seating,
    SignUp,
    Tournament,
)
from bot.model.transitions import challenging, clocks, seating, stopping
from bot.service.moderating import MATCHES_OFFERED
from cogs.moderating import ACTS_SHOWN
from tests.bot.largest import HOST, ID, MODERATOR, NAME, NOW, PEOPLE, PLACE, full_lobby, games_at

CROWD = [Person(ID - number, ID - number, NAME) for number in range(MOST_ENTRANTS)]
CHANNELS = tuple(ID - number for number in range(MOST_CHANNELS))
RATED_MATCHES = tuple(
    RatedMatch(ID - number, NOW, tuple((person, -999) for person in PEOPLE))
    for number in range(MATCHES_OFFERED)
)


def full_logs():
    for deed in Deed:
        act = Act(id=ID, scope=ID, at=NOW, deed=deed, by=MODERATOR, about=HOST, channel_id=ID)
        yield [act] * ACTS_SHOWN


def tournaments(options):
    """A full one in every phase. Its leaders have all left, each in a different way."""
    absences = list(Absence)
    entrants = tuple(
        Entrant(
            person,
            number,
            144 - number // 2,
            (number - 1,) * (number > 0),
            absences[number % 3] if number < 12 else None,
        )
        for number, person in enumerate(CROWD)
    )
    played = Tournament(
        id=ID,
        location=PLACE,
        options=schedule.for_tournament(options, length_given=False),
        phase=Break(NOW),
        rounds=schedule.MOST_ROUNDS,
        rounds_played=schedule.MOST_ROUNDS - 2,
        entrants=entrants,
        last_removal=(HOST, MODERATOR),
        threads=(ID,),
    )
    for hitch in Hitch:
        yield replace(played, hitch=hitch)
        yield replace(played, hitch=hitch, phase=SignUp(NOW, starts_itself=False), rounds_played=0)
    finalists = tuple(range(FINALISTS))
    for final in (False, True):
        yield replace(played, phase=Round((Seating(ID, ID, finalists),), final))
    for reason in Close:
        yield replace(played, phase=Closed(reason, NOW, MODERATOR))
    yield replace(played, phase=Closed(Close.PLAYED_OUT, NOW, None, finalists, 0))


def _slow(options):
    return replace(options, pace=Speed.SLOW, turn_hours=72)


def lobbies(options):
    """Live and slow: one with a full list of guests, and a challenge."""
    for each in (options, _slow(options)):
        yield seating.set_guests(full_lobby(each), HOST, tuple(CROWD[-MOST_GUESTS:]))
        yield challenging.challenge(full_lobby(replace(each, seats=2), 1), PEOPLE[-1])


def slowed(game):
    return game.with_table(replace(game.table, options=_slow(game.table.options)))


def in_a_tournament(match):
    """With everyone but the first out of time. It has more seats than a tournament's table ever does."""
    game = next(games_at(match))
    game = game.with_kind(InTournament(ID, schedule.MOST_ROUNDS, 3599))
    for seat in range(1, len(PEOPLE)):
        game = game.with_presence(seat, TimeSpent())
    if game.table.live:
        yield stopping.finish(game, Ending.CALLED_OFF, NOW, by=MODERATOR)
    yield clocks.set_clocks(game, NOW, lambda person: True)
