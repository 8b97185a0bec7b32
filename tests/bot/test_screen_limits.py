"""Every screen at its largest, in every language, against Discord's limits."""

from collections import Counter
from functools import cache
from itertools import product
from typing import get_args

import pytest
from msgspec.structs import fields, replace

from bot.i18n import CATALOGUES, ENGLISH, language
from bot.model.agenda import Agenda, Item, Need
from bot.model.career import Career, DealRecord, MatchRecord, RulePoints
from bot.model.daily import DailySummary
from bot.model.moderation import Dossier
from bot.model.option import Subject
from bot.model.options import Level, chosen_rules, terms_of
from bot.model.phases import Recalling
from bot.model.player import Expected
from bot.model.rankings import Leaderboard, Ranked, Stats
from bot.model.refusal import RefusedError
from bot.model.seasons import Contest, SeasonRecord, Title, month_of
from bot.model.server import Server
from bot.model.transitions import lobby, resuming, stopping
from bot.service.finder import TABLES_A_PAGE
from bot.ui import (
    daily,
    entrant,
    learning,
    moderation,
    notices,
    options,
    organiser,
    questions,
    refusals,
    rule_sets,
    tournament,
)
from bot.ui.advice import advice_words, hint_text
from bot.ui.agenda import agenda_screen
from bot.ui.card_buttons import MOST_CARD_BUTTONS
from bot.ui.components import content_of
from bot.ui.details import details_screen
from bot.ui.formatter import Formatter
from bot.ui.hand import hand_in_play, hand_screen
from bot.ui.layout import PICTURE_NAME, Layout
from bot.ui.leaderboard import leaderboard_screen
from bot.ui.limits import MOST_CHOICES
from bot.ui.no_cards import screen_without_cards
from bot.ui.nudge import call_screen, challenge_screen, nudge_screen, recall_screen
from bot.ui.review import review_screen
from bot.ui.rules_screen import rules_screen
from bot.ui.score import score_screen
from bot.ui.stats import stats_screen
from bot.ui.table import more_screen, table_screen
from engine.ai import reasons
from engine.ai.coach import Advice, advise
from engine.ai.grading import Grade
from engine.ai.habits import Habit
from engine.ai.review import MOMENTS_SHOWN, Accuracy, Choice, Moment, Review
from engine.ai.visible_costs import Cost
from engine.cards import Card, Cards, Suit, parse_card
from engine.moves import DONE, DRAW, play
from engine.presets import PRESETS
from engine.rules import Scoring
from tests.bot import extreme, largest
from tests.bot import largest_game_night as night
from tests.bot.largest import (
    ART,
    EIGHT,
    HOST,
    ID,
    LONG_PAST,
    MODERATOR,
    NAME,
    NO_PAST,
    NOW,
    PEOPLE,
    games_at,
    position,
)
from tests.effort import THOROUGH
from tests.wire.limits import check_message
from tests.wire.message import V2, Message

LANGUAGES = [ENGLISH, *sorted(CATALOGUES)]
CALL = play(EIGHT, Suit.DIAMONDS)
TEN = parse_card("10S")
SAMPLES = {int: 7, bool: True, Suit: Suit.DIAMONDS, Card: TEN, Card | None: TEN, Cards: (TEN,) * 12}
REASONS = [kind(*(SAMPLES[field.type] for field in fields(kind))) for kind in get_args(reasons.Reason)]
# Three packs hold twelve of a rank.
RUN = (*[play(TEN)] * 11, DONE)
ADVICE = [
    Advice(line, (reasons.AnswersDraw(55), reason), RUN, cost, CALL)
    for reason in REASONS
    for line, cost in [(RUN, None), ((DRAW,), Cost.HOLDS_BACK), *product([(CALL,)], Cost)]
]
RATED = next(games_at(position(20)))
# It is the same in every language, and costs more than the screens.
advice_for = cache(advise)


def warnings(fmt):
    details = {"when": NOW, "permissions": refusals.PERMISSIONS, "limit": 200, "live": 5000, "parked": 20000}
    details["channels"] = night.CHANNELS
    return [refusals.explain(RefusedError(reason, **details), fmt.say) for reason in refusals.WORDING]


def longest_warning(fmt):
    """That a hand can carry. A refusal to open a table is a message of its own."""
    return max((each for each in warnings(fmt) if str(night.CHANNELS[0]) not in each), key=len)


