"""How a daily deal went."""

from bot.model.daily import DailySummary, date_of
from bot.ui.blocks import Screen, dotted, lines, small
from bot.ui.look import Look
from bot.ui.names import safe


def _streak(summary: DailySummary, look: Look) -> str:
    return "🔥 " + look.say.plural("{count} day in a row", "{count} days in a row", summary.streak)


def summary_text(summary: DailySummary, look: Look) -> str:
    say = look.say
    server = None
    if summary.leaders:
        place = say(
            "In this server you are number {place} of {players}", place=summary.place, players=summary.players
        )
        server = lines(place, *(small(f"`{score:+}` {safe(name)}") for name, score in summary.leaders))
    return lines(
        "### "
        + say(
            "You {score} · the expert in your seat {experts}",
            score=f"{summary.score:+}",
            experts=f"{summary.experts_score:+}",
        ),
        _streak(summary, look),
        server,
        small(say("A new deal starts at 00:00 UTC.")),
    )


def share_screen(name: str, summary: DailySummary, look: Look) -> Screen:
    """It names no card and not the expert's score, so it spoils nothing."""
    title = look.say("Crazy Eights daily deal {date}", date=date_of(summary.day))
    return (
        dotted(
            f"🃏 {title}", f"**{safe(name)}** {summary.score:+}", _streak(summary, look), "`/crazy8 daily`"
        ),
    )
