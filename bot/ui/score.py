"""The score of a match, deal by deal."""

from bot.model.table import Status, Table
from bot.pictures.score import SEAT_MARKS, draw_score
from bot.ui.components import Accent, Divider, Picture, Screen, dotted, lines, panel, small
from bot.ui.formatter import Formatter
from bot.ui.position import heading
from engine.view import PublicView

# What a message's 4,000 characters leave for the list of deals beside eight long names.
ROOM_FOR_DEALS = 2000


def match_verdict(table: Table, public: PublicView, fmt: Formatter) -> str | None:
    if not public.winners or public.terms.target is None:
        return None
    return "🏆 " + fmt.say("{name} wins the match", name=fmt.names(table, public.winners))


def score_chart(public: PublicView, fmt: Formatter) -> Picture | None:
    """It holds digits only. The text beside it gives the names, so they show in any script."""
    if public.terms.target is None or not public.gains:
        return None
    return Picture(
        draw_score, (public.gains, public.terms.target), fmt.say("Each seat's score, deal by deal")
    )


def standing(table: Table, public: PublicView, number: int, fmt: Formatter, *, charted: bool) -> str:
    name, ratings = f"**{fmt.name(table, number)}**", table.seats[number].ratings
    score = fmt.say("score {score}", score=public.scores[number]) if public.gains else None
    rating = None
    if ratings is not None:
        before, after = ratings
        rating = fmt.say("rating {rating} ({change})", rating=after, change=f"{after - before:+}")
    return lines(
        dotted(f"{SEAT_MARKS[number]} `{number + 1}` {name}" if charted else name, score), small(rating)
    )


def standings(table: Table, public: PublicView, fmt: Formatter, *, charted: bool = False) -> str:
    ranked = sorted(range(len(public.scores)), key=lambda number: -public.scores[number])
    return lines(*(standing(table, public, number, fmt, charted=charted) for number in ranked))


def score_screen(table: Table, public: PublicView, fmt: Formatter) -> Screen:
    say, chart = fmt.say, score_chart(public, fmt)
    title = say("Final score") if table.status in (Status.FINISHED, Status.ENDED) else say("Score")
    return (
        panel(
            Accent.RESULT,
            lines(heading(table, public, fmt), f"## {match_verdict(table, public, fmt) or title}"),
            standings(table, public, fmt, charted=chart is not None),
            chart or Divider(),
            _deals(table, public, fmt) or say("No deal has been scored yet."),
        ),
    )


def _deals(table: Table, public: PublicView, fmt: Formatter) -> str:
    say = fmt.say
    newest_first: list[str] = []
    room = ROOM_FOR_DEALS
    for number in range(len(public.gains), 0, -1):
        gains = enumerate(public.gains[number - 1])
        scored = ", ".join(f"{fmt.name(table, seat)} +{gain}" for seat, gain in gains if gain)
        line = say("Deal {number}: {scored}", number=number, scored=scored or say("nobody scored"))
        if (room := room - len(line) - 1) < 0:
            earlier = say.plural("{count} earlier deal", "{count} earlier deals", number)
            return lines(small(earlier), *reversed(newest_first))
        newest_first.append(line)
    return lines(*reversed(newest_first))