def everyones_screens(game, fmt, warning):
    """The table, and what the first and the last person see in private."""
    table, public = game.table, game.public
    yield table_screen(table, public, fmt)
    for person in (HOST, PEOPLE[-1]):
        if (view := game.view_for(person)) is None:
            yield screen_without_cards(table, public, person, fmt, warning)
        else:
            yield hand_screen(table, view, fmt, warning)


def wordiest_hint(fmt):
    view = RATED.view_for(HOST)
    return max(ADVICE, key=lambda advice: len(hint_text(advice, RATED.table, view, 0, fmt)))


def in_play(fmt, warning):
    hint = wordiest_hint(fmt)
    for cards, past in product((7, MOST_CARD_BUTTONS, 96), (NO_PAST, LONG_PAST)):
        for game in games_at(position(cards, past)):
            yield from everyones_screens(game, fmt, warning)
            yield hand_in_play(game.table, game.view_for(HOST), hint, fmt, warning)
            yield more_screen(game.table, game.public, 0, fmt)


def after_a_deal(fmt, warning):
    for match in largest.finished_deals():
        for game in games_at(match):
            yield from everyones_screens(game, fmt, warning)
            yield details_screen(game.table, game.public, fmt)
            if match.winners is not None:
                yield score_screen(game.table, game.public, fmt)


def stopped(fmt, warning):
    for past in (NO_PAST, LONG_PAST):
        for game in largest.stopped_games(position(20, past)):
            yield from everyones_screens(game, fmt, warning)
            if past:
                yield score_screen(game.table, game.public, fmt)


def before_the_deal(fmt, warning):
    for chosen in (largest.HOUSE_RULES, largest.BICYCLE):
        game = largest.full_lobby(chosen)
        for each in (game, lobby.with_rating_cap(game, reached=True), stopping.park(game, NOW)):
            yield from everyones_screens(each, fmt, warning)
        for page in Subject:
            yield options.options_screen(game.table, page, fmt)
            yield options.defaults_screen(Server(chosen), page, fmt)
        yield questions.call_off_question(game.table, None, game.table.people[0], game.stage, fmt)
        yield questions.remove_question(game.table, None, 7, game.stage, fmt)
        yield rules_screen(chosen, terms_of(chosen), fmt, "x" * 600)


def asking(fmt, warning):
    for game in (*games_at(position(20)), stopping.park(RATED, NOW)):
        table, public, stage = game.table, game.public, game.stage
        yield score_screen(table, public, fmt)
        yield options.options_screen(table, Subject.PLAYERS, fmt)
        yield questions.call_off_question(table, public, table.people[0], stage, fmt)
        if table.entrants:
            yield questions.ways_to_end(table, public, 0, stage, fmt)
            yield questions.ways_to_end(table, public, table.still_in[-1], stage, fmt)
            yield questions.last_vote_question(table, public, stage, fmt)
            yield questions.moderating(table, public, fmt)
            yield questions.resign_question(table, public, stage, fmt)
            yield questions.put_out_question(table, public, 1, stage, fmt)
        elif table.player(1).holds_seat:
            yield questions.remove_question(table, public, 1, stage, fmt)
    channels = [replace(largest.PLACE, channel_id=ID - n) for n in range(225)]
    yield questions.forget_question([replace(RATED.table, location=each) for each in channels], fmt)


def the_rest(fmt, warning):
    yield from map(notices.notice, warnings(fmt))
    yield learning.help_screen(fmt, "x" * 600)
    yield learning.tips_screen(fmt)

    parked = stopping.park(RATED, NOW)
    recalled = resuming.answer_recall(parked, HOST, NOW).table
    assert isinstance(recalled.phase, Recalling)
    yield recall_screen(recalled, recalled.phase, fmt)
    yield nudge_screen(RATED.table, 0, fmt)
    yield nudge_screen(RATED.with_presence(0, Expected()).table, 0, fmt)

    typed = "classic,8,single,False,expert"
    yield notices.busy_screen(RATED.table, RATED.public, HOST, typed, fmt)
    yield notices.solo_offer(typed, fmt)
    yield notices.parked_choice([replace(parked.table, id=ID - n) for n in range(MOST_CHOICES)], fmt)

    matches = MatchRecord(rated_matches=9999, against_ai=dict.fromkeys(Level, (9999, 9999)))
    career = Career(NAME, matches, DealRecord(99_999, 99_999, 9_999_999, 999), 9, 9)
    ranked = [Ranked(99_999, key, career) for key in range(11)]
    yield leaderboard_screen(Leaderboard(9_998, 9_999, ranked[:10], ranked[10]), fmt)
    ranked, month = [replace(each, season=SeasonRecord(-9999, 9999)) for each in ranked], month_of(NOW)
    for shared_by in (None, NAME):
        yield leaderboard_screen(Leaderboard(9_998, 9_999, ranked[:10], ranked[10], month), fmt, shared_by)
    titles = tuple(Title(contest, month) for contest in Contest) * 99
    points = tuple(RulePoints(kind, 99_999, 9_999_999, 999) for kind in (*PRESETS, *Scoring))
    yield stats_screen(NAME, Stats(career, 99_999, ((NOW, 1000),), (9999, 9999, 9999), points, titles), fmt)
    summary = DailySummary(20_000, -999, -999, 999, [(NAME, -999)] * 5, 99_999, 99_999)
    yield daily.share_screen(NAME, summary, fmt)
    for each in (summary, replace(summary, experts_score=None)):
        yield notices.notice(daily.summary_text(each, fmt))


