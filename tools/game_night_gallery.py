"""The gallery's challenges, slow games, tournaments, seasons and moderation."""

from random import Random

from msgspec.structs import replace

from bot.model.agenda import Agenda, Item, Need, item_for
from bot.model.career import Career, DealRecord, MatchRecord
from bot.model.moderation import Act, Deed, Dossier, RatedMatch
from bot.model.option import Subject
from bot.model.options import Length, Options, Speed
from bot.model.pace import DAY, HOUR
from bot.model.person import Location, Person
from bot.model.player import TimeSpent
from bot.model.rankings import Leaderboard, Ranked, Stats
from bot.model.seasons import Contest, SeasonRecord, Title, month_of
from bot.model.tournament import schedule
from bot.model.tournament.state import Close, Hitch, SignUp, Tournament
from bot.model.transitions import challenging, entering, rounds, seating, stopping, turn_clock
from bot.ui import entrant, moderation, notices, options, organiser
from bot.ui.agenda import agenda_screen
from bot.ui.leaderboard import leaderboard_screen
from bot.ui.nudge import call_screen, challenge_screen, nudge_screen
from bot.ui.stats import stats_screen
from bot.ui.tournament import tournament_screen
from tools.exhibits import PRIVATE, PUBLIC, hand_of, table_of
from tools.sittings import LONG_NAMES, NAMES, NOW, Sitting

PEOPLE = [Person(number, number, name) for number, name in enumerate((*NAMES, *LONG_NAMES[2:]), start=1)]
ANN, BOB, CAT, DAN = PEOPLE[:4]


def _challenge():
    return challenging.challenge(Sitting(seats=2).game, BOB)


def _slow(people=3, seed=4):
    return Sitting(people, seed, pace=Speed.SLOW, length=Length.SINGLE)


def _challenges(fmt):
    game = _challenge()
    yield table_of("challenge-lobby", game, fmt)
    yield "challenge", challenge_screen(game.table, fmt), PUBLIC
    yield table_of("challenge-declined", challenging.decline(game, BOB, NOW), fmt)
    game = seating.set_guests(Sitting(2).game, ANN, (BOB, CAT, DAN))
    yield "invitation-options", options.options_screen(game.table, Subject.PLAYERS, fmt), PRIVATE
    yield table_of("invitation-lobby", game, fmt)


def _slow_games(fmt):
    sitting = _slow()
    yield "slow-notice", notices.slow_game_notice(sitting.table, fmt), PUBLIC
    yield table_of("slow-lobby", sitting.game, fmt)
    sitting.deal().until(lambda s: s.public.turn_count > 6)
    seat = sitting.view.seat
    yield table_of("slow-table", sitting.game, fmt)
    yield "slow-turn", nudge_screen(sitting.table, seat, fmt), PUBLIC
    reminded = turn_clock.nudge(turn_clock.nudge(sitting.game))
    yield "slow-reminder", nudge_screen(reminded.table, seat, fmt), PUBLIC
    yield hand_of("slow-hand", sitting.game, fmt)
    yield hand_of("slow-away", seating.leave(sitting.game, ANN, NOW), fmt, 0)
    others = _slow(2, 5).deal().until(lambda s: s.view.seat == 0).game, _slow(2, 6).game
    items = [
        item_for(_challenge().table, None, BOB),
        item_for(sitting.until(lambda s: s.view.seat == 1).table, 1, BOB),
        *(item_for(game.table, 0, BOB) for game in others),
        Item(stopping.park(Sitting(2, 7).deal().game, NOW).table, Need.PARKED),
    ]
    yield "games", agenda_screen(Agenda(1, 2, items), fmt, challenges_off=False), PRIVATE
    yield "games-none", agenda_screen(Agenda(1, 1, []), fmt, challenges_off=True), PRIVATE


def _tournament_tables(fmt):
    sitting = Sitting(4, 3).deal_in_tournament()
    yield "tournament-call", call_screen(sitting.table, sitting.table.kind, [0, 1, 2, 3], fmt), PUBLIC
    seat = sitting.until(lambda s: s.public.turn_count > 6).view.seat
    waiting = (seat - 1) % 4
    yield table_of("tournament-table", sitting.game, fmt)
    yield hand_of("tournament-hand", sitting.game, fmt)
    yield hand_of("tournament-waiting", sitting.game, fmt, waiting)
    yield hand_of("tournament-bank-spent", sitting.game.with_presence(waiting, TimeSpent()), fmt, waiting)
    sitting.until(lambda s: s.table.ending)
    yield table_of("tournament-result", sitting.game, fmt)
    yield hand_of("tournament-own-result", sitting.game, fmt, 0)


