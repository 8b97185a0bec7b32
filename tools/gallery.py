"""One of every screen, in any language."""

from collections import Counter
from itertools import count

from msgspec.structs import replace

from bot.model.career import Career, DealRecord, MatchRecord, RulePoints
from bot.model.daily import DailySummary
from bot.model.kinds import Motion
from bot.model.option import Subject
from bot.model.options import Length, Level, terms_of
from bot.model.phases import RatingChange
from bot.model.player import Reaction
from bot.model.rankings import Leaderboard, Ranked, Stats
from bot.model.rating import Skill
from bot.model.server import Server
from bot.model.transitions import clocks, ending, hints, reacting, resuming, seating, stopping
from bot.ui import daily, learning, notices, options, questions, rule_sets
from bot.ui.details import details_screen
from bot.ui.leaderboard import leaderboard_screen
from bot.ui.no_cards import screen_without_cards
from bot.ui.nudge import nudge_screen, recall_screen
from bot.ui.review import review_screen
from bot.ui.rules_screen import rules_screen
from bot.ui.score import score_screen
from bot.ui.stats import stats_screen
from bot.ui.table import more_screen, table_screen
from engine.ai.review import Choice, review
from engine.cards import JOKER
from engine.events import Penalised
from engine.moves import DRAW
from engine.presets import PRESETS
from tools.exhibits import PRIVATE, PUBLIC, hand_of, table_of
from tools.game_night_gallery import game_night
from tools.sittings import LONG_NAMES, NAMES, NOW, Sitting


def _can_call(sitting):
    return sitting.public.outcome is None and any(move.call is not None for move in sitting.view.legal)


def _over(sitting):
    return sitting.public.winners is not None


def _before_the_deal(fmt):
    sitting = Sitting(2, beginners=True)
    table = sitting.table
    yield "help", learning.help_screen(fmt, ""), PRIVATE
    yield "rules", rules_screen(table.options, terms_of(table.options), fmt, None), PRIVATE
    yield "tips", learning.tips_screen(fmt), PRIVATE
    yield table_of("lobby", sitting.game, fmt)
    yield "seated", screen_without_cards(table, None, sitting.people[1], fmt, None), PRIVATE
    yield "busy", notices.busy_screen(table, None, sitting.people[2], "-", fmt), PRIVATE
    yield "solo-offer", notices.solo_offer("-", fmt), PRIVATE
    for page in (Subject.LENGTH, Subject.CARDS, Subject.PLAYERS):
        yield f"options-{page}", options.options_screen(table, page, fmt), PRIVATE
    yield "settings", options.defaults_screen(Server(), Subject.SERVER, fmt), PRIVATE


def _hands(fmt):
    yield hand_of("first-hand", Sitting(beginners=True).deal().game, fmt)
    yield hand_of("practice", Sitting(practice=True).deal().game, fmt)
    sitting = (
        Sitting(3, seed=4, rated=False)
        .deal()
        .until(lambda s: s.public.deal_number == 2 and s.public.turn_count > 4)
    )
    yield hand_of("hand", sitting.game, fmt)
    yield hand_of("waiting", sitting.game, fmt, (sitting.view.seat + 1) % 3)
    yield "more", more_screen(sitting.table, sitting.public, 0, fmt), PRIVATE
    sitting.until(lambda s: _can_call(s) and len(s.view.hand) > 3)
    yield hand_of("suit-menu", sitting.game, fmt)
    yield hand_of("hint", hints.take_hint(sitting.game, sitting.people[sitting.view.seat]), fmt)
    yield hand_of("called", sitting.until(lambda s: s.public.called is not None).game, fmt)
    yield hand_of("drawn", Sitting(2).deal().until(lambda s: s.view.drawn).game, fmt)
    yield hand_of(
        "timed-out", clocks.fall_due(_nudged(sitting), NOW + 60, sitting.chance), fmt, sitting.view.seat
    )
    yield hand_of("away", seating.leave(sitting.game, sitting.people[0], NOW), fmt, 0)
    hit = (
        Sitting(seed=2, power_cards=True, target=500)
        .deal()
        .until(lambda s: Penalised(0, 2) in s.public.history[-7:] and s.public.outcome is None)
    )
    yield hand_of("hit", hit.game, fmt)
    yield hand_of(
        "hand-at-eight",
        Sitting(3, seats=8, power_cards=True).deal().until(lambda s: s.public.turn_count > 9).game,
        fmt,
    )
    large = Sitting(rules="bicycle", seats=2).deal()
    for size in (8, 20, 35):
        yield hand_of(f"hand-of-{size}", _holding(large, size), fmt)