def reviews_of(game, fmt):
    """Of a whole match, with the wordiest advice for every moment."""
    table, view = game.table, game.view_for(HOST)
    advice = max(ADVICE, key=lambda advice: len(advice_words(advice, view, str, fmt)))
    error = Moment(Choice(view, CALL, 999), Grade.MISTAKE, advice, 1)
    deals = range(1, len(LONG_PAST) + 1)
    by_deal, grades = dict.fromkeys(deals, Accuracy(100, 100)), Counter(dict.fromkeys(Grade, 9999))
    for habit in Habit:
        praised = replace(error, grade=Grade.GOOD)
        review = Review(by_deal, grades, (error,) * MOMENTS_SHOWN, praised, (habit, 9999))
        yield review_screen(review, deals, table, view.public.terms, fmt)


def choosing_rules(chosen, fmt, warning):
    game, server, rules = largest.full_lobby(chosen), extreme.full_server(chosen), chosen_rules(chosen)
    for each in (lobby.with_rating_cap(game, reached=True), stopping.park(game, NOW)):
        yield from everyones_screens(each, fmt, warning)
    yield rules_screen(chosen, terms_of(chosen), fmt, "x" * 600)
    for editing in ("QS", "cards_each", "countdown"):
        yield options.options_screen(game.table, Subject.CARDS, fmt, server.sets, editing, manager=True)
        yield options.defaults_screen(server, Subject.CARDS, fmt, editing)
        yield rule_sets.draft_screen(server, ID, rules, editing, fmt)
    yield options.options_screen(game.table, Subject.LENGTH, fmt)
    yield rule_sets.sets_screen(server, server.saved(ID), fmt)
    yield rule_sets.delete_question(server, server.saved(ID), fmt)
    typed = f"{ID},8,single,False,expert"
    yield notices.busy_screen(game.table, None, MODERATOR, typed, fmt)
    yield notices.parked_choice([stopping.park(extreme.games(chosen)[0], NOW).table], fmt)


def playing_by_rules(chosen, fmt, warning):
    for game in extreme.games(chosen):
        table, public = game.table, game.public
        yield from everyones_screens(game, fmt, warning)
        if public.outcome is not None:
            yield details_screen(table, public, fmt)
            yield score_screen(table, public, fmt)
        elif table.live:
            view = game.view_for(HOST)
            yield hand_in_play(table, view, advice_for(view), fmt, warning)
            yield more_screen(table, public, 0, fmt)


def moderating(fmt, warning):
    for acts in night.full_logs():
        yield moderation.moderation_screen(acts, night.CHANNELS, fmt, manager=True)
    yield moderation.dossier_screen(Dossier(HOST, barred=True, matches=night.RATED_MATCHES), fmt)
    for barring in (True, False):
        yield moderation.bar_question(HOST, fmt, barring=barring, rivals=barring)
    yield moderation.void_question(HOST, night.RATED_MATCHES[0], fmt)
    yield moderation.erase_question(fmt)
    yield moderation.confine_question(ID, night.CHANNELS, fmt)


def tournaments(chosen, fmt, warning):
    for each in night.tournaments(chosen):
        yield tournament.tournament_screen(each, fmt)
        for person in (HOST, night.CROWD[-1]):
            yield entrant.place_screen(each, person, fmt, organiser=True)
        if not each.closed:
            yield organiser.organiser_screen(each, fmt)
            yield organiser.removal_question(each, night.CROWD[-1], HOST, fmt, rivals=True)
            yield organiser.call_off_question(each, fmt)


