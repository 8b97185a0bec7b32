"""A server's ranking, of all time or of this month."""

from bot.model.pace import DAY
from bot.model.rankings import RANKED_FOR, Leaderboard, Ranked
from bot.model.seasons import start_of
from bot.ui.buttons import page_turns
from bot.ui.components import (
    Accent,
    Button,
    Divider,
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
from bot.ui.stats import provisional_note, rating_text

_DAYS = RANKED_FOR // DAY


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
            f"{place_mark(ranked.rank)} {name}",
            f"{season.gain:+}" if season else rating_text(record),
            matches,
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
    key = provisional_note(fmt) if any(ranked.career.matches.provisional for ranked in shown) else None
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


def _shared_by(name: str, fmt: Formatter) -> str:
    return f"-# {fmt.say('Shared by {name}', name=safe(name))}"