def _nudged(sitting):
    return clocks.fall_due(sitting.game, NOW + 20, sitting.chance)


def _holding(sitting, size):
    while len(sitting.view.hand) < size:
        sitting.step(DRAW)
    return sitting.game


def _tables(fmt):
    sitting = Sitting(3, seed=4, rated=False).deal()
    sitting.until(lambda s: s.public.gains and 1 in s.public.hand_sizes and s.public.outcome is None)
    yield table_of("table", reacting.react(sitting.game, sitting.people[1], Reaction.GASP, NOW), fmt)
    yield "nudge", nudge_screen(sitting.table, 0, fmt), PUBLIC
    yield "options-in-play", options.options_screen(sitting.table, Subject.PLAYERS, fmt), PRIVATE
    yield "remove", questions.remove_question(sitting.table, sitting.public, 1, 0, fmt), PRIVATE
    yield (
        "end",
        questions.call_off_question(sitting.table, sitting.public, sitting.people[0], 0, fmt),
        PRIVATE,
    )
    yield table_of("ended", ending.call_off(sitting.game, sitting.people[0], NOW, moderator=False), fmt)
    stacked = Sitting(3, seats=8, power_cards=True, stacking=True, target=500).deal()
    stacked.until(
        lambda s: any(isinstance(event, Penalised) and event.count > 2 for event in s.public.history[-3:])
    )
    yield table_of("table-at-eight", stacked.game, fmt)
    alone = Sitting().deal()
    asked = seating.join(alone.game, alone.people[1], NOW, beginner=False)
    yield hand_of("asked", asked, fmt)
    yield "asking", screen_without_cards(asked.table, asked.public, alone.people[1], fmt, None), PRIVATE