def inviting(chosen, fmt, warning):
    for game in night.lobbies(chosen):
        yield from everyones_screens(game, fmt, warning)
        for page in (Subject.PLAYERS, Subject.LENGTH):
            yield options.options_screen(game.table, page, fmt)
        if game.table.challenged is None:
            yield notices.slow_game_notice(game.table, fmt)
        else:
            yield challenge_screen(game.table, fmt)


def slow_games(games, hint, fmt, warning):
    """Nobody has had a turn yet, so each hand recaps all that has happened."""
    for game in map(night.slowed, games):
        table, view = game.table, game.view_for(HOST)
        yield from everyones_screens(game, fmt, warning)
        if table.live and game.public.outcome is None:
            yield hand_in_play(table, view, hint or advice_for(view), fmt, warning)
            yield nudge_screen(table, 0, fmt)
    for need in Need:
        items = [Item(replace(table, id=ID - n, message_id=ID), need, 1) for n in range(TABLES_A_PAGE)]
        yield agenda_screen(Agenda(98, 99, items), fmt, challenges_off=False)


def slow_play(fmt, warning):
    hint = wordiest_hint(fmt)
    for cards in (MOST_CARD_BUTTONS, 96):
        yield from slow_games(games_at(position(cards)), hint, fmt, warning)


def slow_play_by_rules(chosen, fmt, warning):
    return slow_games(extreme.games(chosen), None, fmt, warning)


def tournament_tables(fmt, warning):
    for match in (position(MOST_CARD_BUTTONS), position(96), *largest.finished_deals()):
        for game in night.in_a_tournament(match) if match.gains else ():
            yield from everyones_screens(game, fmt, warning)
            yield score_screen(game.table, game.public, fmt)
    yield call_screen(game.table, game.table.kind, list(game.table.people), fmt)


def assert_fits(screen, art):
    components = Layout(screen).to_components()
    kind = content_of(screen) or {"flags": V2}
    message = Message(1, None, 0, components=components, attachments=[{"filename": PICTURE_NAME}], **kind)
    check_message(message, {emoji.id for emoji in art.values()})


@pytest.mark.parametrize("screens", [before_the_deal, in_play, after_a_deal, stopped, asking, the_rest])
@pytest.mark.parametrize(
    ("code", "pictures"),
    [*product(LANGUAGES if THOROUGH else [ENGLISH], [False]), *product(LANGUAGES, [True])],
)
async def test_every_screen_fits(code, pictures, screens):
    """A card's picture is longer than its name, so a quick run tries text in one language."""
    art = ART if pictures else {}
    fmt = Formatter(language(code), art)
    for screen in screens(fmt, longest_warning(fmt)):
        assert_fits(screen, art)


@pytest.mark.parametrize("screens", [moderating, slow_play, tournament_tables])
@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_game_night_screen_fits(code, screens):
    fmt = Formatter(language(code), ART)
    for screen in screens(fmt, longest_warning(fmt)):
        assert_fits(screen, ART)


@pytest.mark.parametrize("screens", [tournaments, inviting, slow_play_by_rules])
@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_game_night_screen_fits_under_extreme_rules(code, screens):
    fmt = Formatter(language(code), ART)
    for name in ("every effect", "countdown"):
        for screen in screens(extreme.OPTIONS[name], fmt, longest_warning(fmt)):
            assert_fits(screen, ART)


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_review_of_a_long_match_with_huge_hands_fits(code):
    fmt = Formatter(language(code), ART)
    in_play = [game for game in extreme.games(extreme.OPTIONS["three packs"]) if game.public.outcome is None]
    fullest = max(in_play, key=lambda game: (game.public.hand_sizes[0], game.public.deal_number))
    for game in (next(games_at(position(96))), fullest):
        for screen in reviews_of(game, fmt):
            assert_fits(screen, ART)


@pytest.mark.parametrize("name", extreme.OPTIONS)
@pytest.mark.parametrize("code", LANGUAGES)
async def test_every_screen_fits_under_the_most_extreme_rules(code, name):
    fmt, chosen = Formatter(language(code), ART), extreme.OPTIONS[name]
    for screens in (choosing_rules, playing_by_rules):
        for screen in screens(chosen, fmt, longest_warning(fmt)):
            assert_fits(screen, ART)
