"""How a daily deal went."""

from bot.model.daily import DailySummary, date_of
from bot.ui.components import Screen, dotted, lines, small
from bot.ui.formatter import Formatter
from bot.ui.names import safe


def _streak(summary: DailySummary, fmt: Formatter) -> str:
    return "🔥 " + fmt.say.plural("{count} day in a row", "{count} days in a row", summary.streak)


def summary_text(summary: DailySummary, fmt: Formatter) -> str:
    say = fmt.say
    server = None
    if summary.leaders:
        place = say("The best in this server")
        if summary.place is not None:
            place = say(
                "In this server you are number {place} of {players}",
                place=summary.place,
                players=summary.players,
            )
        server = lines(place, *(small(f"`{score:+}` {safe(name)}") for name, score in summary.leaders))
    own, experts = f"{summary.score:+}", summary.experts_score
    return lines(
        f"### {own}"
        if experts is None
        else "### "
        + say("You {score} · the expert in your seat {experts}", score=own, experts=f"{experts:+}"),
        _streak(summary, fmt),
        server,
        small(say("A new deal starts at 00:00 UTC.")),
    )


def share_screen(name: str, summary: DailySummary, fmt: Formatter) -> Screen:
    """It names no card and not the expert's score, so it spoils nothing."""
    title = fmt.say("Crazy Eights daily deal {date}", date=date_of(summary.day))
    return (
        dotted(
            f"🃏 {title}", f"**{safe(name)}** {summary.score:+}", _streak(summary, fmt), "`/crazy8 daily`"
        ),
    )