def _results(fmt):
    for suffix, people, seats, names in (("", 3, 4, NAMES), ("-at-eight", 8, 8, LONG_NAMES)):
        sitting = Sitting(people, 5, names, seats=seats, length=Length.FIVE).deal()
        sitting.until(lambda s: len(s.public.gains) == 3)
        yield table_of(f"result{suffix}", sitting.game, fmt)
        yield hand_of(f"own-result{suffix}", sitting.game, fmt, 0)
        yield f"details{suffix}", details_screen(sitting.table, sitting.public, fmt), PRIVATE
        ranked = sorted(range(people), key=sitting.until(_over).public.scores.__getitem__, reverse=True)
        sitting.with_ratings(
            tuple(RatingChange(seat, 1000, 1040 - 80 * n // (people - 1)) for n, seat in enumerate(ranked))
        )
        yield table_of(f"match-over{suffix}", sitting.game, fmt)
        yield f"score{suffix}", score_screen(sitting.table, sitting.public, fmt), PRIVATE
    yield _review("review", Length.SINGLE, fmt)
    yield _review("review-of-a-match", Length.FIVE, fmt)


def _review(name, length, fmt):
    """Of someone who always makes the first move on offer."""
    sitting, choices, turns = Sitting(seats=2, length=length).deal(), [], Counter()
    while not _over(sitting):
        if sitting.public.outcome is not None:
            sitting.step()
            continue
        view, deal = sitting.view, sitting.public.deal_number
        turns[deal] += not view.drawn
        choices.append(Choice(view, view.legal[0], turns[deal]))
        sitting.step(view.legal[0])
    deals = range(1, sitting.public.deal_number + 1)
    return name, review_screen(review(choices), deals, sitting.table, sitting.public.terms, fmt), PRIVATE


def _house_rules(fmt):
    server = Server().with_new_set(7, "Grandma's rules", replace(PRESETS["mau-mau"], jokers=True, runs=True))
    [saved] = server.sets
    table = Sitting(2, rules=saved, ai=Level.EXPERT, last_card=0).table
    yield "house-lobby", table_screen(table, None, fmt), PUBLIC
    yield (
        "house-options",
        options.options_screen(table, Subject.CARDS, fmt, server.sets, "Q", manager=True),
        PRIVATE,
    )
    yield "saved-sets", rule_sets.sets_screen(server, saved, fmt), PRIVATE
    yield "draft", rule_sets.draft_screen(server, saved.id, saved.rules, "scoring", fmt), PRIVATE
    yield "delete-set", rule_sets.delete_question(server, saved, fmt), PRIVATE
    for key in ("pesten", "switch", "countdown"):
        agreed = Sitting(rules=key).table.options
        yield f"rules-{key}", rules_screen(agreed, terms_of(agreed), fmt, None), PRIVATE


def _sister_games(fmt):
    def reaching(key, reached):
        sittings = (Sitting(3, seed, rules=key).deal() for seed in count(1))
        ended = (each.until(lambda s: s.public.outcome is not None or reached(s.view)) for each in sittings)
        return next(each for each in ended if each.public.outcome is None)

    yield hand_of(
        "pesten", reaching("pesten", lambda view: JOKER in view.hand and len(view.hand) > 6).game, fmt
    )
    yield hand_of(
        "owing", reaching("switch", lambda view: view.public.owed and len(view.legal) > 1).game, fmt
    )
    yield hand_of("run", reaching("switch", lambda view: view.run).game, fmt)
    yield hand_of("last-card", reaching("mau-mau", lambda view: len(view.hand) == 2).game, fmt)
    sitting = reaching("huit-americain", lambda view: view.public.exposed and len(view.hand) > 3)
    yield hand_of("catch", sitting.game, fmt)
    yield table_of("own-points", sitting.until(lambda s: len(s.public.gains) == 2).game, fmt)
    sitting = reaching("countdown", lambda view: len(view.public.gains) > 4)
    yield hand_of("countdown", sitting.game, fmt)
    yield table_of("countdown-table", sitting.game, fmt)
    yield table_of("countdown-over", sitting.until(_over).game, fmt)


def _rated(fmt):
    sitting = Sitting(3, target=500).deal().until(lambda s: s.public.deal_number == 2)
    ann, bob, cat = sitting.people[:3]
    game = sitting.become(seating.leave(sitting.game, cat, NOW)).game
    game = resuming.pause(
        ending.vote(game, bob, Motion.CONTINUE_LATER, game.stage, NOW, in_favour=True), ann, NOW
    )
    table, public = game.table, game.public
    yield table_of("vote-and-pause", game, fmt)
    yield "ways-to-end", questions.ways_to_end(table, public, 1, 0, fmt), PRIVATE
    yield "resign", questions.resign_question(table, public, 0, fmt), PRIVATE
    yield "moderating", questions.moderating(table, public, fmt), PRIVATE
    yield "put-out", questions.put_out_question(table, public, 1, 0, fmt), PRIVATE
    yield "last-vote", questions.last_vote_question(table, public, 0, fmt), PRIVATE
    yield "forget", questions.forget_question([], fmt), PRIVATE
    yield table_of("parked", parked := stopping.park(game, NOW), fmt)
    yield "parked-choice", notices.parked_choice([parked.table], fmt), PRIVATE
    yield table_of("recalling", recalled := resuming.answer_recall(parked, ann, NOW), fmt)
    yield "recall", recall_screen(recalled.table, recalled.table.phase, fmt), PUBLIC
    yield table_of("last-one-in", ending.resign(ending.resign(game, bob, NOW), cat, NOW), fmt)


def _records(fmt):
    matches = MatchRecord(rated_matches=9, full_matches=9, matches=14, matches_won=6, best_streak=3)
    career = Career(
        "Ann", replace(matches, against_ai={Level.NORMAL: (3, 2)}), DealRecord(70, 24, 1180, 112), 400, 310
    )
    history = tuple((NOW + day * 86_400, rating) for day, rating in enumerate((1000, 1040, 1015, 1062)))
    yield (
        "stats",
        stats_screen(
            "Ann", Stats(career, 1, history, None, (RulePoints("mau-mau", 20, 310, 72),)), fmt, shareable=True
        ),
        PRIVATE,
    )
    ranked = [
        Ranked(n, n, replace(career, name=name, matches=replace(matches, skill=Skill(29 - 2 * n))))
        for n, name in enumerate(("Ann", "Bob", "Cat"), start=1)
    ]
    board = Leaderboard(1, 2, ranked, ranked[0])
    yield "leaderboard", leaderboard_screen(board, fmt), PRIVATE
    yield "leaderboard-shared", leaderboard_screen(board, fmt, "Ann"), PUBLIC
    summary = DailySummary(20_454, 34, -12, 3, [("Ann", 34), ("Bob", -8)], 2, 1)
    yield "daily-summary", notices.notice(daily.summary_text(summary, fmt)), PRIVATE
    yield "daily-shared", daily.share_screen("Ann", summary, fmt), PUBLIC


def gallery(fmt):
    for screens in (
        _before_the_deal,
        _hands,
        _tables,
        _results,
        _house_rules,
        _sister_games,
        _rated,
        _records,
        game_night,
    ):
        yield from screens(fmt)
