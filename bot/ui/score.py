"""The score of a match, deal by deal."""

from bot.model.table import Status, Table
from bot.pictures.score import SEAT_MARKS, draw_score
from bot.ui.blocks import Divider, Picture, Screen, Tone, dotted, lines, panel, small
from bot.ui.look import Look
from bot.ui.position import heading
from engine.view import PublicView

# What a message's 4,000 characters leave for the list of deals beside eight long names.
ROOM_FOR_DEALS = 2000


def match_verdict(table: Table, public: PublicView, look: Look) -> str | None:
    if not public.winners or public.terms.target is None:
        return None
    return "🏆 " + look.say("{name} wins the match", name=look.names(table, public.winners))


def score_chart(public: PublicView, look: Look) -> Picture | None:
    """It holds digits only. The text beside it gives the names, so they show in any script."""
    if public.terms.target is None or not public.gains:
        return None
    return Picture(
        draw_score, (public.gains, public.terms.target), look.say("Each seat's score, deal by deal")
    )


def standing(table: Table, public: PublicView, number: int, look: Look, *, charted: bool) -> str:
    name, ratings = f"**{look.name(table, number)}**", table.seats[number].ratings
    score = look.say("score {score}", score=public.scores[number]) if public.gains else None
    rating = None
    if ratings is not None:
        before, after = ratings
        rating = look.say("rating {rating} ({change})", rating=after, change=f"{after - before:+}")
    return lines(
        dotted(f"{SEAT_MARKS[number]} `{number + 1}` {name}" if charted else name, score), small(rating)
    )


def standings(table: Table, public: PublicView, look: Look, *, charted: bool = False) -> str:
    ranked = sorted(range(len(public.scores)), key=lambda number: -public.scores[number])
    return lines(*(standing(table, public, number, look, charted=charted) for number in ranked))


def score_screen(table: Table, public: PublicView, look: Look) -> Screen:
    say, chart = look.say, score_chart(public, look)
    title = say("Final score") if table.status in (Status.FINISHED, Status.ENDED) else say("Score")
    return (
        panel(
            Tone.RESULT,
            lines(heading(table, public, look), f"## {match_verdict(table, public, look) or title}"),
            standings(table, public, look, charted=chart is not None),
            chart or Divider(),
            _deals(table, public, look) or say("No deal has been scored yet."),
        ),
    )


def _deals(table: Table, public: PublicView, look: Look) -> str:
    say = look.say
    newest_first: list[str] = []
    room = ROOM_FOR_DEALS
    for number in range(len(public.gains), 0, -1):
        gains = enumerate(public.gains[number - 1])
        scored = ", ".join(f"{look.name(table, seat)} +{gain}" for seat, gain in gains if gain)
        line = say("Deal {number}: {scored}", number=number, scored=scored or say("nobody scored"))
        if (room := room - len(line) - 1) < 0:
            earlier = say.plural("{count} earlier deal", "{count} earlier deals", number)
            return lines(small(earlier), *reversed(newest_first))
        newest_first.append(line)
    return lines(*reversed(newest_first))
