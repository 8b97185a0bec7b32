"""The leaderboard, and one person's record."""

from bot.model.career import PROVISIONAL_MATCHES, Career, Leaderboard, Ranked, Stats
from bot.pictures.rating import draw_rating
from bot.ui.components import Accent, Button, Divider, Picture, Screen, dotted, lines, panel, row, small
from bot.ui.custom_ids import NO_TABLE, Action, custom_id
from bot.ui.formatter import Formatter
from bot.ui.names import safe
from bot.ui.terms import LEVELS

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _rating(career: Career) -> str:
    return f"{career.rating:.0f}{'?' if career.provisional else ''}"


def _provisional(fmt: Formatter) -> str | None:
    return small(
        fmt.say(
            "? marks a provisional rating: rated matches so far are fewer than {limit}.",
            limit=PROVISIONAL_MATCHES,
        )
    )


def leaderboard_screen(board: Leaderboard, fmt: Formatter) -> Screen:
    say = fmt.say
    title = f"### {say('Leaderboard')}"
    if not board.rows:
        return (
            panel(
                Accent.RESULT, lines(title, say("Nobody is rated yet. Finish a match with another person."))
            ),
        )

    def line(ranked: Ranked) -> str:
        career = ranked.career
        name = f"**{safe(career.name)}**"
        if board.own and ranked.user_id == board.own.user_id:
            name += f" ({say('you')})"
        # A leading "12." would start a list, which Discord numbers by itself.
        rank = _MEDALS.get(ranked.rank, f"`{ranked.rank}`")
        matches = say.plural("{count} match", "{count} matches", career.rated_matches)
        return dotted(f"{rank} {name}", _rating(career), matches)

    def turn_to(page: int, label: str) -> Button:
        return Button(label, custom_id(Action.PAGE, NO_TABLE, page), disabled=not 1 <= page <= board.pages)

    own = line(board.own) if board.own else say("You have no rated match here yet.")
    listed = board.own is not None and any(ranked.user_id == board.own.user_id for ranked in board.rows)
    shown = [*board.rows, *([board.own] if board.own else [])]
    page = small(say("Page {page} of {pages}", page=board.page, pages=board.pages))
    ranking = panel(
        Accent.RESULT,
        lines(title, *map(line, board.rows)),
        *(() if listed else (Divider(), own)),
        lines(_provisional(fmt) if any(ranked.career.provisional for ranked in shown) else None, page),
    )
    if board.pages == 1:
        return (ranking,)
    return ranking, row(turn_to(board.page - 1, say("Previous")), turn_to(board.page + 1, say("Next page")))


def stats_screen(name: str, stats: Stats | None, fmt: Formatter) -> Screen:
    say = fmt.say
    title = f"### {safe(name)}"
    if stats is None:
        return (panel(Accent.NOTICE, lines(title, say("No finished games here yet."))),)
    career = stats.career
    rated = stats.rank and say("Rating **{rating}**, rank {rank}", rating=_rating(career), rank=stats.rank)
    against = [
        say("Against {level} AI: {won} won, {lost} lost", level=say(LEVELS[level]), won=won, lost=lost)
        for level in LEVELS
        for won, lost in [career.against_ai.get(level, (0, 0))]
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
            lines(title, rated or None, _provisional(fmt) if rated and career.provisional else None),
            Picture(draw_rating, (stats.history,), say("Rating over time")) if stats.history else None,
            lines(
                say("Matches won: **{won}** of {played}", won=career.matches_won, played=career.matches),
                small(
                    say(
                        "Winning streak {streak}, longest {longest}",
                        streak=career.streak,
                        longest=career.best_streak,
                    )
                ),
                say("Deals won: **{won}** of {played}", won=career.deals_won, played=career.deals),
                small(dotted(fmt.points(career.points), say("best deal {best}", best=career.best_deal))),
                best_moves or None,
            ),
            lines(*against),
        ),
    )