def _seated(tournament, chance):
    while len(tournament.threads) < schedule.threads_needed(tournament):
        tournament = rounds.with_thread(tournament, 1 + len(tournament.threads))
    return rounds.seat(tournament, 1 << 22, NOW, chance)


def _played(tournament, chance):
    games = []
    for each in tournament.phase.seatings:
        sitting = Sitting()
        sitting.become(rounds.table_for(tournament, tournament.phase, each, NOW, chance))
        sitting.people = sitting.table.people
        games.append(sitting.until(lambda s: s.table.ending).game)
    return rounds.score(tournament, games, NOW)


def _tournaments(fmt):
    def news(name, tournament):
        return f"tournament-{name}", tournament_screen(tournament, fmt), PUBLIC

    chance = Random(1)
    tournament = Tournament(
        id=1 << 22,
        location=Location(1, 1, "en"),
        options=schedule.for_tournament(Options(length=Length.SINGLE), length_given=True),
        phase=SignUp(NOW + schedule.LONGEST_SIGN_UP, starts_itself=False),
    )
    yield news("empty", tournament)
    for person in PEOPLE:
        tournament = entering.enter(tournament, person, chance)
    yield news("sign-up", replace(tournament, rounds=2, phase=SignUp(NOW + 3 * HOUR, starts_itself=True)))
    yield "tournament-joined", entrant.place_screen(tournament, ANN, fmt, organiser=True), PRIVATE
    yield "tournament-organise", organiser.organiser_screen(tournament, fmt), PRIVATE
    tournament = rounds.start(replace(tournament, rounds=2), NOW)
    yield news("no-threads", rounds.with_thread(tournament, Hitch.NOT_PERMITTED))
    yield news("round", tournament := _seated(tournament, chance))
    yield "tournament-remove", organiser.removal_question(tournament, ANN, BOB, fmt, rivals=True), PRIVATE
    yield "tournament-call-off", organiser.call_off_question(tournament, fmt), PRIVATE
    yield news("standings", tournament := entering.withdraw(_played(tournament, chance), CAT))
    yield news("called-off", rounds.close(tournament, Close.CALLED_OFF, NOW, ANN))
    tournament = _seated(tournament, chance)
    yield "tournament-place", entrant.place_screen(tournament, BOB, fmt), PRIVATE
    yield news("final", tournament := _seated(_played(tournament, chance), chance))
    yield news("won", _played(tournament, chance))


def _seasons(fmt):
    month, matches = month_of(NOW), MatchRecord(rated_matches=9, full_matches=9, matches=14, matches_won=6)
    career = Career("Ann", matches, DealRecord(70, 24, 1180, 112), 400, 310)
    ranked = [
        Ranked(rank, person.key, replace(career, name=person.name), SeasonRecord(gain, 2 * rank - 1))
        for rank, (person, gain) in enumerate(((BOB, 84), (ANN, 31), (CAT, 0), (DAN, -115)), start=1)
    ]
    yield "season", leaderboard_screen(Leaderboard(1, 1, ranked, ranked[1], month), fmt), PRIVATE
    titles = Title(Contest.TOURNAMENT, month), Title(Contest.SEASON, month - 1)
    yield "titles", stats_screen("Ann", Stats(career, 2, (), None, titles=titles), fmt), PRIVATE


def _moderation(fmt):
    acts = [
        Act(id=number, scope=1, at=NOW - number * DAY, deed=deed, by=ANN, about=BOB, channel_id=1)
        for number, deed in enumerate((Deed.BAR, Deed.VOID, Deed.ALLOW_CHANNEL), start=1)
    ]
    match = RatedMatch(1 << 22, NOW - HOUR, ((BOB, 40), (CAT, -12), (DAN, -28)))
    yield "moderation", moderation.moderation_screen(acts, (1,), fmt, manager=True), PRIVATE
    yield "moderation-person", moderation.dossier_screen(Dossier(BOB, False, (match,)), fmt), PRIVATE
    yield "moderation-bar", moderation.bar_question(BOB, fmt, barring=True, rivals=False), PRIVATE
    yield "moderation-void", moderation.void_question(BOB, match, fmt), PRIVATE
    yield "moderation-erase", moderation.erase_question(fmt), PRIVATE
    yield "moderation-confine", moderation.confine_question(1, (1,), fmt), PRIVATE


def game_night(fmt):
    for screens in (_challenges, _slow_games, _tournament_tables, _tournaments, _seasons, _moderation):
        yield from screens(fmt)
