"""How many rounds a tournament has, and how long its parts take."""

from math import ceil

from bot.model.duration import minutes, roughly, turns_each
from bot.model.options import Length, Options, Speed, pace_of, terms_of
from bot.model.pace import DAY, HOUR, MINUTE
from bot.model.tournament.pairing import USUAL_SEATS, table_count
from bot.model.tournament.state import FINALISTS, MOST_ENTRANTS, Break, Round, SignUp, Tournament
from bot.model.typed_replace import replace
from engine.rules import MIN_SEATS, Terms

LONGEST_SIGN_UP = 7 * DAY
MOST_ROUNDS = 6
BREAK = MINUTE
# It gives up once a round has waited this long for its threads.
WAITS_FOR_THREADS = HOUR
# Also how long someone has to come to their table.
LONGEST_TURN = 2 * MINUTE
BANK_A_TURN, SMALLEST_BANK = 12, 3 * MINUTE
FULLEST_TABLE = 5
# An assumption: a round lasts as long as its slowest table.
SLOWEST_TABLE = 1.5


def for_tournament(options: Options, *, length_given: bool) -> Options:
    length = options.length if length_given else Length.THREE
    return replace(
        options,
        length=length,
        seats=MIN_SEATS,
        rated=False,
        practice=False,
        pace=Speed.LIVE,
        turn_seconds=LONGEST_TURN,
    )


def usual_terms(options: Options) -> Terms:
    return terms_of(options, USUAL_SEATS)


def bank(options: Options) -> int:
    return max(SMALLEST_BANK, MINUTE * ceil(BANK_A_TURN * turns_each(usual_terms(options)) / MINUTE))


def _usual_rounds(people: int) -> int:
    return 2 if people <= 8 else 3 if people <= 32 else 4


def may_grow(tournament: Tournament) -> bool:
    return tournament.rounds is None and rounds_of(tournament) < _usual_rounds(MOST_ENTRANTS)


def rounds_of(tournament: Tournament) -> int:
    return tournament.rounds or _usual_rounds(len(tournament.entrants))


def final_is_next(tournament: Tournament) -> bool:
    return tournament.rounds_played >= rounds_of(tournament) or len(tournament.still_in) <= MIN_SEATS


def takes_newcomers(tournament: Tournament) -> bool:
    """Whether a round before the final is still to be seated."""
    begun = tournament.rounds_played + isinstance(tournament.phase, Round)
    in_final = isinstance(tournament.phase, Round) and tournament.phase.final
    return not tournament.closed and not in_final and begun < rounds_of(tournament)


def threads_needed(tournament: Tournament) -> int:
    people = len(tournament.still_in)
    if isinstance(tournament.phase, SignUp):
        return table_count(people) if people >= FINALISTS else 0
    if people < MIN_SEATS:
        return 0
    return 1 if final_is_next(tournament) else table_count(people)


def lacks_threads(tournament: Tournament) -> bool:
    waiting = isinstance(tournament.phase, SignUp | Break)
    return waiting and len(tournament.threads) < threads_needed(tournament)


def minutes_in_all(tournament: Tournament) -> tuple[int, int]:
    """About how many, and the most that the time banks allow."""
    options, rounds = tournament.options, rounds_of(tournament) + 1
    terms = usual_terms(options)
    usual = SLOWEST_TABLE * minutes(terms, USUAL_SEATS) * MINUTE + BREAK
    longest = FULLEST_TABLE * bank(options) + terms.deals * pace_of(options).next_deal_after + BREAK
    return roughly(rounds * usual / MINUTE), 5 * ceil(rounds * longest / MINUTE / 5)
