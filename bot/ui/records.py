"""The leaderboard, and one person's record."""

from bot.model.career import (
    COUNTDOWN,
    PROVISIONAL_MATCHES,
    RANKED_FOR,
    Leaderboard,
    MatchRecord,
    Ranked,
    Stats,
)
from bot.model.options import Level
from bot.model.pace import DAY
from bot.model.seasons import Contest, Title, start_of
from bot.pictures.rating import draw_rating
from bot.ui.buttons import page_turns
from bot.ui.components import (
    Accent,
    Button,
    Divider,
    Picture,
    Screen,
    dotted,
    in_rows,
    lines,
    panel,
    row,
    small,
)
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import safe
from bot.ui.standings import place_mark
from bot.ui.terms import word_for
from engine.presets import PRESETS
from engine.rules import Scoring

_DAYS = RANKED_FOR // DAY
MOST_TITLES_NAMED = 6


def _rating(record: MatchRecord) -> str:
    return f"{round(record.skill.rating)}{'?' if record.provisional else ''}"


def _provisional(fmt: Formatter) -> str | None:
    return small(
        fmt.say(
            "? marks a provisional rating: fewer than {limit} rated matches were played to their end.",
            limit=PROVISIONAL_MATCHES,
        )
    )


def leaderboard_screen(board: Leaderboard, fmt: Formatter, shared_by: str | None = None) -> Screen:
    """Once it is shared it has no buttons, and no reader is "you"."""
    say = fmt.say
    month = None if board.month is None else say.month(start_of(board.month))
    title = "### " + dotted(say("Leaderboard"), month)
    paging, sharing = (Action.SEASON, Action.SHARE_SEASON) if month else (Action.PAGE, Action.SHARE_RANKING)
    other = (
        Button(say("All time"), custom_id(Action.PAGE, NO_TABLE, 1))
        if month
        else Button(say("This month"), custom_id(Action.SEASON, NO_TABLE, 1))
    )
    if not board.rows:
        nobody = (
            say("Nobody has had a rated match here this month.")
            if month
            else say(
                "Nobody has had a rated match here in {days} days. Finish one with another person.",
                days=_DAYS,
            )
        )
        return panel(Accent.RESULT, lines(title, nobody)), *in_rows([other] if shared_by is None else ())

    def line(ranked: Ranked) -> str:
        record, season = ranked.career.matches, ranked.season
        name = f"**{safe(ranked.career.name)}**"
        if shared_by is None and board.own and ranked.key == board.own.key:
            name += f" ({say('you')})"
        matches = say.plural(
            "{count} match", "{count} matches", season.matches if season else record.rated_matches
        )
        return dotted(
            f"{place_mark(ranked.rank)} {name}", f"{season.gain:+}" if season else _rating(record), matches
        )

    unranked = (
        say("You have had no rated match here this month.")
        if month
        else say("You have had no rated match here in {days} days.", days=_DAYS)
    )
    if board.barred:
        unranked = say("Barred from this server's tables and rankings.")
    listed = board.own is not None and any(ranked.key == board.own.key for ranked in board.rows)
    shown = [*board.rows, *([board.own] if board.own else [])]
    key = _provisional(fmt) if any(ranked.career.matches.provisional for ranked in shown) else None
    if month:
        key = small(say("The sum of rating changes since the 1st, in UTC. Whoever gains most wins a title."))
    ranking = panel(
        Accent.RESULT,
        lines(title, *map(line, board.rows)),
        *(
            ()
            if listed or (shared_by is not None and not board.own)
            else (Divider(), line(board.own) if board.own else unranked)
        ),
        lines(key, small(say("Page {page} of {pages}", page=board.page, pages=board.pages))),
    )
    if shared_by is not None:
        return ranking, _shared_by(shared_by, fmt)
    share = Button(say("Share"), custom_id(sharing, NO_TABLE, board.page))
    return ranking, *in_rows(page_turns(paging, board.page, board.pages, fmt)), row(other, share)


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


def _shared_by(name: str, fmt: Formatter) -> str:
    return f"-# {fmt.say('Shared by {name}', name=safe(name))}"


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
        rated = say("Rating **{rating}**, rank {rank}", rating=_rating(record), rank=stats.rank)
    elif record.rated_matches and stats.barred:
        rated = say("Rating **{rating}**, barred from the rankings", rating=_rating(record))
    elif record.rated_matches:
        rated = say("Rating **{rating}**, unranked until the next rated match", rating=_rating(record))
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
                _provisional(fmt) if rated and record.provisional else None,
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
