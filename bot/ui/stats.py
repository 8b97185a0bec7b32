"""One person's record."""

from bot.model.career import COUNTDOWN, PROVISIONAL_MATCHES, MatchRecord
from bot.model.options import Level
from bot.model.rankings import Stats
from bot.model.seasons import Contest, Title, start_of
from bot.pictures.rating import draw_rating
from bot.ui.components import (
    Accent,
    Button,
    Picture,
    Screen,
    dotted,
    in_rows,
    lines,
    panel,
    small,
)
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import safe
from bot.ui.terms import word_for
from engine.presets import PRESETS
from engine.rules import Scoring

MOST_TITLES_NAMED = 6


def rating_text(record: MatchRecord) -> str:
    return f"{round(record.skill.rating)}{'?' if record.provisional else ''}"


def provisional_note(fmt: Formatter) -> str | None:
    return small(
        fmt.say(
            "? marks a provisional rating: fewer than {limit} rated matches were played to their end.",
            limit=PROVISIONAL_MATCHES,
        )
    )


def _titles(titles: tuple[Title, ...], fmt: Formatter) -> str:
    say, earlier = fmt.say, len(titles) - MOST_TITLES_NAMED
    words = {Contest.SEASON: say("Season champion"), Contest.TOURNAMENT: say("Tournament winner")}
    return lines(
        *(
            dotted(f"🏆 {words[title.contest]}", say.month(start_of(title.month)))
            for title in titles[:MOST_TITLES_NAMED]
        ),
        small(say.plural("{count} earlier title", "{count} earlier titles", earlier))
        if earlier > 0
        else None,
    )


def _points(stats: Stats, fmt: Formatter) -> list[str]:
    """A line for each kind of rules, since their points cannot be compared."""
    say, deals = fmt.say, stats.career.deals

    def collected(points: int, best: int) -> str:
        return dotted(fmt.points(points), say("best deal {best}", best=best))

    told = [(say("Classic and Bicycle"), collected(deals.points, deals.best_deal))] if deals.points else []
    for each in stats.other_points:
        preset = PRESETS.get(each.kind)
        if each.kind == COUNTDOWN:
            points = say("no points, and each going-out counts as a deal")
        elif (preset.scoring if preset else each.kind) == Scoring.OWN_POINTS:
            points = say("points kept a deal: {points}", points=round(each.points / each.deals))
        else:
            points = collected(each.points, each.best_deal)
        house = f"{say('House rules')} ({word_for('scoring', each.kind, say)})" if preset is None else None
        told.append((house or word_for("rules", each.kind, say), points))
    return [dotted(*line) for line in told]


def stats_screen(name: str, stats: Stats | None, fmt: Formatter, *, shareable: bool = False) -> Screen:
    say = fmt.say
    title = f"### {safe(name)}"
    if stats is None:
        return (panel(Accent.NOTICE, lines(title, say("No finished games here yet."))),)
    career, record, deals, rated = stats.career, stats.career.matches, stats.career.deals, None
    if stats.rank is not None:
        rated = say("Rating **{rating}**, rank {rank}", rating=rating_text(record), rank=stats.rank)
    elif record.rated_matches and stats.barred:
        rated = say("Rating **{rating}**, barred from the rankings", rating=rating_text(record))
    elif record.rated_matches:
        rated = say("Rating **{rating}**, unranked until the next rated match", rating=rating_text(record))
    against = [
        say(
            "Against {level} AI: {won} won, {lost} lost", level=word_for("ai", level, say), won=won, lost=lost
        )
        for level in Level
        for won, lost in [record.against_ai.get(level, (0, 0))]
        if won or lost
    ]
    if stats.against_caller is not None:
        ahead, level, behind = stats.against_caller
        against.append(
            say(
                "Against you: {ahead} ahead, {level} level, {behind} behind",
                ahead=ahead,
                level=level,
                behind=behind,
            )
        )
    best_moves = career.choices and say(
        "Chose one of the best moves: {percent}%", percent=round(100 * career.good_choices / career.choices)
    )
    return (
        panel(
            Accent.NOTICE,
            lines(
                title,
                rated,
                provisional_note(fmt) if rated and record.provisional else None,
                _titles(stats.titles, fmt),
            ),
            Picture(draw_rating, (stats.history,), say("Rating over time")) if stats.history else None,
            lines(
                say("Matches won: **{won}** of {played}", won=record.matches_won, played=record.matches),
                small(
                    say(
                        "Winning streak {streak}, longest {longest}",
                        streak=record.streak,
                        longest=record.best_streak,
                    )
                ),
                say("Deals won: **{won}** of {played}", won=deals.deals_won, played=deals.deals),
                *map(small, _points(stats, fmt)),
                best_moves or None,
            ),
            lines(*against),
        ),
        *in_rows([Button(say("Share"), custom_id(Action.SHARE_STATS, NO_TABLE))] if shareable else ()),
    )
